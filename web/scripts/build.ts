import { build } from "esbuild";
import { SITE } from "./site.ts";

await build({ ...SITE, logLevel: "info" });
