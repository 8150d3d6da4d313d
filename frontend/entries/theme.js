// Blocks the first paint, so that the chosen theme never flashes. lib/settings.js writes what it reads.
{
  const root = document.documentElement;
  /** @param {string} key */
  const stored = (key) => {
    try {
      return JSON.parse(localStorage.getItem(`blockfit:1:${root.dataset.site}${key}`) ?? "")[1];
    } catch {
      return undefined;
    }
  };
  // A page from the offline copy names nobody. features/switching/ writes who was playing last.
  const playing = root.dataset.playing || stored("@/playing") || "first";
  root.dataset.playing = playing;
  const follow = () => {
    const theme = stored(playing === "first" ? "settings" : `@${playing}/settings`)?.theme;
    if (theme) root.dataset.theme = theme;
  };
  // The browser's own bars follow a chosen theme as they follow the system's.
  new MutationObserver(() => {
    const whenLight = { system: "(prefers-color-scheme: light)", light: "all" }[root.dataset.theme ?? ""];
    document.querySelector("meta[name=theme-color]")?.setAttribute("media", whenLight ?? "not all");
  }).observe(root, { attributeFilter: ["data-theme"] });
  follow();
  addEventListener("storage", ({ key }) => key?.endsWith("settings") && follow());
  // A tab that was frozen, or kept for the Back button, hears no storage event.
  for (const type of ["pageshow", "visibilitychange"]) addEventListener(type, follow, true);
}

// A page whose own script or stylesheet did not come loads again, a few times. lib/load.js sees to later files.
{
  const [KEY, MOST_TRIES] = ["blockfit:reloads", 3];
  let hasFailed = false;
  /** @param {boolean} isAgain */
  const count = (isAgain) => {
    try {
      const tries = Number(sessionStorage.getItem(KEY));
      if (!isAgain) return sessionStorage.removeItem(KEY);
      sessionStorage.setItem(KEY, `${tries + 1}`);
      if (tries < MOST_TRIES) setTimeout(() => navigator.onLine && location.reload(), 500 * 2 ** tries);
    } catch {
      // With storage blocked, nothing would end the reloading.
    }
  };
  /** @param {Event} event */
  const noteFailure = ({ target }) => {
    hasFailed ||=
      target instanceof Element && target.matches(":is(script, [rel=stylesheet]):not([data-late])");
  };
  addEventListener("error", noteFailure, true);
  addEventListener("load", () => count(hasFailed));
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
