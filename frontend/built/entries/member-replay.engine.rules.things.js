import{d as o,e as r,f as m,g as p,h as t,i as e}from"./member-replay.js";export{p as carriedBy,r as dealerOf,m as handAmongThings,e as landAmongThings,o as readThings,t as strike};
