import{h as o,i as r,j as m,k as p}from"./puzzle-projector.js";export{m as carriedBy,r as handAmongThings,p as landAmongThings,o as readThings};
