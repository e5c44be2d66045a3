/** The service worker, which keeps the static page for use without a connection. */

/** `vite.config.ts` puts this before the built code. */
declare const BUILD: { version: string; page: string[]; networks: string[] };

// TypeScript's library for workers cannot stand beside that for pages.
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
const scope = self as unknown as {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

// A host may have several boards.
const PREFIX = `caravan ${scope.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

async function keep(files: string[]) {
  const cache = await caches.open(CACHE);
  // Names without a hash may be stale in the browser's own cache.
  const fresh = (file: string) => new Request(file, { cache: file.startsWith("assets/") ? "force-cache" : "no-cache" });
  for (const file of files) if (!(await cache.match(file))) await cache.add(fresh(file));
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

async function find(request: Request) {
  const kept = await caches.match(request, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  return kept ?? fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(keep(BUILD.page)));
scope.addEventListener("activate", (event) => event.waitUntil(takeOver()));
// The page asks after the engine's first answer, which they must not delay.
scope.addEventListener("message", (event) => event.waitUntil(keep(BUILD.networks)));
scope.addEventListener("fetch", (event) => event.respondWith(find(event.request)));

export {};
