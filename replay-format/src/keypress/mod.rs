//! Keypress text and keypress CSV, two older and readable ways to store [`SixKeys`](crate::SixKeys).
//!
//! They hold six keys and nothing else: no axes, tick rate, header or checksum. Keypress text also
//! ends at its last key, so it leaves out the [idle ticks](Writer::unwritten_ticks) after that.
//! Both count ticks from 1, where a replay counts from 0.
//!
//! ```
//! use replay_format::keypress::{Format, Reader, Writer};
//! use replay_format::{Limits, SixKeys};
//!
//! let reader = Reader::new("2@3A".as_bytes(), Format::TEXT, Limits::default());
//! let frames = reader.collect::<Result<Vec<SixKeys>, _>>()?;
//! assert!(frames[0] == SixKeys::default() && frames[1].up && frames[2].down);
//!
//! let mut writer = Writer::new(Vec::new(), Format::CSV);
//! for keys in frames {
//!     writer.write(keys)?;
//! }
//! assert_eq!(writer.finish()?, b",,1,1,0,0,0,0,0,0,,2,2,1,0,0,0,0,0,,3,3,-1,1,0,0,0,0");
//! # Ok::<(), replay_format::Error>(())
//! ```

mod csv;
mod format;
mod reader;
mod scanner;
mod text;
mod writer;

pub use format::Format;
pub use reader::Reader;
pub use writer::Writer;
