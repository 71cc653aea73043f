//! Each family's frame, as its game would declare it.

use codec_core::BitPack;

pub trait Frame: BitPack + Copy + PartialEq {
    /// `None` if the row has another length, or a value that its field's type cannot hold.
    fn from_row(row: &[i128]) -> Option<Self>;
}

macro_rules! field {
    (bool, $value:ident) => {
        matches!($value, 0 | 1).then_some($value == 1)?
    };
    ($integer:ident, $value:ident) => {
        $value.try_into().ok()?
    };
}

/// Declares a frame whose fields are the columns in order.
macro_rules! frame {
    ($name:ident { $($(#[$layout:meta])* $field:ident: $type:ident,)* }) => {
        #[derive(BitPack, Clone, Copy, PartialEq)]
        pub struct $name {
            $($(#[$layout])* $field: $type,)*
        }

        impl Frame for $name {
            fn from_row(row: &[i128]) -> Option<Self> {
                let &[$($field),*] = row else {
                    return None;
                };
                Some(Self { $($field: field!($type, $field),)* })
            }
        }
    };
}

frame!(Buttons {
    up: bool,
    down: bool,
    left: bool,
    right: bool,
    a: bool,
    b: bool,
    select: bool,
    start: bool,
});

frame!(Doom {
    #[range(-50..=50)]
    forward: i8,
    #[range(-50..=50)]
    strafe: i8,
    turn: i8,
    fire: bool,
    open: bool,
    change_weapon: bool,
    #[bits(3)]
    weapon: u8,
    special: bool,
});

frame!(Melee {
    #[range(-80..=80)]
    stick_x: i8,
    #[range(-80..=80)]
    stick_y: i8,
    #[range(-80..=80)]
    cstick_x: i8,
    #[range(-80..=80)]
    cstick_y: i8,
    #[range(0..=140)]
    trigger_l: u8,
    #[range(0..=140)]
    trigger_r: u8,
    a: bool,
    b: bool,
    x: bool,
    y: bool,
    z: bool,
    l: bool,
    r: bool,
    start: bool,
    up: bool,
    down: bool,
    left: bool,
    right: bool,
});

frame!(Kart {
    #[range(-7..=7)]
    stick_x: i8,
    #[range(-7..=7)]
    stick_y: i8,
    accelerate: bool,
    brake: bool,
    item: bool,
    drift: bool,
    trick_up: bool,
    trick_down: bool,
    trick_left: bool,
    trick_right: bool,
});
