import{n as o}from"./race.js";export{o as followFeed};
