//! How fast a game ticks.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::Error;

const NANOS: u128 = 1_000_000_000;

/// Ticks per second, as an exact ratio in lowest terms.
///
/// ```
/// use replay_format::TickRate;
///
/// let ntsc = TickRate::new(60_000, 1001)?;
/// assert_eq!(ntsc.to_string(), "60000/1001");
/// assert_eq!(ntsc.time_of(60_000).as_secs(), 1001);
/// assert_eq!("60".parse::<TickRate>()?, TickRate::HZ_60);
/// # Ok::<(), replay_format::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TickRate {
    ticks: u32,
    seconds: u32,
}

impl TickRate {
    /// 60 ticks per second.
    pub const HZ_60: Self = Self {
        ticks: 60,
        seconds: 1,
    };

    /// `ticks` ticks in every `seconds` seconds.
    ///
    /// # Errors
    ///
    /// If either is 0.
    pub fn new(ticks: u32, seconds: u32) -> Result<Self, Error> {
        if ticks == 0 || seconds == 0 {
            let problem = format_args!("{ticks}/{seconds} is no tick rate");
            return Err(Error::invalid(problem, "both must be above 0"));
        }
        let (mut common, mut rest) = (ticks, seconds);
        while rest != 0 {
            (common, rest) = (rest, common % rest);
        }
        Ok(Self {
            ticks: ticks / common,
            seconds: seconds / common,
        })
    }

    /// The numerator.
    #[must_use]
    pub const fn ticks(self) -> u32 {
        self.ticks
    }

    /// The denominator.
    #[must_use]
    pub const fn seconds(self) -> u32 {
        self.seconds
    }

    /// The length of one tick, for an engine's fixed time step.
    ///
    /// It is rounded to the nearest nanosecond, and to the even one on a tie, which is how
    /// [`Duration::from_secs_f64`] rounds. So a rate of 2 GHz or more has a step of zero.
    ///
    /// ```
    /// # use std::time::Duration;
    /// let step = replay_format::TickRate::HZ_60.step();
    /// assert_eq!(step, Duration::from_nanos(16_666_667));
    /// assert_eq!(step, Duration::from_secs_f64(1.0 / 60.0));
    /// ```
    #[must_use]
    pub const fn step(self) -> Duration {
        let (nanos, ticks) = (self.seconds as u64 * NANOS as u64, self.ticks as u64);
        let (whole, twice_rest) = (nanos / ticks, 2 * (nanos % ticks));
        let rounds_up = twice_rest > ticks || (twice_rest == ticks && whole % 2 == 1);
        Duration::from_nanos(whole + rounds_up as u64)
    }

    /// How long `ticks` ticks take, rounded down to a nanosecond. For an engine's time step, use
    /// [`step`](Self::step): `time_of(1)` can be a nanosecond shorter, which is enough to desync.
    #[must_use]
    pub fn time_of(self, ticks: u64) -> Duration {
        let nanos = u128::from(ticks) * u128::from(self.seconds) * NANOS / u128::from(self.ticks);
        match u64::try_from(nanos / NANOS) {
            Ok(seconds) => Duration::new(seconds, (nanos % NANOS) as u32),
            Err(_) => Duration::MAX,
        }
    }
}

/// As `60` or `60000/1001`.
impl fmt::Display for TickRate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seconds {
            1 => write!(f, "{}", self.ticks),
            seconds => write!(f, "{}/{seconds}", self.ticks),
        }
    }
}

impl FromStr for TickRate {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (ticks, seconds) = text.split_once('/').unwrap_or((text, "1"));
        match (ticks.trim().parse(), seconds.trim().parse()) {
            (Ok(ticks), Ok(seconds)) => Self::new(ticks, seconds),
            _ => Err(Error::invalid(
                format_args!("{text:?} is no tick rate"),
                "write it like 60, or 60000/1001 for 59.94",
            )),
        }
    }
}
