var t=new WeakMap;function n(e,p){t.set(e.client.replica,p),e.emit({type:"status"})}var i=e=>t.get(e.client.replica)?.()??{};export{n as a,i as b};
