use codec_core::BitPack;

#[derive(BitPack)]
struct Node {
    #[bitpack(max_len = 2)]
    children: Vec<Node>,
    next: Option<Box<Self>>,
}

#[derive(BitPack)]
enum Tree<T> {
    Leaf(T),
    Fork(#[bitpack(max_len = 2)] std::rc::Rc<[Tree<T>]>),
}

fn main() {}
