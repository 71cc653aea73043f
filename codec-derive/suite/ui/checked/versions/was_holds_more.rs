use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(version = 3)]
struct Kart {
    #[range(0..=5)]
    #[bitpack(was(version = 1, range = 0..=9))]
    narrowed: u8,
    #[range(1..9)]
    #[bitpack(was(version = 1, range = 0..8))]
    shifted: Option<u8>,
    #[bitpack(was(version = 1, bits = 4), was(version = 2, bits = 3))]
    fewer_bits_between: i8,
    #[bitpack(max_len = [4, 8], was(version = 2, max_len = [2, 12]))]
    shorter_inside: Vec<String>,
    #[quantize(0.0..1.0)]
    #[bitpack(was(version = 2, quantize = 0.0..2.0))]
    narrower: f32,
    // These two lose no value.
    #[bits(4)]
    #[quantize(0.0..1.0)]
    #[bitpack(was(version = 2, bits = 10))]
    coarser: f32,
    #[range(1..=20)]
    #[bitpack(was(version = 2, bits = 4))]
    never_zero: core::num::NonZeroU8,
}

fn main() {}
