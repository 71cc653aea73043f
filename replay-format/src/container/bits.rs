//! Small fields, least significant bit first. Speed does not matter for the few that there are.

#[derive(Default)]
pub(crate) struct BitWriter {
    bytes: Vec<u8>,
    bits: usize,
}

impl BitWriter {
    pub(crate) fn put(&mut self, value: impl Into<u128>, bits: u32) {
        let value = value.into();
        for place in 0..bits {
            if self.bits.is_multiple_of(8) {
                self.bytes.push(0);
            }
            self.bytes[self.bits / 8] |= ((value >> place) as u8 & 1) << (self.bits % 8);
            self.bits += 1;
        }
    }

    /// Seven bits at a time, each followed by whether more come.
    pub(crate) fn number(&mut self, value: impl Into<u128>) {
        let mut value = value.into();
        loop {
            self.put(value, 7);
            value >>= 7;
            self.put(value > 0, 1);
            if value == 0 {
                return;
            }
        }
    }

    /// A length, then the bytes.
    pub(crate) fn counted(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u64);
        bytes.iter().for_each(|&byte| self.put(byte, 8));
    }

    pub(crate) fn finish(self) -> Vec<u8> {
        self.bytes
    }
}

/// Every read gives `None` if the bits end or make no sense.
pub(crate) struct BitReader<'a> {
    bytes: &'a [u8],
    bits: usize,
}

impl<'a> BitReader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, bits: 0 }
    }

    pub(crate) fn take(&mut self, bits: u32) -> Option<u128> {
        (0..bits).try_fold(0, |value, place| {
            let bit = self.bytes.get(self.bits / 8)? >> (self.bits % 8) & 1;
            self.bits += 1;
            Some(value | u128::from(bit) << place)
        })
    }

    pub(crate) fn byte(&mut self) -> Option<u8> {
        self.take(8).map(|byte| byte as u8)
    }

    /// A number of `BitWriter::number`, which must be in its shortest form.
    pub(crate) fn number<T: TryFrom<u128>>(&mut self) -> Option<T> {
        let mut value = 0;
        for shift in (0..u128::BITS).step_by(7) {
            let (part, more) = (self.take(7)?, self.take(1)? == 1);
            value |= Some(part << shift).filter(|shifted| shifted >> shift == part)?;
            if !more {
                return T::try_from(value).ok().filter(|_| part > 0 || shift == 0);
            }
        }
        None
    }

    pub(crate) fn counted(&mut self) -> Option<Vec<u8>> {
        (0..self.number::<usize>()?).map(|_| self.byte()).collect()
    }

    /// The bytes that have not been touched.
    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.bytes[self.bits.div_ceil(8)..]
    }

    /// Whether only zero padding is left.
    pub(crate) fn is_done(&mut self) -> bool {
        self.rest().is_empty() && self.take((self.bits.wrapping_neg() % 8) as u32) == Some(0)
    }
}
