import{g as o,h as r,i as m,j as p,k as t,l as e}from"./puzzle-projector.js";export{p as carriedBy,r as dealerOf,m as handAmongThings,e as landAmongThings,o as readThings,t as strike};
