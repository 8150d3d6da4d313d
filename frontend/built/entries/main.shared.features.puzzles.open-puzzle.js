var m="#again",g=({size:o},{board:t,hand:n})=>({board:Array.from({length:o},(r,e)=>t.slice(e*o,(e+1)*o)),pieces:n.flatMap(r=>r??[]),goal:{kind:"fit"}});export{m as a,g as b};
