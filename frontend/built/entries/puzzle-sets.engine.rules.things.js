import{j as o,k as r,l as m,m as p}from"./puzzle-sets.js";export{m as carriedBy,r as handAmongThings,p as landAmongThings,o as readThings};
