use codec_core::BitPack;

#[derive(BitPack)]
struct Track {
    #[bitpack(with = Option<[u8; 4]>)]
    server: Option<core::net::Ipv4Addr>,
}

fn main() {}
