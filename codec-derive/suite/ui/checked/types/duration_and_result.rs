use codec_core::BitPack;

#[derive(BitPack)]
struct Race {
    #[range(0..=60)]
    lap: std::time::Duration,
    outcome: Result<u8, String>,
}

fn main() {}
