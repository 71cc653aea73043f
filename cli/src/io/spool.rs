//! Input that can be read again from its start.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

/// A file, or a pipe that is copied to a file with no name as far as it has been read. Endless input
/// of the wrong kind is therefore refused at its first fault, and does not fill the disk.
pub struct Spool {
    file: File,
    /// What is yet to be added to the end of `file`.
    rest: RefCell<Option<Box<dyn Read>>>,
}

impl Spool {
    pub fn of_file(file: File) -> Self {
        Self {
            file,
            rest: RefCell::new(None),
        }
    }

    pub fn of_pipe(pipe: Box<dyn Read>) -> io::Result<Self> {
        Ok(Self {
            file: tempfile::tempfile()?,
            rest: RefCell::new(Some(pipe)),
        })
    }

    /// The size of the whole input, once that is known.
    pub fn length(&self) -> Option<u64> {
        let data = self.file.metadata().ok()?;
        self.rest.borrow().is_none().then_some(data.len())
    }

    pub fn restart(&self) -> io::Result<()> {
        (&self.file).rewind()
    }
}

impl Read for &Spool {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (mut file, mut rest) = (&self.file, self.rest.borrow_mut());
        match (file.read(buffer)?, rest.as_mut()) {
            (0, Some(pipe)) if !buffer.is_empty() => {
                let length = pipe.read(buffer)?;
                file.write_all(&buffer[..length])?;
                rest.take_if(|_| length == 0);
                Ok(length)
            }
            (length, _) => Ok(length),
        }
    }
}

impl Seek for &Spool {
    /// Takes in the rest of a pipe first, as the new position may lie in it.
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let mut file = &self.file;
        if self.length().is_none() {
            let position = file.stream_position()?;
            io::copy(self, &mut io::sink())?;
            file.seek(SeekFrom::Start(position))?;
        }
        file.seek(to)
    }
}
