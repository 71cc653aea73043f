use codec_core::BitPack;

#[derive(BitPack)]
struct Node {
    #[bitpack(max_len = 2)]
    children: Vec<Node>,
    next: Option<Box<Self>>,
}

fn main() {}
