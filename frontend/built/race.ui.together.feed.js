import{m as o}from"./race.js";export{o as followFeed};
