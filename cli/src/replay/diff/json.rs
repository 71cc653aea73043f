//! Where two JSON values differ.

use serde_json::Value;

use crate::replay::rereadable::Rereadable;
use crate::text::shortened;

/// A line for each place at which two values of one type differ. Each starts with a line break.
pub fn differences((a, in_a): (&str, &Rereadable), (b, in_b): (&str, &Rereadable)) -> String {
    let mut lines = String::new();
    if a != b {
        let [a, b] = [a, b].map(|json| json.parse().unwrap_or_default());
        compare("", &a, &b, &mut |path, a, b| {
            let path = shortened(if path.is_empty() { "value" } else { path }, 60);
            let [a, b] = [a, b].map(|value| shortened(&value.to_string(), 60));
            lines += &format!("\n  {path}: {a} in {in_a}, {b} in {in_b}");
        });
    }
    lines
}

fn compare(path: &str, a: &Value, b: &Value, report: &mut dyn FnMut(&str, &Value, &Value)) {
    match (a, b) {
        (Value::Object(a), Value::Object(b)) if a.keys().eq(b.keys()) => {
            for ((key, a), b) in a.iter().zip(b.values()) {
                let dot = if path.is_empty() { "" } else { "." };
                compare(&format!("{path}{dot}{key}"), a, b, report);
            }
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            for (at, (a, b)) in a.iter().zip(b).enumerate() {
                compare(&format!("{path}[{at}]"), a, b, report);
            }
        }
        // As texts, since 0 and -0 are equal numbers but different inputs.
        _ if *a.to_string() != *b.to_string() => report(path, a, b),
        _ => {}
    }
}
