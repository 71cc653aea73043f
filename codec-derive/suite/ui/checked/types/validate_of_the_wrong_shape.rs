use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(validate = Self::is_legal)]
struct Kart(u8);

impl Kart {
    fn is_legal(&self) -> bool {
        self.0 < 9
    }
}

fn main() {}
