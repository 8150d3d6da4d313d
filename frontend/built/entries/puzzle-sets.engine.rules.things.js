import{n as o,o as r,p as m,q as p,r as t,s as e}from"./puzzle-sets.js";export{p as carriedBy,r as dealerOf,m as handAmongThings,e as landAmongThings,o as readThings,t as strike};
