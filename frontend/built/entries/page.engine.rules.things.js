import{e as o,f as r,g as m,h as p,i as t,j as e}from"./page.js";export{p as carriedBy,r as dealerOf,m as handAmongThings,e as landAmongThings,o as readThings,t as strike};
