import{l as o,m as r,n as m,o as p,p as t,q as e}from"./daily.js";export{p as carriedBy,r as dealerOf,m as handAmongThings,e as landAmongThings,o as readThings,t as strike};
