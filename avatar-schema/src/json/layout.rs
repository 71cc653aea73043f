//! The layout of written JSON, made for editing by hand and for line diffs.

use serde_json::json;

use super::Node;

/// One line for each key of the outermost object.
pub(super) fn one_key_a_line(node: &Node) -> String {
    match node {
        Node::Object(entries) => format!("{{\n  {}\n}}", join(entries, ",\n  ")),
        _ => inline(node),
    }
}

fn inline(node: &Node) -> String {
    match node {
        Node::Object(entries) => format!("{{{}}}", join(entries, ", ")),
        _ => json!(node).to_string(),
    }
}

fn join(entries: &[(String, Node)], separator: &str) -> String {
    let entry = |(key, value): &(String, Node)| format!("{}: {}", json!(key), inline(value));
    entries
        .iter()
        .map(entry)
        .collect::<Vec<_>>()
        .join(separator)
}
