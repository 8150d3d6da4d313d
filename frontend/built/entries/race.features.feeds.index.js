import{d as o,e as r,f as m}from"./race.js";export{m as followFeed,o as noLongerLive,r as pollOnce};
