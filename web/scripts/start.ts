import { serve } from "./site.ts";

const { url } = await serve();
console.log(`The avatar editor is at ${url} and the game at ${url}game/ (Ctrl+C stops it)`);
