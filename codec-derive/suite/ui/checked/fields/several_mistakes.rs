use codec_core::BitPack;

#[derive(BitPack)]
#[bitpack(kind = 99)]
struct Kart {
    #[bits(9)]
    body: u8,
    #[bitpack(max_lne = 12)]
    driver: String,
    engine: Engine,
    #[quantize(0.0..1.0)]
    wear: u8,
    parts: Vec<usize>,
}

struct Engine;

#[derive(BitPack)]
struct Garage([Kart; 2]);

fn save(garage: &Garage) -> Vec<u8> {
    garage.to_bytes().unwrap()
}

fn main() {}
