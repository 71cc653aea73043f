use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(version = 3, previous = OldKart)]
struct Kart(u8);

#[derive(BitPack)]
struct OldKart(#[bitpack(since = 2)] u8);

impl From<OldKart> for Kart {
    fn from(old: OldKart) -> Self {
        Self(old.0)
    }
}

fn main() {}
