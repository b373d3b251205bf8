import { clientsClaim, setCacheNameDetails } from "workbox-core";
import { precacheAndRoute } from "workbox-precaching";

const { scope } = self.registration;

// src/pocket/install.ts puts Python's files into the same cache.
setCacheNameDetails({ prefix: "ktm", precache: "files", suffix: scope });
precacheAndRoute(PRECACHED_FILES, { ignoreURLParametersMatching: [/./] });
clientsClaim();

// A new version waits until every tab has closed, or until the only tab asks for it.
self.addEventListener("message", (event) => {
  const upgradeIfAlone = async () => {
    const tabs = await self.clients.matchAll({ includeUncontrolled: true });
    // The tab that asked may have closed since, leaving one that is in a game.
    if (tabs.every((tab) => tab.id === event.source.id || !tab.url.startsWith(scope))) await self.skipWaiting();
  };
  if (event.data === "upgrade") event.waitUntil(upgradeIfAlone());
});
