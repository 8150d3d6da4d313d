import"./main.js";var r=({summary:{run:e},extras:o})=>[o?.address,o?.raceResult].includes(location.pathname)&&{run:e};export{r as scopeOf};
