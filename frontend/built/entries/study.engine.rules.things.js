import{q as o,r,s as m,t as p}from"./study.js";export{m as carriedBy,r as handAmongThings,p as landAmongThings,o as readThings};
