//! The C# runtime as it stands in its files.

use std::fs;
use std::path::Path;

/// Copies the runtime for codes and the one for rows into `folder`.
pub fn copy_into(folder: &Path) {
    let runtime = crate::repository().join("codec-gen/runtime/csharp");
    for (source, prefix) in [(runtime.join("Replay"), "Replay."), (runtime, "")] {
        let paths = fs::read_dir(source).unwrap().map(|it| it.unwrap().path());
        for path in paths.filter(|path| path.is_file()) {
            let name = format!("{prefix}{}", path.file_name().unwrap().display());
            fs::copy(&path, folder.join(name)).unwrap();
        }
    }
}
