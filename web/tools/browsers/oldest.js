/** The oldest browsers that the client runs in, under MDN's names. theme.css gives older ones a notice. */
export const OLDEST = { chrome: 100, firefox: 115, safari: 15.4, safari_ios: 15.4 };

/** The same, as Vite's target for scripts and styles. */
export const target = Object.entries(OLDEST).map(([browser, version]) => browser.replace("safari_", "") + version);
