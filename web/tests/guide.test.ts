// Follows docs/web.md: saves each block that names a file, and runs each console block.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { program } from "./program.ts";

test("the web guide's code has the right types, and its commands print what it shows", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "bitpack-guide-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const modules = fileURLToPath(new URL("../node_modules", import.meta.url));
  symlinkSync(modules, join(folder, "node_modules"));
  const PATH = [dirname(program), join(modules, ".bin"), process.env.PATH].join(delimiter);
  const run = (command: string) =>
    spawnSync("bash", ["-c", `exec 2>&1; ${command}`], {
      cwd: folder,
      env: { PATH, HOME: process.env.HOME },
      encoding: "utf8",
    });

  const guide = readFileSync(new URL("../../docs/web.md", import.meta.url), "utf8");
  for (const [, language, file, text = ""] of guide.matchAll(
    /^```(\w+) ?(.*)\n([\s\S]*?)^```$/gm,
  )) {
    if (file) {
      writeFileSync(join(folder, file), text);
      continue;
    }
    assert.equal(language, "console", `nothing runs this block:\n${text}`);
    for (const entry of text.split(/^\$ /m).slice(1)) {
      const [command = "", ...output] = entry.split("\n");
      assert.equal(run(command).stdout, output.join("\n"), command);
    }
  }
  const types = run(
    "tsc --noEmit --strict --target es2022 --module preserve --types node play.ts verify.ts",
  );
  assert.deepEqual([types.status, types.stdout], [0, ""]);
});
