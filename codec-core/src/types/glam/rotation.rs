//! A rotation as the three smallest components of its unit quaternion.
//!
//! `docs/format-bytes.md` states the arithmetic. Components are in the order w, x, y, z, so that
//! the choices nearest to nothing spell the identity.

use core::marker::PhantomData;

use crate::error::{Failure, failure};
use crate::schema::quantizer::Quantizer;
use crate::schema::rules::{Ruled, Rules};
use crate::schema::{Preset, Shape};
use crate::{BitPack, Error, ErrorKind, Schema, Sink, Source};

/// The component that is left out.
#[derive(crate::BitPack, Clone, Copy)]
#[bitpack(crate = crate)]
enum QuatAxis {
    W,
    X,
    Y,
    Z,
}

const AXES: [QuatAxis; 4] = [QuatAxis::W, QuatAxis::X, QuatAxis::Y, QuatAxis::Z];

/// The axis that is left out, and the other three components.
type Stored = (QuatAxis, f32, f32, f32);

pub(super) const SCHEMA: &Schema = {
    const SHAPE: Shape = Stored::SCHEMA.shape;
    &Schema::new("Quat", SHAPE).with(Preset::Rotation)
};

/// The rules of the components, in a field with the rules `R`.
struct Components<R>(PhantomData<R>);

impl<R: Ruled> Ruled for Components<R> {
    const RULES: Rules = SCHEMA.adapt(R::RULES).1;
}

#[inline]
pub(super) fn pack<R: Ruled, S: Sink>(quat: [f32; 4], sink: &mut S) -> Result<(), S::Error> {
    let levels = const { &Quantizer::new(Components::<R>::RULES, 32).unwrap() };
    let Some(stored) = spell(quat, levels) else {
        let message = "a quaternion that is zero or not finite is no rotation";
        return Err(Failure::lazily(|| {
            Error::new(ErrorKind::OutOfRange, message).with_advice("give a unit one")
        }));
    };
    stored.__pack::<Components<R>, S>(sink)
}

#[inline]
pub(super) fn unpack<R: Ruled, S: Source>(source: &mut S) -> Result<[f32; 4], S::Error> {
    restore(Stored::__unpack::<Components<R>, S>(source)?).ok_or_else(|| {
        failure!(
            ErrorKind::InvalidValue,
            "the components are too large for a rotation"
        )
    })
}

/// Rounding can make another component the largest. So a quaternion that some spelling gives
/// exactly keeps that spelling, and saving what was loaded changes nothing.
fn spell(quat: [f32; 4], levels: &Quantizer) -> Option<Stored> {
    exact(quat, levels).or_else(|| exact(restore(nearest(quat, levels)?)?, levels))
}

/// The first spelling that loads as exactly `quat` or its negative.
fn exact(quat: [f32; 4], levels: &Quantizer) -> Option<Stored> {
    let on_level = quat.map(|part| round(part.into(), levels) == Some(part));
    AXES.into_iter().find_map(|axis| {
        let sign = 1f32.copysign(quat[axis as usize]);
        let quat = quat.map(|part| part * sign);
        let [a, b, c] = others(quat, axis);
        let stored = (axis, a, b, c);
        (others(on_level, axis) == [true; 3] && restore(stored) == Some(quat)).then_some(stored)
    })
}

/// Normalizes `quat`, leaves out its first largest component, and rounds the others.
fn nearest(quat: [f32; 4], levels: &Quantizer) -> Option<Stored> {
    let size = |axis: QuatAxis| quat[axis as usize].abs();
    let larger = |best, axis| if size(axis) > size(best) { axis } else { best };
    let axis = AXES.into_iter().fold(QuatAxis::W, larger);
    let largest = f64::from(quat[axis as usize]);
    if !largest.is_normal() {
        return None;
    }
    let [a, b, c] = others(quat, axis).map(|part| f64::from(part) / largest);
    let length = root(1.0 + (a * a + b * b + c * c));
    let part = |part: f64| round(part / length, levels);
    Some((axis, part(a)?, part(b)?, part(c)?))
}

fn restore((axis, a, b, c): Stored) -> Option<[f32; 4]> {
    let square = |part: f32| f64::from(part) * f64::from(part);
    let rest = 1.0 - (square(a) + square(b) + square(c));
    let missing = root(rest) as f32;
    (rest >= 0.0).then_some(match axis {
        QuatAxis::W => [missing, a, b, c],
        QuatAxis::X => [a, missing, b, c],
        QuatAxis::Y => [a, b, missing, c],
        QuatAxis::Z => [a, b, c, missing],
    })
}

fn others<T: Copy>(parts: [T; 4], axis: QuatAxis) -> [T; 3] {
    core::array::from_fn(|at| parts[at + usize::from(at >= axis as usize)])
}

fn round(part: f64, levels: &Quantizer) -> Option<f32> {
    levels.level(part).map(|level| levels.value_f32(level))
}

/// The square root of a number from 0 to 4, to 30 binary places. `f64::sqrt` needs `std`.
fn root(square: f64) -> f64 {
    const ONE: f64 = (1 << 30) as f64;
    ((square * (ONE * ONE)) as u64).isqrt() as f64 / ONE
}
