import{u as o,v as r,w as m,x as p}from"./daily.js";export{m as carriedBy,r as handAmongThings,p as landAmongThings,o as readThings};
