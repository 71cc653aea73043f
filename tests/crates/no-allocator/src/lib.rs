//! Links only while nothing brings in `std`, which has a panic handler too, or `alloc`, for which
//! there is no allocator.

#![no_std]
#![forbid(unsafe_code)]

use codec_core::{BitPack, Error};

#[derive(BitPack)]
enum Button {
    Up,
    Held(#[range(1..=60)] u8),
}

#[derive(BitPack)]
#[bitpack(version = 2)]
struct Pad {
    #[quantize(-1.0..1.0)]
    stick: [f32; 2],
    button: Button,
    #[bits(3)]
    #[bitpack(since = 2, unordered)]
    players: Option<[u8; 2]>,
    held_for: core::time::Duration,
    #[cfg(feature = "crates")]
    chat: Chat,
}

/// No field needs `max_len`, because each has a capacity.
#[cfg(feature = "crates")]
#[derive(BitPack)]
struct Chat {
    #[bitpack(words = ["Bot"])]
    name: arrayvec::ArrayString<3>,
    #[bitpack(unordered)]
    to: arrayvec::ArrayVec<u8, 3>,
    lines: heapless::Vec<heapless::String<7>, 1>,
    facing: glam::Quat,
}

#[cfg(feature = "crates")]
const _: () = assert!(Chat::MAX_BITS == (1 + 2 + 24) + (2 + 24) + (1 + 3 + 56) + 32);

fn relay(packet: &[u8], buffer: &mut [u8; Pad::MAX_BYTES]) -> Result<usize, Error> {
    Pad::from_bytes(packet)?.pack_into(buffer)
}

type Relay = fn(&[u8], &mut [u8; Pad::MAX_BYTES]) -> Result<usize, Error>;

/// Makes the linker keep the code.
#[used]
static RELAY: Relay = relay;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
