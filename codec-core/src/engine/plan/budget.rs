//! A bound on the layouts and plans that a schema file may ask for.

/// About the bytes that one part of a layout or plan takes, besides its name.
const PART_BYTES: usize = 256;

/// How many more parts may be built. A short schema file can describe billions, because a type can
/// hold another twice, and each nested version has a layout of its own.
#[derive(Debug)]
pub struct Budget {
    /// In bytes, and 0 once something did not fit.
    left: usize,
}

/// A [`Budget`] ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

impl Budget {
    /// Room for `parts` parts, or fewer where their names are long.
    pub const fn of_parts(parts: usize) -> Self {
        Self {
            left: parts.saturating_mul(PART_BYTES),
        }
    }

    /// How many more parts there is room for.
    pub const fn parts_left(&self) -> usize {
        self.left / PART_BYTES
    }

    /// Counts one part with its `name`. Once this has failed, it always fails.
    pub const fn spend(&mut self, name: &str) -> Result<(), TooLarge> {
        self.left = self.left.saturating_sub(PART_BYTES + name.len());
        if self.left == 0 {
            Err(TooLarge)
        } else {
            Ok(())
        }
    }
}
