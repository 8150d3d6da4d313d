import{k as o,l as r,m}from"./race.js";export{m as followFeed,o as noLongerLive,r as pollOnce};
