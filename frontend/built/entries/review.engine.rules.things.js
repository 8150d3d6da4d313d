import{r as o,s as r,t as m,u as p}from"./review.js";export{m as carriedBy,r as handAmongThings,p as landAmongThings,o as readThings};
