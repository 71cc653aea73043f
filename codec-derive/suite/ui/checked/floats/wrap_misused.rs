use codec_core::BitPack;

#[derive(BitPack)]
struct Camera {
    #[bitpack(wrap)]
    yaw: f32,
    #[bitpack(wrap)]
    degrees: u16,
    #[quantize(0.0..1.0)]
    #[bitpack(wrap, clamp)]
    hue: f32,
    #[quantize(0.0..1.0, step = 1.0)]
    #[bitpack(wrap)]
    phase: f32,
    #[quantize(0.0..360.0)]
    #[bitpack(wrap)]
    sweep: std::ops::Range<f32>,
    #[quantize(0.0..360.0)]
    #[bitpack(wrap)]
    blind: Option<[std::ops::RangeInclusive<f32>; 2]>,
}

fn main() {}
