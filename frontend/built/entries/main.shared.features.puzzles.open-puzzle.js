var m="#again",g=({size:o},{board:t,hand:n})=>({board:Array.from({length:o},(e,r)=>t.slice(r*o,(r+1)*o)),pieces:n.flatMap(e=>e??[]),goal:{kind:"fit"}});export{m as a,g as b};
