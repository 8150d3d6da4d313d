import{s as o,t as r,u as m,v as p}from"./race.js";export{m as carriedBy,r as handAmongThings,p as landAmongThings,o as readThings};
