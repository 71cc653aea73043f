//! The names and ranges of the columns, in about the size of a CSV header row.

use std::ops::RangeInclusive;

use super::bits::{BitReader, BitWriter};
use crate::Column;

/// A name of only these takes 6 bits a character. Index 0 ends it.
const NAME_CHARACTERS: &[u8; 64] =
    b"\0abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

const BUTTON: u8 = 0;
const AS_BEFORE: u8 = 1;
const WHOLE_BITS: u8 = 2;
const ANY: u8 = 3;

/// The values of an integer of 1 to 64 bits, given as 1 bit for signed and 6 for the width less 1.
fn whole_bits(code: u8) -> RangeInclusive<i128> {
    let count = 2_i128 << (code >> 1);
    let min = if code & 1 == 1 { -count / 2 } else { 0 };
    min..=min + count - 1
}

pub(super) fn write(writer: &mut BitWriter, columns: &[Column]) {
    let mut before = 0..=1;
    for column in columns {
        write_name(writer, column.name());
        let range = column.range();
        if range == (0..=1) {
            writer.put(BUTTON, 2);
            continue;
        } else if range == before {
            writer.put(AS_BEFORE, 2);
        } else if let Some(code) = (0..128).find(|&code| whole_bits(code) == range) {
            writer.put(WHOLE_BITS, 2);
            writer.put(code, 7);
        } else {
            writer.put(ANY, 2);
            for end in [*range.start(), *range.end()] {
                writer.put(end < 0, 1);
                writer.number(if end < 0 { !end } else { end } as u128);
            }
        }
        before = range;
    }
}

pub(super) fn read(reader: &mut BitReader<'_>, count: usize) -> Option<Vec<Column>> {
    let mut before = 0..=1;
    let column = |_| {
        let name = read_name(reader)?;
        before = match reader.take(2)? as u8 {
            BUTTON => return Column::new(name, 0..=1).ok(),
            AS_BEFORE => before.clone(),
            WHOLE_BITS => whole_bits(reader.take(7)? as u8),
            _ => read_end(reader)?..=read_end(reader)?,
        };
        Column::new(name, before.clone()).ok()
    };
    (0..count).map(column).collect()
}

fn read_end(reader: &mut BitReader<'_>) -> Option<i128> {
    let (is_negative, size) = (reader.take(1)? == 1, reader.number::<i128>()?);
    Some(if is_negative { !size } else { size })
}

fn write_name(writer: &mut BitWriter, name: &str) {
    let index = |byte| {
        NAME_CHARACTERS
            .iter()
            .position(|&known| known == byte && byte != 0)
    };
    let indices: Option<Vec<usize>> = name.bytes().map(index).collect();
    writer.put(indices.is_some(), 1);
    match indices {
        Some(indices) => indices
            .iter()
            .chain([&0])
            .for_each(|&at| writer.put(at as u8, 6)),
        None => writer.counted(name.as_bytes()),
    }
}

fn read_name(reader: &mut BitReader<'_>) -> Option<String> {
    if reader.take(1)? == 0 {
        return String::from_utf8(reader.counted()?).ok();
    }
    let mut name = String::new();
    loop {
        match NAME_CHARACTERS[reader.take(6)? as usize] {
            0 => return Some(name),
            character => name.push(character.into()),
        }
    }
}
