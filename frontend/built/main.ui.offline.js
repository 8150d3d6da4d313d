import{a as o,b as r}from"./main.shared.ui.offline.js";import"./main.js";export{o as explain,r as runToOpen};
