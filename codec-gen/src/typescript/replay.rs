//! What a module needs for replays, beside the types and the runtime.

use super::module::Module;
use super::types::Flow;
use crate::replays::{FRAME, HEADER, SUMMARY};

/// The names that [`Module::replay_functions`] declares.
pub(super) const NAMES: [&str; 5] = [
    "ReplayPlayer",
    "ReplayRecorder",
    "frameAsPlayed",
    "playReplay",
    "recordReplay",
];

/// The constant that ties the runtime to the types.
pub(super) const TYPES: &str = "REPLAY_TYPES";

impl Module<'_> {
    /// The typed ways into the replay runtime, or nothing if the module has no replays.
    pub(super) fn replay_functions(&self) -> String {
        if self.schema.other_root(FRAME).is_none() {
            return String::new();
        }
        let names = |role, absent| {
            let root = self.schema.other_root(role);
            [Flow::In, Flow::Out]
                .map(|flow| root.map_or(absent, |it| self.type_name(&it.name, flow)))
        };
        let [given_frame, frame] = names(FRAME, "never");
        let [given_header, header] = names(HEADER, "unknown");
        let [given_summary, summary] = names(SUMMARY, "never");
        let (parameter, argument) = match self.schema.other_root(HEADER) {
            Some(_) => (format!("header: {given_header}, "), "header"),
            None => (String::new(), "null"),
        };
        format!(
            "export type ReplayRecorder = FrameRecorder<{given_frame}, {frame}, {header}, {given_summary}>;\n\
             export type ReplayPlayer = FramePlayer<{frame}, {header}, {summary}>;\n\n\
             /** Starts a replay. Every failure of it is a `ReplayError`. */\n\
             export function recordReplay({parameter}options?: RecordOptions): ReplayRecorder {{\n  \
             return new FrameRecorder({TYPES}, {argument}, options);\n}}\n\n\
             /** Opens a replay, and checks that it holds these types. Give `UPLOAD_LIMITS` for one that somebody else made. */\n\
             export function playReplay(replay: Uint8Array, limits?: ReplayLimits): ReplayPlayer {{\n  \
             return new FramePlayer({TYPES}, replay, limits);\n}}\n\n\
             /** `frame` as a replay would play it, after quantizing and clamping. */\n\
             export function frameAsPlayed(frame: {given_frame}): {frame} {{\n  \
             return valueAsPlayed({TYPES}.frame, frame) as {frame};\n}}\n\n"
        )
    }

    /// The layout of the type in each role, or nothing if the module has no replays.
    pub(super) fn replay_table(&self) -> String {
        let entry = |role| {
            let root = self.schema.other_root(role)?;
            let (layout, kind) = (&self.names(&root.name).table, root.kind);
            Some(format!("{{ layout: {layout}, kind: {kind} }}"))
        };
        let Some(frame) = entry(FRAME) else {
            return String::new();
        };
        let nothing = r#"{ layout: { type: "tuple", items: [] }, kind: 0 }"#;
        let header = entry(HEADER).unwrap_or_else(|| nothing.to_owned());
        let summary = entry(SUMMARY).unwrap_or_else(|| "undefined".to_owned());
        format!(
            "\nconst {TYPES}: ReplayTypes = {{\n  frame: {frame},\n  header: {header},\n  summary: {summary},\n}};\n"
        )
    }
}
