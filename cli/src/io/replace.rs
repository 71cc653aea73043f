//! Putting a file in place in one step.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// The regular file to make or replace, behind any link. A device or a pipe is none.
pub fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(data) if data.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(data) if !data.is_file() => Ok(None),
        Ok(data) if data.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(_) => fs::canonicalize(path).map(Some),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            fs::metadata(folder(path))?;
            Ok(Some(path.to_owned()))
        }
        Err(error) => Err(error),
    }
}

pub fn folder(path: &Path) -> &Path {
    let parent = path.parent().filter(|path| !path.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

pub fn replace(path: &Path, mut contents: File) -> io::Result<()> {
    // Opened as any new file is, since a temporary one is private to its owner.
    let create = |path: &Path| File::create_new(path);
    let mut new = tempfile::Builder::new().make_in(folder(path), create)?;
    if let Ok(old) = fs::metadata(path) {
        new.as_file().set_permissions(old.permissions())?;
    }
    io::copy(&mut contents, new.as_file_mut())?;
    new.as_file().sync_all()?;
    new.persist(path)?;
    Ok(())
}
