import{c as o,d as r,e as m}from"./race.js";export{m as followFeed,o as noLongerLive,r as pollOnce};
