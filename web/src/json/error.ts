/** JSON that is not an avatar. The message names the key at fault and can be shown to a player. */
export class JsonError extends Error {
  override readonly name = "JsonError";

  constructor(path: string, problem: string) {
    super(path === "" ? problem : `\`${path}\`: ${problem}`);
  }
}
