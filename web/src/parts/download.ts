let lastUrl = "";

export function downloadJson(json: string, name: string): void {
  URL.revokeObjectURL(lastUrl);
  lastUrl = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href: lastUrl, download: name }).click();
}
