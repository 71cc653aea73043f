use codec_core::BitPack;

fn main() {
    let _ = vec![1_u8].to_bytes();
}
