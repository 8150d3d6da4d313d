import{o,p as r,q as m}from"./race.js";export{m as followFeed,o as noLongerLive,r as pollOnce};
