use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(version = 2, previous = OldKart)]
struct Kart(u8);

#[derive(BitPack)]
#[bitpack(version = 2)]
struct OldKart(u8);

impl From<OldKart> for Kart {
    fn from(old: OldKart) -> Self {
        Self(old.0)
    }
}

fn main() {}
