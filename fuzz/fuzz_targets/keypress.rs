//! Keypress text and CSV that can be read are written back as the same keys.

#![no_main]

use replay_format::keypress::{Format, Reader, Writer};
use replay_format::{Error, Limits, SixKeys};

fn read(text: &[u8], format: Format) -> Result<Vec<SixKeys>, Error> {
    let mut limits = Limits::default();
    limits.ticks = 2000;
    Reader::new(text, format, limits).collect()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let texts = (58..=63).map(|first| Format::text_from(first).unwrap());
    for format in texts.chain([Format::CSV]) {
        let Ok(frames) = read(data, format) else {
            continue;
        };
        let mut writer = Writer::new(Vec::new(), format);
        frames.iter().for_each(|&keys| writer.write(keys).unwrap());
        let written = frames.len() - writer.unwritten_ticks() as usize;
        assert_eq!(
            read(&writer.finish().unwrap(), format).unwrap(),
            frames[..written]
        );
    }
});
