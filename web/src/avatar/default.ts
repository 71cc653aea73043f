import { type Avatar, decodeAvatar, encodeAvatar } from "../avatar.generated.ts";
import document from "../default.generated.json";

const { version, ...fields } = document;

/** The newest version of the avatar, which JSON is written in. */
export const VERSION = version;
export const DEFAULT_CODE = encodeAvatar(fields);

export const defaultAvatar = (): Avatar => decodeAvatar(DEFAULT_CODE);
