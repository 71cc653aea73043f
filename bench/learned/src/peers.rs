//! General compressors, each with the best of several layouts and settings for the measured set.

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use zstd::bulk::Compressor;
use zstd::zstd_safe::CParameter;

use crate::sets::{Halves, Layouts};
use crate::{Result, mean};

/// What a game could leave out of a zstd frame and put back: its header of six bytes, which is the
/// same for all, and two bytes of its one block's size.
const FRAMING_BYTES: usize = 8;
const DICTIONARY_KIB: [usize; 4] = [4, 16, 64, 256];
const LEVELS: [i32; 2] = [3, 19];

/// The mean base64url characters with raw deflate at level 9.
pub fn deflate<T: Layouts>(set: &Halves<T>) -> Result<f64> {
    let length = |bytes: &Vec<u8>| {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(bytes)?;
        Ok(base64url_length(encoder.finish()?.len()))
    };
    let mut best = f64::INFINITY;
    for measured in laid_out(&set.measured) {
        best = best.min(mean(&measured, length)?);
    }
    Ok(best)
}

/// The mean base64url characters with zstd and a trained dictionary.
pub fn zstd<T: Layouts>(set: &Halves<T>) -> Result<f64> {
    let mut best = f64::INFINITY;
    for (learning, measured) in laid_out(&set.learning).iter().zip(laid_out(&set.measured)) {
        for kib in DICTIONARY_KIB {
            let dictionary = zstd::dict::from_samples(learning, kib << 10)?;
            for level in LEVELS {
                let mut compressor = Compressor::with_dictionary(level, &dictionary)?;
                compressor.set_parameter(CParameter::DictIdFlag(false))?;
                compressor.set_parameter(CParameter::ContentSizeFlag(false))?;
                best = best.min(mean(&measured, |bytes| {
                    Ok(base64url_length(
                        compressor.compress(bytes)?.len() - FRAMING_BYTES,
                    ))
                })?);
            }
        }
    }
    Ok(best)
}

/// For each layout, the bytes of all `values`.
fn laid_out<T: Layouts>(values: &[T]) -> Vec<Vec<Vec<u8>>> {
    let all = Vec::from_iter(values.iter().map(T::layouts));
    let layout = |number: usize| all.iter().map(|it| it[number].clone()).collect();
    (0..all.first().map_or(0, Vec::len)).map(layout).collect()
}

/// Without padding.
fn base64url_length(bytes: usize) -> usize {
    (4 * bytes).div_ceil(3)
}
