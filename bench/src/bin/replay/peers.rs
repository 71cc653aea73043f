//! General compressors, each at a high setting and with as little framing as it allows.

use std::io::Read;

use liblzma::bufread::{XzDecoder, XzEncoder};
use liblzma::stream::{Filters, LzmaOptions, PRESET_EXTREME, Stream};

pub struct Peer {
    pub name: &'static str,
    pub compress: fn(&[u8]) -> Vec<u8>,
    pub decompress: fn(&[u8]) -> Vec<u8>,
}

/// zstd is the quicker to decompress, and xz gives the fewer bytes.
pub const PEERS: [Peer; 2] = [ZSTD, XZ];

const ZSTD: Peer = Peer {
    name: "zstd 19",
    compress: |bytes| zstd::bulk::compress(bytes, 19).unwrap(),
    decompress: |bytes| zstd::decode_all(bytes).unwrap(),
};

pub const XZ: Peer = Peer {
    name: "xz 6e",
    compress: |bytes| {
        read_all(XzEncoder::new_stream(
            bytes,
            Stream::new_raw_encoder(&lzma2()).unwrap(),
        ))
    },
    decompress: |bytes| {
        read_all(XzDecoder::new_stream(
            bytes,
            Stream::new_raw_decoder(&lzma2()).unwrap(),
        ))
    },
};

fn lzma2() -> Filters {
    let mut filters = Filters::new();
    filters.lzma2(&LzmaOptions::new_preset(6 | PRESET_EXTREME).unwrap());
    filters
}

fn read_all(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}
