//! Where a recording goes.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::message::{Error, Result};

pub(crate) type Writer = Box<dyn Write + Send + Sync>;

pub(crate) enum Sink {
    File(PathBuf),
    Writer(Writer),
}

impl Sink {
    pub(crate) fn open(self) -> Result<Writer> {
        match self {
            Self::Writer(writer) => Ok(writer),
            Self::File(path) => match create(&path) {
                Ok(file) => Ok(Box::new(file)),
                Err(error) => Err(Error::of_file(&path, &error)),
            },
        }
    }
}

/// An empty file or a pipe is written in place, since a viewer may already follow it.
fn create(path: &Path) -> io::Result<File> {
    if fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0) {
        // A link keeps pointing at the newest run.
        set_aside(&fs::canonicalize(path)?)?;
    }
    File::create(path)
}

/// Renames `run.replay` to the first free name of `run.1.replay`, `run.2.replay` and so on.
fn set_aside(path: &Path) -> io::Result<()> {
    let mut number: u64 = 1;
    let kept = loop {
        let kept = numbered(path, number);
        // Renaming would replace a file, so the name is claimed first.
        match File::create_new(&kept) {
            Ok(_) => break kept,
            Err(_) if kept.symlink_metadata().is_ok() => number += 1,
            Err(error) => return Err(error),
        }
    };
    fs::rename(path, &kept).inspect_err(|_| drop(fs::remove_file(&kept)))?;
    log::info!("the earlier {} is now {}", path.display(), kept.display());
    Ok(())
}

fn numbered(path: &Path, number: u64) -> PathBuf {
    let mut ending = OsString::from(number.to_string());
    if let Some(extension) = path.extension() {
        ending.push(".");
        ending.push(extension);
    }
    path.with_extension(ending)
}
