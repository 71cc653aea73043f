//! The questions that the nets learn from, each asked by a model that lacks the sample in question.

use codec_core::engine::Halt;
use codec_core::engine::learned::{Learned, Question, Reading};

use crate::design::Design;
use crate::sample::Sample;
use crate::train::Questions;

/// Empty rows for each net of `design`.
pub(crate) fn none(design: &Design) -> Vec<Questions> {
    let rows = |width| Questions {
        width,
        inputs: Vec::new(),
        answers: Vec::new(),
    };
    design
        .mixers
        .iter()
        .flat_map(|mixer| [mixer.inputs(); 2].map(rows))
        .collect()
}

/// For each net, the questions that `samples` get from `design` with the `stored` lines.
pub(crate) fn collect<'a>(
    design: &Design,
    stored: &[&str],
    samples: impl Iterator<Item = &'a Sample>,
) -> Result<Vec<Questions>, String> {
    let text = design.text(None);
    let lines: Vec<_> = (1..)
        .zip(text.lines().chain(stored.iter().copied()))
        .collect();
    let model = Learned::parse(&lines)?;
    let mut nets = none(design);
    let mut take_down = |question: &Question<'_>| {
        let rows = &mut nets[question.net];
        rows.inputs.extend(&question.inputs[..rows.width]);
        rows.answers.push(question.known);
        Ok::<_, Halt>(question.known)
    };
    for sample in samples {
        let mut reading = Reading::new(&model);
        for event in sample {
            // Only the judge can fail, and this one never does.
            let _ = reading.ask(event.column, event.last, event.value, &mut take_down);
        }
    }
    Ok(nets)
}
