//! Opening a replay that is still being written.

use std::fmt;
use std::io::Read;

use codec_core::BitPack;

use crate::container::block::Kind;
use crate::container::head::Head;
use crate::container::{self, Arrival, Blocks, Body};
use crate::{Error, ErrorKind, Limits, Player};

/// Waits for the start of a replay that is still being written, and then gives a [`Player`] that
/// follows it.
///
/// Such a player returns `None` whenever it has played all that has arrived, and goes on when there
/// is more. [`Player::is_waiting`] tells that from the end of the replay.
///
/// ```
/// use replay_format::{Limits, Live, Recorder, TickRate};
/// use std::fs::File;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("live.replay");
/// let mut recorder = Recorder::new(File::create(&path)?, &(), TickRate::HZ_60)?;
/// let mut live = Live::file(File::open(&path)?, Limits::default());
/// assert!(live.player::<(), u8>()?.is_none());
///
/// recorder.record(&7_u8)?;
/// recorder.flush()?;
/// let mut player = live.player::<(), u8>()?.expect("a block has arrived");
/// assert_eq!((player.next(), player.next()), (Some(Ok(7)), None));
/// assert!(player.is_waiting());
///
/// recorder.finish()?;
/// assert_eq!((player.next(), player.is_waiting()), (None, false));
/// # Ok::<(), replay_format::Error>(())
/// ```
pub struct Live<R> {
    /// `None` once a player has taken the reader.
    blocks: Option<Blocks<R>>,
    /// The head, or what is wrong with it, once it has been read.
    opened: Option<Result<(Head, Body), Error>>,
}

impl<R: Read> Live<R> {
    /// Follows a file that grows: its end only means that there is no more yet. So a player waits
    /// for ever if the recorder has crashed, and the game decides when to give up.
    pub fn file(reader: R, limits: Limits) -> Self {
        Self::new(reader, limits, Arrival::GrowingFile)
    }

    /// Follows a socket or a pipe: `WouldBlock` and `TimedOut` mean that there is no more yet. If
    /// the stream ends before the replay does, the player gives [`ErrorKind::Unfinished`].
    pub fn stream(reader: R, limits: Limits) -> Self {
        Self::new(reader, limits, Arrival::Stream)
    }

    fn new(reader: R, limits: Limits, arrival: Arrival) -> Self {
        Self {
            blocks: Some(Blocks::new(reader, limits, arrival)),
            opened: None,
        }
    }

    /// Reads what has arrived. Returns `None` until that includes the header, and shows whether the
    /// replay has a start state. So [`Player::start`] never has to wait.
    ///
    /// # Errors
    ///
    /// As [`Player::new`], and if it has given its player already. An error uses up nothing, so
    /// after [`ErrorKind::WrongType`] other types can be tried.
    pub fn player<H: BitPack, F: BitPack>(&mut self) -> Result<Option<Player<R, H, F>>, Error> {
        let Some(mut blocks) = self.blocks.take() else {
            let problem = "this `Live` has given its player already";
            return Err(Error::invalid(problem, "go on with that player"));
        };
        match self.read_start(&mut blocks) {
            Ok((head, body)) => match Player::<R, H, F>::fit(&mut blocks, &head, &body) {
                Ok(typed) => Player::opened(blocks, head, body, typed).map(Some),
                Err(error) => {
                    (self.blocks, self.opened) = (Some(blocks), Some(Ok((head, body))));
                    Err(error)
                }
            },
            Err(error) => {
                let is_waiting = blocks.means_waiting(&error);
                // A failed read can be tried again, but a faulty head cannot be read twice.
                if blocks.at.position > 0 && !matches!(error.kind(), ErrorKind::Io(_)) {
                    self.opened = Some(Err(error.clone()));
                }
                self.blocks = Some(blocks);
                if is_waiting { Ok(None) } else { Err(error) }
            }
        }
    }

    fn read_start(&mut self, blocks: &mut Blocks<R>) -> Result<(Head, Body), Error> {
        let (head, body) = match self.opened.take() {
            Some(opened) => opened?,
            None => container::read_head(blocks)?,
        };
        if let Body::Blocks = body {
            let gathered = blocks.heading().and_then(|heading| match heading.kind {
                Kind::START => blocks.gather(&heading),
                _ => Ok(()),
            });
            // Any other failure is the player's to report, as it is for a file that is whole.
            if let Err(error) = gathered
                && blocks.means_waiting(&error)
            {
                self.opened = Some(Ok((head, body)));
                return Err(error);
            }
        }
        Ok((head, body))
    }
}

impl<R> fmt::Debug for Live<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Live").finish_non_exhaustive()
    }
}
