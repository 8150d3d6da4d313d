import{a as o}from"./main.shared.ui.together.feed.js";import"./main.shared.ui.htmx.js";import"./main.js";export{o as followFeed};
