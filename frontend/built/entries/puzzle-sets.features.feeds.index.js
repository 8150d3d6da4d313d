import{a as o,b as r,c as m}from"./puzzle-sets.shared.features.feeds.index.js";import"./puzzle-sets.js";export{m as followFeed,o as noLongerLive,r as pollOnce};
