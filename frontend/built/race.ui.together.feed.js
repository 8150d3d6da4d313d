import{n as o,o as r,p as m}from"./race.js";export{m as followFeed,o as noLongerLive,r as pollOnce};
