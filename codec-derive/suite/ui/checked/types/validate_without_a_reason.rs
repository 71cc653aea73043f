use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(validate = Self::check)]
struct Kart(u8);

impl Kart {
    fn check(&self) -> Result<(), ()> {
        Ok(())
    }
}

fn main() {}
