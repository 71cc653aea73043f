//! Checks on `words` and `word_count`.

use super::Topic;
use crate::schema::message::{Message, message};
use crate::schema::rules::Rules;
use crate::schema::{Schema, Shape};

finder!(holds_text, Shape::Text);

/// A list that reaches no string.
pub(super) const fn reach_problem(schema: &Schema, rules: Rules, topic: Topic) -> Option<Message> {
    match topic {
        Topic::Words if rules.words.is_some() && !holds_text(schema) => Some(message!(
            "`words` is for a string, or an option or collection of strings, and `" (schema.name())
            "` is not one; remove `words`"
        )),
        _ => None,
    }
}

pub(super) const fn problem(schema: &Schema, rules: Rules, topic: Topic) -> Option<Message> {
    let (Shape::Text, Some(listed)) = (schema.shape, rules.listed_words()) else {
        return None;
    };
    if let Topic::WordCount = topic {
        return match rules.word_count {
            Some(count) if count != listed.count as i128 => Some(message!(
                "`word_count` must be 0 to the " [listed.list.words.len()] " words of the list, not "
                [count] "; correct it, or put the removed words back"
            )),
            _ => None,
        };
    }
    if let Some(word) = listed.list.repeated {
        return Some(message!(
            "the word \"" (word) "\" is listed twice; remove the later one"
        ));
    }
    let mut words = listed.as_slice();
    while let ([word, rest @ ..], Some(capacity)) = (words, rules.capacity) {
        if word.len() > capacity {
            return Some(message!(
                "the word \"" (word) "\" has " [word.len()] " bytes, but the string has room for "
                [capacity] "; raise its capacity"
            ));
        }
        words = rest;
    }
    None
}

/// Words that `version` has and the next one lacks.
pub(super) const fn lost(old: Rules, newer: Rules, version: u8) -> Option<Message> {
    match (old.listed_words(), newer.listed_words()) {
        (Some(old), Some(newer)) if old.count > newer.count => Some(message!(
            "version " [version] " has " [old.count] " words and version " [version + 1] " only "
            [newer.count] ", but words can only be appended; correct `word_count`"
        )),
        _ => None,
    }
}
