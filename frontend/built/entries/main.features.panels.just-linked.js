import{C as o,Va as r,u as e}from"./main.js";document.cookie=`blockfit_linked=; max-age=0; path=${e}`;r(o("This device is linked. Your games and stars are here."));
