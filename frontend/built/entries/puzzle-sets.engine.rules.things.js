import{k as o,l as r,m,n as p}from"./puzzle-sets.js";export{m as carriedBy,r as handAmongThings,p as landAmongThings,o as readThings};
