// Blocks the first paint, so that the chosen theme never flashes. ui/settings.js writes what it reads.
try {
  const { dataset } = document.documentElement;
  const [, settings] = JSON.parse(localStorage.getItem(`blockfit:1:${dataset.site}settings`) ?? "");
  dataset.theme = settings.theme;
} catch {
  // With no stored choice, the system's theme applies.
}
