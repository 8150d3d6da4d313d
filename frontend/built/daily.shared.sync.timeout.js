var n=t=>Math.min(250*2**t,4e3)*(.5+Math.random()/2);function e(t){let o=new AbortController;return setTimeout(()=>o.abort(),t),o.signal}export{n as a,e as b};
