import"./main.js";var p=({summary:{revision:o,mode:e,seed:t,kind:a},notes:m})=>m.challenge===location.pathname&&{revision:o,mode:e,seed:t,kind:a};export{p as scopeOf};
