import{a as o,b as r,c as m,d as p}from"./main.shared.engine.rules.things.js";import"./main.js";export{m as carriedBy,r as handAmongThings,p as landAmongThings,o as readThings};
