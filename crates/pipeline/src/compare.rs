//! `compare`: from inputs to a ranked, tested and explained [`Comparison`], by any method.

use anyhow::{Result, bail, ensure};
use sensedrift_corpus::{Input, Sample};

use crate::result::Comparison;
use crate::session::Session;
use crate::type_based::Corpora;
use crate::{contextual, reading};

pub fn compare(session: &Session, inputs: &[Input]) -> Result<Comparison> {
    session.install(|| {
        if session.settings.types.method.is_some() {
            let corpora = Corpora::read(session, inputs)?;
            check_comparable(&corpora.sample)?;
            return corpora.compare(session, inputs, &session.settings.types);
        }
        let sample = reading::read(session, inputs)?;
        check_comparable(&sample)?;
        contextual::compare(session, inputs, sample)
    })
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
        "no word has enough uses in two periods: give more text, a lower --min-uses, or --words"
    );
    Ok(())
}
