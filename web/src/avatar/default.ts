import { type Avatar, decodeAvatar, encodeAvatar } from "../avatar.generated.ts";
import document from "../default.generated.json";

const { version, ...fields } = document;

/** The version that JSON is written at. */
export const JSON_VERSION = version;
const DEFAULT_CODE = encodeAvatar(fields);

export const defaultAvatar = (): Avatar => decodeAvatar(DEFAULT_CODE);
