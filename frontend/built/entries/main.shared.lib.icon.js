import{m as e}from"./main.js";function c(n){let r=e("svg",{class:"icon","aria-hidden":"true"});return r.append(e("use",{href:`#i-${n}`})),r}export{c as a};
