import{g as o,h as r,i as m,j as p}from"./puzzle-projector.js";export{m as carriedBy,r as handAmongThings,p as landAmongThings,o as readThings};
