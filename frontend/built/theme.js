(()=>{try{let{dataset:t}=document.documentElement,[,e]=JSON.parse(localStorage.getItem(`blockfit:1:${t.site}settings`)??"");t.theme=e.theme}catch{}})();
