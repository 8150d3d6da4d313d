import{d as o,e as r,f as m,g as p}from"./member-replay.js";export{m as carriedBy,r as handAmongThings,p as landAmongThings,o as readThings};
