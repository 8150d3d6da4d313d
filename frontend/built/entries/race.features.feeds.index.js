import{g as o,h as r,i as m}from"./race.js";export{m as followFeed,o as noLongerLive,r as pollOnce};
