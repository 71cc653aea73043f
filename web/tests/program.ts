// The `bitpack` program, which the page must agree with.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

function build(): string {
  const messages = execFileSync(
    "cargo",
    ["build", "-q", "-p", "bitpack-cli", "--message-format=json"],
    {
      encoding: "utf8",
      maxBuffer: 1 << 26,
    },
  );
  const path = messages
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).executable)
    .find(Boolean);
  assert(path, "cargo built no program");
  return path;
}

export const program = build();

/** What `bitpack avatar ...` prints, or nothing if it refuses the input. */
export function tryAvatar(args: string[], input: string | Uint8Array = ""): string | undefined {
  const { status, stdout, stderr } = spawnSync(program, ["avatar", ...args], {
    input,
    encoding: "utf8",
  });
  assert(status === 0 || status === 1, `bitpack ended with ${status}: ${stderr}`);
  return status === 0 ? stdout.trim() : undefined;
}

export function avatar(args: string[], input: string | Uint8Array = ""): string {
  const output = tryAvatar(args, input);
  assert(output !== undefined, `bitpack avatar ${args.join(" ")} refused its input`);
  return output;
}

/** The code that the page should show for a JSON document. */
export function codeOf(document: object): string {
  return avatar(["encode"], JSON.stringify(document));
}

export const SAMPLE = readFileSync(
  new URL("../../avatar-schema/sample.json", import.meta.url),
  "utf8",
);
export const SAMPLE_CODE = codeOf(JSON.parse(SAMPLE));
