//! What a file needs for replays, beside the types and the runtime.

mod plans;
mod put;
mod rows;
mod take;

use codec_schema::SchemaFile;

use super::{CSharp, File, source};
use crate::schema::Schema;
use crate::{Error, Source};

/// What a file with replays also declares, after the root's name.
const SUFFIXES: [&str; 17] = [
    "Replay",
    "ReplayAxisCarry",
    "ReplayClipRecorder",
    "ReplayErrorKind",
    "ReplayException",
    "ReplayInfo",
    "ReplayKeyState",
    "ReplayLimit",
    "ReplayLimits",
    "ReplayPlayer",
    "ReplayPressLatch",
    "ReplayRate",
    "ReplayRecorder",
    "ReplayRepaired",
    "ReplayResume",
    "ReplayRows",
    "ReplayTypes",
];

/// The schema files of a game's replays, for
/// [`CSharp::generate_with_replays`](crate::CSharp::generate_with_replays).
#[derive(Clone, Copy, Debug)]
pub struct ReplaySchemas<'a> {
    frame: &'a SchemaFile,
    header: Option<&'a SchemaFile>,
    summary: Option<&'a SchemaFile>,
}

impl<'a> ReplaySchemas<'a> {
    /// Replays with one `frame` for each tick, `()` as their header, and no summary.
    #[must_use]
    pub fn new(frame: &'a SchemaFile) -> Self {
        Self {
            frame,
            header: None,
            summary: None,
        }
    }

    /// Gives each replay a `header`, which sets the game up.
    #[must_use]
    pub fn with_header(mut self, header: &'a SchemaFile) -> Self {
        self.header = Some(header);
        self
    }

    /// Lets a replay end with a `summary`, such as a score.
    #[must_use]
    pub fn with_summary(mut self, summary: &'a SchemaFile) -> Self {
        self.summary = Some(summary);
        self
    }

    /// Each file with its role, which is also the name of a root that has none.
    pub(super) fn roles(self) -> Vec<(&'static str, &'a SchemaFile)> {
        let roles = [
            (FRAME, Some(self.frame)),
            (HEADER, self.header),
            (SUMMARY, self.summary),
        ];
        let given = |(role, file): (_, Option<_>)| Some((role, file?));
        roles.into_iter().filter_map(given).collect()
    }
}

impl CSharp {
    /// [`generate`](Self::generate), and also the types of `replays` with a recorder and a player,
    /// which for a root type `Hero` are `HeroReplayRecorder` and `HeroReplayPlayer`.
    ///
    /// A type that several of the files define alike becomes one class, so a replay's header can be
    /// or hold the root of `schema`. A game without share codes gives the frame's file as `schema`.
    ///
    /// ```
    /// use codec_gen::{CSharp, ReplaySchemas};
    /// use codec_schema::SchemaFile;
    ///
    /// #[derive(codec_core::BitPack)]
    /// struct Pad {
    ///     jump: bool,
    /// }
    ///
    /// let (frame, seed) = (SchemaFile::of::<Pad>()?, SchemaFile::of::<u32>()?);
    /// let replays = ReplaySchemas::new(&frame).with_header(&seed);
    /// let source = CSharp::new().generate_with_replays(&frame, replays)?;
    /// assert!(source.text().contains("class PadReplayRecorder"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`generate`](Self::generate), for any of the files.
    pub fn generate_with_replays(
        &self,
        schema: &SchemaFile,
        replays: ReplaySchemas<'_>,
    ) -> Result<Source, Error> {
        let schema = Schema::with_others(schema, &replays.roles())?;
        source(&schema, self.namespace.as_deref(), Some(replays))
    }
}

pub(super) const FRAME: &str = "Frame";
pub(super) const HEADER: &str = "Header";
pub(super) const SUMMARY: &str = "Summary";

/// The suffixes of the replay classes that the file for `schema` has.
pub(super) fn suffixes(schema: &Schema) -> &'static [&'static str] {
    schema.other_root(FRAME).map_or(&[], |_| &SUFFIXES)
}

impl File<'_> {
    /// The classes that tie the replay runtime to the types.
    pub(super) fn replay_classes(&self, replays: ReplaySchemas<'_>) -> Result<String, Error> {
        Ok(format!(
            "{}\n{}\n",
            self.replay_types(replays)?,
            self.replay_rows()
        ))
    }

    pub(super) fn clash_notes(&self) -> impl Iterator<Item = String> {
        self.schema.clashes.iter().map(|name| {
            format!(
                "the schema files define `{name}` in different ways, so it becomes several types; \
                 if it is one type, bring every file up to date"
            )
        })
    }

    /// A frame is often called `Input`, and it is the root in a game without share codes.
    pub(super) fn hidden_input_note(&self, namespace: Option<&str>) -> Option<String> {
        let is_hidden = self.type_in_role(FRAME) == Some("Input") && namespace.is_none();
        is_hidden.then(|| {
            "the class `Input` hides Unity's and Godot's from your scripts; rename the frame's \
             type, or give the file a namespace"
                .to_owned()
        })
    }

    /// The C# type that has `role` in the file's replays.
    pub(super) fn type_in_role(&self, role: &str) -> Option<&str> {
        self.schema.other_root(role).map(|name| self.name(name))
    }
}
