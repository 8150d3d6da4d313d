import{b as e}from"./main.shared.engine.coach.thread.js";var o=new e(new URL("worker.js",new URL("../engine/opponents/ask.js",import.meta.url).href)),t=n=>o.ask(n);export{t as a};
