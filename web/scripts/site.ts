// How the pages are bundled and served, for the commands and the tests alike.

import { fileURLToPath } from "node:url";
import { type BuildOptions, context } from "esbuild";

export const SITE = {
  absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
  entryPoints: ["src", "src/game"].flatMap((page) =>
    ["index.html", "main.ts", "style.css"].map((file) => `${page}/${file}`),
  ),
  loader: { ".html": "copy" },
  // The JSON parser's `main` is a UMD file, which cannot be bundled.
  mainFields: ["module", "main"],
  outdir: "dist",
  bundle: true,
  minify: true,
  target: "es2022",
} satisfies BuildOptions;

/** Serves the page to this computer only, rebuilt on each load. Without `port`, takes a free one. */
export async function serve(port?: number): Promise<{ url: string; stop(): Promise<void> }> {
  const site = await context({ ...SITE, write: false });
  const server = await site.serve({ host: "127.0.0.1", ...(port === undefined ? {} : { port }) });
  return { url: `http://127.0.0.1:${server.port}/`, stop: () => site.dispose() };
}
