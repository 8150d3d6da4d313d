/**
 * Keeps one whole release for offline use. Every file's address holds its version, and the pages kept
 * with them hold nobody's data, so old and new never mix. It never touches runs or the outbox.
 */

/**
 * @typedef {Event & {request: Request, waitUntil(work: Promise<unknown>): void,
 *   respondWith(response: Promise<Response>): void}} WorkerEvent
 *
 * @typedef {{page: string, waits?: boolean}} StandIn A kept page, and whether even a slow server is waited for.
 *
 * @typedef {object} WorkerScope
 * @property {{version: string, language: string, staticUrl: string, files: string[], standIns: (StandIn & {paths: string})[],
 *   panels: string[], documents: string[], serverPanels: string[], routes: string}} release
 * @property {{scope: string}} registration
 * @property {{claim(): Promise<void>}} clients
 * @property {() => Promise<void>} skipWaiting
 * @property {(type: string, listener: (event: WorkerEvent) => void) => void} addEventListener
 */

const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));
const { release } = worker;
const site = new URL(worker.registration.scope).pathname;
const ownRoutes = new RegExp(release.routes);
/** The last stand-in takes any path, and says that the server is needed. */
const [anyOther] = release.standIns.slice(-1);
const family = `blockfit ${site} `;
const cacheName = family + release.version;
/** A page that takes longer than this is opened from the browser's own copy. */
const PATIENCE_MS = 4000;

/** A sign-in proxy needs the browser's credentials, so this header asks the game itself to ignore them. */
const ANONYMOUS = "Blockfit-Anonymous";

/** Pages come first, as they can be told from a proxy's sign-in page, which must never be kept. */
async function install() {
  const cache = await caches.open(cacheName);
  const pages = new Set(release.standIns.map(({ page }) => page));
  for (const address of [...pages, ...release.documents, ...release.panels]) {
    const isPanel = release.panels.includes(address);
    const response = await fetch(address, {
      redirect: "error",
      headers: {
        [ANONYMOUS]: "true",
        "Accept-Language": release.language,
        ...(isPanel && { "HX-Request": "true" }),
      },
    });
    const isThisRelease = isPanel || (await response.clone().text()).includes(release.staticUrl);
    if (!response.ok || !response.headers.has(ANONYMOUS) || !isThisRelease) {
      throw new Error(`${address} is not from this release`);
    }
    if ((response.headers.get("Content-Language") ?? release.language) !== release.language)
      throw new Error("Another language was chosen meanwhile");
    await cache.put(address, response);
  }
  await cache.addAll(
    release.files.map((name) => new Request(release.staticUrl + name, { redirect: "error" })),
  );
  await worker.skipWaiting();
}

/** The release before this one stays, for tabs that are still running it. */
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(family) && name !== cacheName);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * The kept address with this path, for that edition if there is one.
 * @param {string[]} kept
 * @param {string} path
 * @param {URL} url
 */
function forEdition(kept, path, { searchParams }) {
  const alike = kept.filter((address) => address.split("?")[0] === path);
  const editionOf = (/** @type {string} */ address) =>
    new URLSearchParams(address.split("?")[1]).get("edition");
  return alike.find((address) => editionOf(address) === searchParams.get("edition")) ?? alike[0];
}

/** @type {(url: URL) => StandIn} */
function standInFor(url) {
  const page = forEdition(release.documents, url.pathname.replace(/\/?$/, "/"), url);
  if (page) return { page };
  return (
    release.standIns.find(({ paths }) => new RegExp(paths).test(url.pathname.slice(site.length))) ?? anyOther
  );
}

/**
 * @param {Request} request
 * @param {StandIn} standIn
 */
async function serverOr(request, { page, waits }) {
  const kept = await caches.match(page, { cacheName, ignoreVary: true });
  if (!kept) return fetch(request);
  const answer = fetch(request).then(
    (response) => (response.status >= 500 ? kept : response),
    () => kept,
  );
  if (waits) return answer;
  return Promise.race([answer, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET" || url.origin !== location.origin || url.pathname.endsWith("/export/")) return;
  if (url.pathname.startsWith(`${site}static/`)) {
    event.respondWith(
      caches.match(url.origin + url.pathname, { ignoreVary: true }).then((kept) => kept ?? fetch(request)),
    );
  } else if (request.mode === "navigate") {
    // Another app under this one's path keeps its own errors.
    if (ownRoutes.test(url.pathname.slice(site.length)))
      event.respondWith(serverOr(request, standInFor(url)));
  } else if (request.headers.has("HX-Request")) {
    const path = release.serverPanels.includes(url.pathname) ? anyOther.page : url.pathname;
    const page = forEdition(release.panels, path, url);
    if (page) event.respondWith(serverOr(request, { page, waits: path === anyOther.page }));
  }
});
