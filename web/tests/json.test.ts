import assert from "node:assert/strict";
import { test } from "node:test";
import { defaultAvatar } from "../src/avatar/default.ts";
import { randomAvatar } from "../src/avatar/random.ts";
import { decodeAvatar } from "../src/avatar.generated.ts";
import { writeCode } from "../src/avatar-code.ts";
import { readAvatar, writeAvatar } from "../src/json/avatar.ts";
import { avatar, SAMPLE, tryAvatar } from "./program.ts";

const codeOf = (file: string) => writeCode(readAvatar(file));

test("the default avatar is the program's", () => {
  const json = avatar(["default"]);
  assert.equal(writeCode(defaultAvatar()), avatar(["encode"], json));
  assert.equal(writeAvatar(defaultAvatar()).trim(), json);
});

test("what the program reads gives the same code", () => {
  const files = [
    SAMPLE,
    SAMPLE.replaceAll("\n", "\r\n"),
    "{}",
    '{"version": 2, "hair": 4}',
    '{"version": 3, "hair": 4}',
    '{"Hair": 5.0, "TOP": 3e0, "bottom": -0, "bodyBlends": {"belly": 1, "_BUTT": 0.5}}',
    '{"versionCode": 1.0, "accColor": "#abcdefFF", "h\\u0061ir": 2}',
    '{"skin_color": {"G": 0.5}, "eye_color": [0, 0.5, 1, 1], "top_color": {"a": 1}}',
    '{"hair_color": [-0.0039, 1.0039, 0.5]}',
    '{"bodyBlends": [{"name": "Belly", "value": 0.3}, {"Weight": 1, "Key": "butt"}]}',
    '{"bodyBlends": []}',
    '{"skinColor": "8D5A3C", "topColor": "102030ff", "eyeColor": {"r": 1, "a": 0.99999994}}',
    '{"$id": "1", "$type": "Save, Game", "bodyBlends": {"$id": "2", "Belly": 0.3}}',
    '{"bodyBlends": {"$id": "2", "$values": [{"$id": "3", "key": "Chest", "value": 0.5}]}}',
    '{"topColor": {"$type": "System.Single[], mscorlib", "$values": [1, 0.5, 0]}}',
  ];
  for (const file of files) assert.equal(codeOf(file), avatar(["encode"], file), file);
});

test("every byte of a hex colour lands on the program's level", () => {
  for (let byte = 0; byte < 256; byte += 3) {
    const file = `{"top_color": "#${Buffer.from([byte, byte + 1, byte + 2]).toString("hex")}"}`;
    assert.equal(codeOf(file), avatar(["encode"], file), file);
  }
});

test("what the program refuses is refused, with the place and the reason", () => {
  const cases = [
    ["[]", /expected one avatar/],
    ["[".repeat(100_000), /nested too deeply/],
    ['{"hair": 1,\n}', /line 2, column 1/],
    ['{"hair": 1} // mine', /no comments/],
    ['{"hair": 1} {}', /not valid JSON/],
    ['{"hair": 01}', /not valid JSON/],
    ['{"hat": 1, "version": 4}', /newer version \(4\).* up to version 3/],
    ['{"version": 0}', /`version`: expected a version/],
    ['{"hair": 1,\r"top": 2,\r\n}', /line 3, column 1/],
    ['{"hiar": 1}', /`hiar`: unknown key; did you mean `hair`\?/],
    ['{"hairColour": 1}', /did you mean `hair_color`\?/],
    ['{"eyes": 1}', /did you mean `eye`\?/],
    ['{"lips-color": 1}', /did you mean `lips_color`\?/],
    ['{"eye_color": {"x": 1}}', /unknown key; the keys here are r, g, b, a/],
    ['{"body_blends": {"Bely": 1}}', /did you mean `Belly`\?/],
    ['{"body_blends": [{"name": "Butt", "wieght": 1}]}', /did you mean `weight`\?/],
    ['{"__proto__": {}}', /unknown key/],
    ['{"hair": 1, "hair": 2}', /repeats `hair`/],
    ['{"acc_color": [0, 0, 0], "accessory_color": {}}', /repeats `accessory_color`/],
    ['{"gender": 1}', /`gender`: expected true or false/],
    ['{"hair": 3.5}', /found 3.5/],
    ['{"hair": "3"}', /found the text "3"/],
    ['{"hair": null}', /found null/],
    ['{"hair": 8}', /from 0 to 7/],
    ['{"hair": -1}', /from 0 to 7/],
    ['{"top_color": [255, 0, 0]}', /`top_color.r`: expected a number from 0.0 to 1.0/],
    ['{"top_color": [0, 1.004, 0]}', /`top_color.g`/],
    ['{"top_color": [0, 0, -0.004]}', /`top_color.b`/],
    ['{"top_color": [0, null, 0]}', /`top_color.g`/],
    ['{"top_color": [0, 0]}', /a list of 2/],
    ['{"top_color": [0, 0, 0, 0.5]}', /alpha of 1/],
    ['{"top_color": {"r": 0, "R": 1}}', /repeats `r`/],
    ['{"top_color": "#fff"}', /opaque colour/],
    ['{"top_color": "#ffffff80"}', /opaque colour/],
    ['{"body_blends": {"Belly": 1e999}}', /`body_blends.Belly`/],
    ['{"body_blends": {"Tail": 0.25}}', /`body_blends.Tail`: a code has no slot/],
    ['{"body_blends": {"BS_node.Belly": 0.25}}', /did you mean `Belly`/],
    ['{"body_blends": {"Belly": 35}}', /divide them by 100/],
    ['{"body_blends": [{"name": "Belly", "value": 35}]}', /`body_blends.Belly`.*by 100/],
    ['{"body_blends": [{"name": "Belly"}]}', /`body_blends.0`: expected one name and one value/],
    ['{"body_blends": [{"name": "Belly", "value": 0, "weight": 1}]}', /one name and one value/],
    ['{"body_blends": [{"key": 2, "value": 0}]}', /`body_blends.0.key`: expected a blendshape's/],
    ['{"body_blends": [{"key": "Butt", "value": 0}, {"key": "butt", "value": 0}]}', /repeats/],
    ['{"top_color": {"$ref": "2"}}', /references are not followed/],
    ['{"top_color": "000000FE"}', /opaque colour/],
    ['{"top_color": [0, 0, 0, 0.997]}', /alpha of 1/],
    ['{"top_color": [0, 0, 0, "1"]}', /alpha of 1/],
  ] as const;
  for (const [file, message] of cases) {
    const shown = file.slice(0, 60);
    assert.equal(tryAvatar(["encode"], file), undefined, shown);
    assert.throws(() => codeOf(file), { name: "JsonError", message }, shown);
  }
});

test("random avatars export as the program decodes them", () => {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  for (let count = 0; count < 50; count++) {
    const made = randomAvatar(random);
    const code = writeCode(made);
    assert(code.length <= 22, code);
    const json = writeAvatar(decodeAvatar(code));
    assert.equal(json.trim(), avatar(["decode", code]));
    assert.equal(codeOf(json), code);
  }
});
