//! Telling a failed write from a failure of the work that was writing.

use std::io::{self, BufWriter, ErrorKind, Write};

use anyhow::Result;

/// Runs `fill`, and tells a failure of `writer` (the outer error) from any other, however `fill`
/// has wrapped it.
pub fn watch<T>(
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
