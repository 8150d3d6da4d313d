import{a as o,b as r,c as m}from"./page.shared.features.feeds.index.js";import"./page.js";export{m as followFeed,o as noLongerLive,r as pollOnce};
