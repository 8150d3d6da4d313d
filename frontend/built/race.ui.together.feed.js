import{a as o}from"./race.js";export{o as followFeed};
