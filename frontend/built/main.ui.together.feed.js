import{a as o,b as r,c as m}from"./main.shared.ui.together.feed.js";import"./main.shared.ui.htmx.js";import"./main.js";export{m as followFeed,o as noLongerLive,r as pollOnce};
