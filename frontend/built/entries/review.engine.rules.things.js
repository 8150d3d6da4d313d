import{r as o,s as r,t as m,u as p,v as t,w as e}from"./review.js";export{p as carriedBy,r as dealerOf,m as handAmongThings,e as landAmongThings,o as readThings,t as strike};
