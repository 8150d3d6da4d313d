import{a as o,b as r,c as m}from"./main.shared.features.feeds.index.js";import"./main.shared.lib.htmx.js";import"./main.js";export{m as followFeed,o as noLongerLive,r as pollOnce};
