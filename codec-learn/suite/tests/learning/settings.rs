//! The size limit, the report, the errors, and that learning repeats itself.

use codec_core::{Alphabet, BitPack, CodeFormat, ErrorKind};
use codec_learn::{Learner, learn};
use fastrand::Rng;

use crate::support::Coder;

#[derive(BitPack, Clone)]
struct Face {
    #[range(0..100)]
    age: u8,
    left: [u8; 10],
    right: [u8; 10],
}

fn faces(seed: u64, count: usize) -> Vec<Face> {
    let mut rng = Rng::with_seed(seed);
    let face = |_| {
        let left = [(); 10].map(|()| rng.u8(..));
        Face {
            age: rng.u8(..100),
            left,
            right: left,
        }
    };
    (0..count).map(face).collect()
}

#[test]
fn a_model_keeps_to_its_size_limit() {
    let samples = faces(1, 300);
    let whole = learn(&samples).unwrap().to_string().len();
    for limit in [4000, 7000, whole - 1] {
        let model = Learner::new()
            .max_size(limit)
            .learn(&samples, &[])
            .unwrap()
            .model;
        let size = model.to_string().len();
        assert!(size <= limit, "{size} bytes for a limit of {limit}");
        Coder::new::<Face>(&model).measure(&faces(2, 1)[0]);
    }
}

#[test]
fn a_limit_that_no_model_fits_is_an_error() {
    for (samples, presets, limit) in [(9, 0, 0), (9, 0, 300), (0, 300, 7000)] {
        let learned = Learner::new()
            .max_size(limit)
            .learn(&faces(1, samples), &faces(2, presets));
        let error = learned.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidModel);
        let advice = format!("the limit is {limit}; raise the size limit");
        assert!(error.to_string().contains(&advice), "{error}");
    }
}

#[test]
fn the_report_foretells_the_length_of_new_codes() {
    let (format, mut shares) = (CodeFormat::new(Alphabet::BASE62), Vec::new());
    let learner = Learner::new()
        .format(format)
        .progress(|share| shares.push(share));
    let learned = learner.learn(&faces(1, 160), &[]).unwrap();
    assert!(
        shares.is_sorted() && shares[0] >= 0.0 && shares.ends_with(&[1.0]),
        "{shares:?}"
    );

    let (report, fresh) = (learned.report.unwrap(), faces(2, 50));
    let coder = Coder::new::<Face>(&learned.model);
    let mean = fresh
        .iter()
        .map(|face| coder.measure(face).0 as f64)
        .sum::<f64>()
        / 50.0;
    assert!(
        (report.learned - mean).abs() < 1.5,
        "{report}, but new codes have {mean}"
    );
    assert_eq!(report.dense, format.encode(&fresh[0]).unwrap().len() as f64);
    assert!(report.learned < 0.7 * report.dense, "{report}");
    let expected = format!(
        "{:.1} ± {:.1} characters on average, against 30.0 dense, on {} samples that were left out",
        report.learned, report.margin, report.samples
    );
    assert_eq!(report.to_string(), expected);
}

#[test]
fn the_report_is_not_swayed_by_the_sizes_of_the_samples_left_out() {
    #[derive(BitPack)]
    struct Track(#[bitpack(max_len = 200)] Vec<u8>);
    let mut random = fastrand::Rng::with_seed(1);
    // One in eight samples is left out, and every eighth is short.
    let track = |at: usize| {
        let length = if at.is_multiple_of(8) {
            40 + at / 4
        } else {
            120
        };
        Track((0..length).map(|_| random.u8(..16)).collect())
    };
    let tracks = Vec::from_iter((0..160).map(track));
    let format = CodeFormat::new(Alphabet::BASE62);
    let learned = Learner::new()
        .format(format)
        .learn(&tracks[..80], &[])
        .unwrap();
    let (report, coder) = (learned.report.unwrap(), Coder::new::<Track>(&learned.model));
    let mean = tracks[80..]
        .iter()
        .map(|it| coder.measure(it).0 as f64)
        .sum::<f64>()
        / 80.0;
    assert!(
        (report.learned - mean).abs() < report.margin,
        "{report}: {mean}"
    );
    assert!(report.margin < 0.1 * mean, "{report}");
}

#[test]
fn a_report_needs_eight_samples() {
    let has_report = |count| {
        Learner::new()
            .learn(&faces(1, count), &[])
            .unwrap()
            .report
            .is_some()
    };
    assert_eq!([7, 8].map(has_report), [false, true]);
}

#[test]
fn a_value_that_does_not_fit_is_named_by_its_path() {
    let (sound, mut faulty) = (faces(1, 3), faces(1, 3));
    faulty[2].age = 100;
    assert_eq!(learn(&faulty).unwrap_err().path(), "[2].age");
    let error = Learner::new().learn(&sound, &faulty).unwrap_err();
    assert_eq!(error.path(), "presets[2].age");
    assert_eq!(error.kind(), faulty[2].to_code().unwrap_err().kind());
}

#[test]
fn nothing_to_learn_from_is_an_error() {
    let error = learn::<Face>(&[]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidModel);
    assert!(
        error.to_string().contains("give some samples or presets"),
        "{error}"
    );
}

#[test]
fn the_same_samples_give_the_same_text() {
    let samples = faces(1, 100);
    let again = Learner::new().learn(&samples, &[]).unwrap().model;
    assert_eq!(learn(&samples).unwrap().to_string(), again.to_string());
}

#[test]
fn long_runs_of_zeros_are_stored() {
    let presets = [0, 255, 256, 599].map(|wall| std::array::from_fn::<_, 600, _>(|at| at == wall));
    let model = Learner::new().learn(&[], &presets).unwrap().model;
    let coder = Coder::new::<[bool; 600]>(&model);
    let lengths = presets.map(|preset| coder.measure(&preset).0);
    assert!(lengths.iter().all(|&length| length <= 10), "{lengths:?}");
}
