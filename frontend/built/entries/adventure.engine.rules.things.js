import{k as o,l as r,m,n as p}from"./adventure.shared.engine.rules.things.js";import"./adventure.js";export{m as carriedBy,r as handAmongThings,p as landAmongThings,o as readThings};
