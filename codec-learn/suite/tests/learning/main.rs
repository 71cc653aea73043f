//! What the learner promises. It may improve in any release, so no test knows its exact output.

mod ids;
mod launch;
mod levels;
mod search;
mod settings;
mod support;
mod text;
