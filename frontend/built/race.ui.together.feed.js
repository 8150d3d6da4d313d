import{o}from"./race.js";export{o as followFeed};
