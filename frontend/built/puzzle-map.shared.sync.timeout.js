function n(o){let t=new AbortController;return setTimeout(()=>t.abort(),o),t.signal}export{n as a};
