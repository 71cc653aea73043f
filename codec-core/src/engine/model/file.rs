//! Adding a section to a model file.

use std::io::{self, Write};
use std::path::Path;
use std::{format, fs};

use super::{Model, sections};

const PREAMBLE: &str = "# A BitPack model. Saved codes depend on every number: never edit a section that has shipped.\n";

impl Model {
    /// Adds this section to the file at `path`, which is created if need be. Returns `false`, and
    /// changes nothing, if the file has a section for this version already. Such a file may be
    /// read-only.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or written, or is not a model file. It is then left as it was.
    pub fn add_to_file(&self, path: impl AsRef<Path>) -> io::Result<bool> {
        let path = path.as_ref();
        self.append_to(path).map_err(|error| {
            let message = format!("cannot add a model to {}: {error}", path.display());
            io::Error::new(error.kind(), message)
        })
    }

    fn append_to(&self, path: &Path) -> io::Result<bool> {
        // A file that has the section need not be writable. Perforce, for one, keeps it read-only.
        if let Ok(mut file) = fs::File::open(path) {
            file.lock_shared()?;
            if self.is_in(&io::read_to_string(&mut file)?)? {
                return Ok(false);
            }
        }
        // Not `append`, since Windows refuses to shorten a file through such a handle.
        let mut file = fs::File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)?;
        // Tests that add to one file run side by side, so another may have been first.
        file.lock()?;
        let text = io::read_to_string(&mut file)?;
        if self.is_in(&text)? {
            return Ok(false);
        }
        let lead = match text.chars().last() {
            None => PREAMBLE,
            Some('\n') => "",
            Some(_) => "\n",
        };
        let written = file.write_all(format!("{lead}\n{self}").as_bytes());
        // Half a section would stay for good, as a section is never replaced.
        written.or_else(|error| file.set_len(text.len() as u64).and(Err(error)))?;
        Ok(true)
    }

    /// Whether the model file `text` has a section for this version.
    fn is_in(&self, text: &str) -> io::Result<bool> {
        match sections::find(text, self.version) {
            Ok(section) => Ok(section.is_some()),
            Err(problem) => Err(io::Error::new(io::ErrorKind::InvalidData, problem)),
        }
    }
}
