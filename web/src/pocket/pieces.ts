/** Python comes as three compressed archives, cut into pieces so that a broken download loses little. */
export interface Piece {
  /** From the site's root. It holds a hash of the content, so no two versions share a name. */
  url: string;
  size: number;
  integrity: string;
}

/** Written in by site/vite.config.js. */
declare const PYTHON_ARCHIVES: Record<"pyodide" | "libraries" | "game", Piece[]>;

export const archives = PYTHON_ARCHIVES;
