import{H as r}from"./main.js";var t=e=>`${r}feed/rivals/${e.split("/").at(-2)}/`,o=e=>`${e}?ready`;export{t as a,o as b};
