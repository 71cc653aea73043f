//! Blocks taken apart and put together by `docs/format-replay.md` alone.

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub kind: u8,
    pub ticks: u64,
    pub payload: Vec<u8>,
    /// All its bytes, as they were in the file.
    pub raw: Vec<u8>,
}

pub const START: &[u8] = b"\x89BPR\x01";

pub fn crc(bytes: &[u8]) -> u32 {
    let bit = |crc: u32, _| crc >> 1 ^ if crc & 1 == 1 { 0xEDB8_8320 } else { 0 };
    !bytes
        .iter()
        .fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), bit))
}

pub fn number(value: u64) -> Vec<u8> {
    match value {
        ..0x80 => vec![value as u8],
        _ => [vec![value as u8 | 0x80], number(value >> 7)].concat(),
    }
}

fn take_number(bytes: &mut &[u8]) -> u64 {
    match *bytes.split_off_first().unwrap() {
        last @ ..0x80 => last.into(),
        byte => u64::from(byte & 0x7F) | take_number(bytes) << 7,
    }
}

pub fn heading(kind: u8, ticks: u64, len: u64) -> Vec<u8> {
    let heading = [vec![kind], number(ticks), number(len)].concat();
    [&heading[..], &[crc(&heading) as u8]].concat()
}

pub fn block(kind: u8, ticks: u64, payload: &[u8]) -> Block {
    Block {
        kind,
        ticks,
        payload: payload.into(),
        raw: Vec::new(),
    }
}

pub fn split(replay: &[u8]) -> Vec<Block> {
    let mut rest = replay.strip_prefix(START).unwrap();
    let mut blocks = Vec::new();
    while let [kind, after @ ..] = rest {
        let mut after = after;
        let (ticks, len) = (take_number(&mut after), take_number(&mut after) as usize);
        let payload = after[1..][..len].to_vec();
        let raw = rest
            .split_off(..rest.len() - after.len() + 1 + len + 4)
            .unwrap()
            .to_vec();
        blocks.push(Block {
            kind: *kind,
            ticks,
            payload,
            raw,
        });
    }
    blocks
}

/// A replay of `blocks`, with checksums that fit.
pub fn join(blocks: &[Block]) -> Vec<u8> {
    let (mut replay, mut checksum, mut tick) = (START.to_vec(), 0_u32, 0_u64);
    for block in blocks {
        let body = [
            heading(block.kind, block.ticks, block.payload.len() as u64),
            block.payload.clone(),
        ]
        .concat();
        checksum = crc(&[&checksum.to_le_bytes()[..], &tick.to_le_bytes(), &body].concat());
        tick += block.ticks;
        replay.extend(body.into_iter().chain(checksum.to_le_bytes()));
    }
    replay
}

/// A replay of `blocks`, with the checksums that they had.
pub fn join_raw(blocks: &[Block]) -> Vec<u8> {
    START
        .iter()
        .chain(blocks.iter().flat_map(|block| &block.raw))
        .copied()
        .collect()
}

/// A replay with valid checksums, whose one block of 4 bytes claims 100 million ticks. Read with
/// zeros past their end, those bytes spell new input for ever.
pub fn busy_for_ever(head: Block) -> Vec<u8> {
    join(&[head, block(3, 100_000_000, &[0x9A, 0x3C, 0x71, 0xE5])])
}
