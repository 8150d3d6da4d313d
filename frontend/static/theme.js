// Blocks the first paint, so that the chosen theme never flashes. ui/settings.js writes what it reads.
try {
  const { dataset } = document.documentElement;
  const [, settings] = JSON.parse(localStorage.getItem(`blockfit:1:${dataset.site}settings`) ?? "");
  dataset.theme = settings.theme;
} catch {
  // With no stored choice, the system's theme applies.
}

// The server needs the time zone to know the player's date.
try {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const told = () => document.cookie.match(/blockfit_zone=([^;]*)/)?.[1];
  const before = told();
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https.
  document.cookie = `blockfit_zone=${zone};path=${document.documentElement.dataset.site};max-age=34560000;samesite=lax`;
  /** @param {string} timeZone */
  const dateIn = (timeZone) => new Date().toLocaleDateString("en", { timeZone });
  const showsToday = /\/(daily\/[\w/-]+|together\/)$/.test(location.pathname);
  if (showsToday && told() !== before && dateIn(before ?? "UTC") !== dateIn(zone)) location.reload();
} catch {
  // With cookies blocked, the day is that of UTC.
}
