use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(model = kart)]
struct Kart {
    #[bitpack(name = Body)]
    body: u8,
}

fn main() {}
