import{a as o,b as r,c as m}from"./daily.shared.features.feeds.index.js";import"./daily.js";export{m as followFeed,o as noLongerLive,r as pollOnce};
