use codec_core::BitPack;

#[derive(BitPack)]
struct Kart {
    body: u8,
    #[bitpack(was(name = "body"))]
    shell: u8,
}

fn main() {}
