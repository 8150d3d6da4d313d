import{e as o,f as r,g as m,h as p}from"./member-replay.js";export{m as carriedBy,r as handAmongThings,p as landAmongThings,o as readThings};
