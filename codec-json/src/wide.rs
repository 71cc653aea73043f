//! Numbers that `serde_json` would round or refuse: integers past 64 bits, and `1e99999`, which is
//! how Godot writes infinity.
//!
//! The `arbitrary_precision` feature would keep them, but it changes how every other crate in a game
//! reads its JSON. So they are taken out of the text before it is parsed, and put into its trees after.

use std::collections::VecDeque;

use serde_json::Value;

use crate::Tree;

/// Whether `text` is a whole number in JSON that neither `i64` nor `u64` holds.
pub fn is_past_64_bits(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    digits.starts_with(|first| first > '0')
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && text.parse::<i64>().is_err()
        && text.parse::<u64>().is_err()
}

/// The wide numbers of a text, each after the count of all numbers before it.
pub struct WideNumbers {
    waiting: VecDeque<(usize, String)>,
    numbers_passed: usize,
}

impl WideNumbers {
    /// Replaces each wide number in `text` with a 0 and spaces, so that nothing else moves.
    pub fn take_from(text: &mut String) -> Self {
        let (mut waiting, mut at, mut count) = (VecDeque::new(), 0, 0);
        let (mut in_string, mut is_escaped) = (false, false);
        while let Some(&byte) = text.as_bytes().get(at) {
            if in_string || !matches!(byte, b'-' | b'0'..=b'9') {
                in_string ^= byte == b'"' && !is_escaped;
                is_escaped = byte == b'\\' && !is_escaped;
                at += 1;
                continue;
            }
            let is_part = |byte: &u8| byte.is_ascii_digit() || b"+-.eE".contains(byte);
            let length = text[at..].bytes().take_while(is_part).count();
            let wide = match text[at..at + length].parse() {
                _ if is_past_64_bits(&text[at..at + length]) => &text[at..at + length],
                Ok(f64::INFINITY) => "Infinity",
                Ok(f64::NEG_INFINITY) => "-Infinity",
                _ => "",
            };
            if !wide.is_empty() {
                waiting.push_back((count, wide.to_owned()));
                text.replace_range(at..at + length, &("0".to_owned() + &" ".repeat(length - 1)));
            }
            (at, count) = (at + length, count + 1);
        }
        Self {
            waiting,
            numbers_passed: 0,
        }
    }

    /// Puts the numbers of `tree` back. The trees must come in the order of the text.
    pub fn put_back(&mut self, tree: &mut Tree) {
        match tree {
            _ if self.waiting.is_empty() => {}
            Tree::Scalar(Value::Number(_)) => {
                if self.waiting[0].0 == self.numbers_passed
                    && let Some((_, number)) = self.waiting.pop_front()
                {
                    *tree = Tree::Wide(number);
                }
                self.numbers_passed += 1;
            }
            Tree::Array(items) => items.iter_mut().for_each(|it| self.put_back(it)),
            Tree::Object(entries) => entries.iter_mut().for_each(|(_, it)| self.put_back(it)),
            Tree::Scalar(_) | Tree::Wide(_) => {}
        }
    }
}
