import{a as o,b as r}from"./main.shared.play.offline.js";import"./main.shared.engine.rules.things.js";import"./main.js";export{o as explain,r as runToOpen};
