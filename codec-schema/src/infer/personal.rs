//! Text that belongs to a person. A schema ships with the game, so such text is never listed in it.

use std::net::{IpAddr, SocketAddr};

use super::names::words_in;

/// A key that has one of these anywhere, as `username` does, holds people or what they typed.
#[rustfmt::skip]
const STEMS: &[&str] = &[
    "account", "address", "artist", "author", "charactername", "comment", "creator", "designer",
    "discord", "displayname", "email", "firstname", "friend", "fullname", "gamertag", "heroname",
    "lastname", "leaderboard", "login", "member", "nick", "opponent", "owner", "password",
    "petname", "phone", "player", "profile", "ranking", "realname", "score", "steam", "surname",
    "uploader", "user",
];

/// The same, but only as a whole word, as `by` is in `created_by` and not in `lobby`.
#[rustfmt::skip]
const WORDS: &[&str] = &[
    "builder", "by", "chat", "city", "clan", "credit", "editor", "from", "guild", "handle", "host",
    "ip", "loser", "mail", "maker", "mapper", "message", "person", "recipient", "secret", "sender",
    "session", "token", "winner",
];

/// A player types these for the thing that is shared. Deeper inside, they name items of the game's.
const TYPED_FOR_THE_WHOLE: [&str; 4] = ["description", "name", "note", "title"];

/// The paths of the objects that describe the thing that is shared.
const WHOLES: [&str; 9] = [
    "",
    "character",
    "data",
    "header",
    "hero",
    "info",
    "meta",
    "metadata",
    "save",
];

/// The schemes of an engine's own assets, which are ids and no links.
const ASSET_SCHEMES: [&str; 2] = ["res", "uid"];

/// Fewer digits than this are no phone number or account.
const FEWEST_ACCOUNT_DIGITS: usize = 7;

/// Whether all that lies under `key` is personal. `path` is that of the object that has it.
pub(super) fn is_key(key: &str, path: &str) -> bool {
    let words = Vec::from_iter(words_in(key).map(str::to_ascii_lowercase));
    let joined = words.concat();
    let is_word = |word: &str| WORDS.contains(&word.trim_end_matches(|it: char| it.is_numeric()));
    STEMS.iter().any(|stem| joined.contains(stem))
        || (words.iter()).any(|word| is_word(word) || word.strip_suffix('s').is_some_and(is_word))
        || (WHOLES.contains(&&*path.to_lowercase()) && TYPED_FOR_THE_WHOLE.contains(&&*joined))
}

/// Whether an object under `key` has an entry for each of some people, as `players` does.
pub(super) fn is_roster(key: &str) -> bool {
    let is_plural = key.ends_with('s') || words_in(key).any(|it| it.eq_ignore_ascii_case("by"));
    is_plural && is_key(key, "[]")
}

/// Whether `key` is an address, a link or a UUID, and so names no field.
pub(super) fn is_identity(key: &str) -> bool {
    let is_hex = |part: &str| part.bytes().all(|it| it.is_ascii_hexdigit());
    let is_uuid = key.split('-').map(str::len).eq([8, 4, 4, 4, 12]) && key.split('-').all(is_hex);
    // Some engines start their own keys with this sign, as in `@type`.
    is_uuid || has_address(key.trim_start_matches('@'))
}

/// Whether `text` has an address or a link: for mail, the web, a phone, a machine or a home folder.
pub(super) fn has_address(text: &str) -> bool {
    let text = text.to_lowercase().replace('\\', "/");
    let is_number = text
        .chars()
        .all(|it| it.is_ascii_digit() || "+-() .".contains(it));
    (is_number && text.matches(char::is_numeric).count() >= FEWEST_ACCOUNT_DIGITS)
        || ["/users/", "/home/"].iter().any(|it| text.contains(it))
        || text.split_whitespace().any(is_address)
}

fn is_address(word: &str) -> bool {
    if let Some((scheme, _)) = word.split_once("://") {
        return !ASSET_SCHEMES.contains(&scheme);
    }
    let (host, path) = word.split_once('/').unwrap_or((word, ""));
    let ending = host.rsplit_once('.').map(|(_, ending)| ending);
    // An artist's `icon@2x.png` is the one common id with that sign.
    (word.split('@').skip(1)).any(|rest| !matches!(rest.as_bytes(), [b'1'..=b'9', b'x', b'.', ..]))
        || host.starts_with("www.")
        || ending.is_some_and(|it| !path.is_empty() && it.chars().all(char::is_alphabetic))
        || matches!(ending, Some("com" | "net" | "org" | "io" | "gg" | "tv"))
        || host.parse::<IpAddr>().is_ok()
        || host.parse::<SocketAddr>().is_ok()
}
