import { serve } from "./site.ts";

const { url } = await serve();
console.log(`The avatar editor is at ${url} (Ctrl+C stops it)`);
