//! Output that is written whole or not at all.

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::source::Source;

/// An output argument, where `-` is standard output.
#[derive(Clone)]
pub enum Output {
    Standard,
    File(PathBuf),
}

impl Output {
    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Standard) && io::stdout().is_terminal()
    }

    pub fn refuse_terminal(&self) -> Result<()> {
        ensure!(
            !self.is_terminal(),
            "a replay is not text, so it would garble the terminal; give -o a file"
        );
        Ok(())
    }

    /// Refuses to write over `source`, under whatever name.
    pub fn refuse_same_as(&self, source: &Source) -> Result<()> {
        let file = match self {
            Self::Standard => Handle::stdout().ok(),
            Self::File(path) if path.is_file() => Handle::from_path(path).ok(),
            Self::File(_) => None,
        };
        let is_regular = |file: &Handle| file.as_file().metadata().is_ok_and(|data| data.is_file());
        ensure!(
            !file.is_some_and(|file| is_regular(&file) && source.is_from(&file)),
            "{self} is the input too, and would be lost; give -o another file"
        );
        Ok(())
    }

    /// Gives out what `fill` writes only if it succeeds. Until then that is in a file with no name,
    /// so not even a killed process leaves anything behind.
    pub fn write<T>(&self, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        let cannot_write = || format!("cannot write to {self}");
        let target = self.replaceable().with_context(cannot_write)?;
        let staged = match &target {
            Some(path) => tempfile::tempfile_in(folder(path)),
            None => tempfile::tempfile(),
        };
        let mut staged = staged.with_context(cannot_write)?;
        let filled = watch(&mut staged, fill).with_context(cannot_write)??;
        self.give_out(staged, target.as_deref())
            .or_else(forgive_closed_pipe)
            .with_context(cannot_write)?;
        Ok(filled)
    }

    /// [`write`](Self::write) for work that is known to succeed: standard output gets it as it
    /// comes, however long it is.
    pub fn stream(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let Self::Standard = self else {
            return self.write(fill);
        };
        watch(io::stdout().lock(), fill)
            .or_else(|error| forgive_closed_pipe(error).map(Ok))
            .with_context(|| format!("cannot write to {self}"))?
    }

    /// The regular file to make or replace, behind any link. A device or a pipe is none.
    fn replaceable(&self) -> io::Result<Option<PathBuf>> {
        let Self::File(path) = self else {
            return Ok(None);
        };
        match fs::metadata(path) {
            Ok(data) if data.is_dir() => Err(ErrorKind::IsADirectory.into()),
            Ok(data) if !data.is_file() => Ok(None),
            Ok(data) if data.permissions().readonly() => Err(io::Error::other("it is read-only")),
            Ok(_) => fs::canonicalize(path).map(Some),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                fs::metadata(folder(path))?;
                Ok(Some(path.clone()))
            }
            Err(error) => Err(error),
        }
    }

    fn give_out(&self, mut staged: File, target: Option<&Path>) -> io::Result<()> {
        staged.rewind()?;
        let mut stream: Box<dyn Write> = match (target, self) {
            (Some(path), _) => return replace(path, staged),
            (None, Self::Standard) => Box::new(io::stdout().lock()),
            (None, Self::File(path)) => Box::new(File::options().write(true).open(path)?),
        };
        io::copy(&mut staged, &mut stream)?;
        stream.flush()
    }
}

fn folder(path: &Path) -> &Path {
    let parent = path.parent().filter(|path| !path.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

fn replace(path: &Path, mut contents: File) -> io::Result<()> {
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

/// A reader that has left, as `head` does, is no error.
fn forgive_closed_pipe(error: io::Error) -> io::Result<()> {
    match error.kind() {
        ErrorKind::BrokenPipe => Ok(()),
        _ => Err(error),
    }
}

/// Runs `fill`, and tells a failure of `writer` (the outer error) from any other, however `fill`
/// has wrapped it.
fn watch<T>(
    writer: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> io::Result<Result<T>> {
    let mut buffered = BufWriter::with_capacity(
        64 << 10,
        Watched {
            writer,
            failure: None,
        },
    );
    let filled = fill(&mut buffered).and_then(|filled| Ok(buffered.flush().map(|()| filled)?));
    let (watched, _unwritten) = buffered.into_parts();
    watched.failure.map_or(Ok(filled), Err)
}

struct Watched<W> {
    writer: W,
    failure: Option<io::Error>,
}

impl<W> Watched<W> {
    fn keep(&mut self, error: io::Error) -> io::Error {
        let kind = error.kind();
        if kind != ErrorKind::Interrupted {
            self.failure = Some(error);
        }
        kind.into()
    }
}

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.keep(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.keep(error))
    }
}

impl From<OsString> for Output {
    fn from(argument: OsString) -> Self {
        if argument == "-" {
            Self::Standard
        } else {
            Self::File(argument.into())
        }
    }
}

impl Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Standard => f.write_str("standard output"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}
