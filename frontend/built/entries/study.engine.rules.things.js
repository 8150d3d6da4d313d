import{s as o,t as r,u as m,v as p,w as t,x as e}from"./study.js";export{p as carriedBy,r as dealerOf,m as handAmongThings,e as landAmongThings,o as readThings,t as strike};
