//! Writes a few sound inputs for each target into `corpus/`, for the fuzzer to start from.

use std::error::Error;
use std::fs;

use avatar_schema::Avatar;
use bitpack_fuzz::{Hoard, LEARNED_VERSION, Save, saves};
use codec_core::{BitPack, CodeFormat};
use codec_schema::{Codec, SchemaFile};
use replay_format::{Limits, Recorder, SixKeys, TickRate, to_bare};

/// A clip has a start state and a summary.
fn replay<H: BitPack, F: BitPack>(
    header: &H,
    frames: &[F],
    is_clip: bool,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut recorder = Recorder::new(Vec::new(), header, TickRate::HZ_60)?;
    if is_clip {
        recorder.start_from(20, b"start")?;
    }
    for (tick, frame) in frames.iter().enumerate() {
        if tick % 8 == 7 {
            recorder.checkpoint(0)?;
            recorder.snapshot(b"state")?;
        }
        recorder.record(frame)?;
    }
    Ok(match is_clip {
        true => recorder.finish_with(header)?,
        false => recorder.finish()?,
    })
}

/// The schema file of `value`, then a zero byte, then `value` in each form that a codec reads.
fn with_schema<T: BitPack>(value: &T) -> Result<[Vec<u8>; 3], Box<dyn Error>> {
    let (file, code) = (SchemaFile::of::<T>()?, value.to_code()?);
    let json = Codec::new(&file)?.code_to_json(&code)?;
    let forms = [value.to_bytes()?, code.into(), json.into()];
    Ok(forms.map(|form| [file.to_json().into(), vec![0], form].concat()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let saves: Vec<Save> = saves().take(9).collect();
    let keys: Vec<SixKeys> = (0..50)
        .map(|tick| std::array::from_fn(|key| tick / (key + 3) % 2 == 0).into())
        .collect();
    let replays = [
        replay(&(), &keys, false)?,
        replay(&(), &keys, true)?,
        replay(&saves[0], &saves, false)?,
        replay(&saves[0], &saves, true)?,
    ];
    let bare = replays
        .iter()
        .map(|replay| to_bare(&replay[..], Limits::default()));
    let bare = bare.collect::<Result<Vec<_>, _>>()?;
    let mut schemas = vec![
        include_bytes!("../../codec-schema/tests/schema/lock/everything.schema.json").to_vec(),
    ];
    schemas.extend(with_schema(&Avatar::default())?);
    schemas.extend(with_schema(&Hoard::from_bytes(&[0; 8])?)?);
    for save in &saves {
        schemas.extend(with_schema(save)?);
    }

    let mut codes = vec![Hoard::from_bytes(&[0; 8])?.to_code()?];
    for save in &saves {
        let learned = CodeFormat::default().encode_at_version(save, LEARNED_VERSION)?;
        codes.extend([save.to_code()?, learned]);
    }
    // The first byte chooses the alphabet.
    let codes = codes.iter().map(|code| format!("0{code}").into()).collect();
    let file = fs::read_to_string("save.model")?;
    let (fixed, learned) = (file.split_once(&format!("[version {LEARNED_VERSION}]")))
        .ok_or("save.model has no learned section")?;
    let learned = format!("[version 9]{learned}");
    let mut models = vec![fixed.into(), learned.into(), fs::read("by-hand.model")?];
    models.extend(
        fs::read_to_string("inherited.txt")?
            .split("\n\n")
            .map(Vec::from),
    );

    let seeds: [(&str, Vec<Vec<u8>>); 8] = [
        (
            "avatar_json",
            vec![
                fs::read("../avatar-schema/sample.json")?,
                br##"{"hairColor":"#102030","eye_color":[0,1,0.5],"body_blends":{"Tail":2}}"##
                    .into(),
            ],
        ),
        (
            "bytes",
            saves.iter().map(Save::to_bytes).collect::<Result<_, _>>()?,
        ),
        ("code", codes),
        (
            "csv",
            vec![
                b"jump,fire,turn\n0,1,-40\n1,1,12\n".into(),
                b"sep=;\r\nA title\r\n\r\n\"a;b\";'=c\r\nTRUE;1,0\r\n".into(),
            ],
        ),
        (
            "keypress",
            vec![
                b"191J192Q200p201'".into(),
                b",,1,1,0,0,0,0,0,0,,2,2,0,0,0,-1,10,0".into(),
            ],
        ),
        ("model", models),
        ("replay", [&replays[..], &bare].concat()),
        ("schema_file", schemas),
    ];
    for (target, inputs) in seeds {
        fs::create_dir_all(format!("corpus/{target}"))?;
        for (index, input) in inputs.iter().enumerate() {
            fs::write(format!("corpus/{target}/seed-{index}"), input)?;
        }
    }
    Ok(())
}
