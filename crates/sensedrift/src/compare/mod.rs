//! `compare`: from inputs to a ranked, tested and explained [`Comparison`].

mod cautions;
mod files;
mod results;
mod scoring;
mod senses;

use std::time::Instant;

use anyhow::{Result, bail, ensure};
use sensedrift_corpus::{Input, Sample};

pub(crate) use files::COLUMNS;
pub use files::{RESULT_FILES, Table};
pub use results::*;

use crate::{Embedded, Model, Purpose, Session, SpaceChoice};

pub fn compare(session: &Session, inputs: &[Input]) -> Result<Comparison> {
    session.install(|| {
        let sample = session.read(inputs)?;
        check_comparable(&sample)?;
        compare_sample(
            &mut Model::open(session)?,
            sample,
            inputs.iter().map(input_name).collect(),
        )
    })
}

/// Compares what has been read already, on the current rayon pool.
pub fn compare_sample(
    model: &mut Model,
    sample: Sample,
    inputs: Vec<String>,
) -> Result<Comparison> {
    check_comparable(&sample)?;
    let session = model.session;
    let choice = SpaceChoice::of(model)?;
    let prepared = sample.preprocessed(session.settings.preprocess)?;
    let embedded = Embedded::new(model, &prepared, &choice, Purpose::Comparison)?;

    let started = Instant::now();
    let (pairs, words) = scoring::score_words(session, &sample, &embedded)?;
    let mut skipped = sample.skipped.clone();
    skipped.extend(embedded.dropped(session));
    let run = Run {
        format_version: FORMAT,
        sensedrift: env!("CARGO_PKG_VERSION").into(),
        inputs,
        settings: choice.filled_in(&model.settings()),
        model_revision: model.checkpoint.revision()?,
        head: choice.head.as_ref().map(crate::Head::id),
        origin: sample.origin,
        periods: sample.periods.clone(),
        pairs,
        skipped,
        work: model.work,
        analysis_seconds: started.elapsed().as_secs_f64(),
    };
    drop(embedded);
    drop(prepared);
    Ok(Comparison { run, sample, words })
}

/// Each period against the one before it, and then against the first.
pub(crate) fn period_pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (1..count)
        .map(|new| [new - 1, new])
        .chain((2..count).map(|new| [0, new]))
}

pub fn input_name(input: &Input) -> String {
    match input {
        Input::Path(path) => path.display().to_string(),
        Input::Texts { name, .. } => name.clone(),
        Input::Table(table) => table.name.clone(),
    }
}

fn check_comparable(sample: &Sample) -> Result<()> {
    if let [only] = &sample.periods[..] {
        bail!(
            "there is only one period ({}): give one input for each period, or --periods or --every",
            only.name
        );
    }
    ensure!(
        !sample.words.is_empty(),
        "no word has {} uses in two periods: give more text, a lower --min-uses, or --words",
        sample.min_uses
    );
    Ok(())
}
