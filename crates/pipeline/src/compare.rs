//! `compare`: from inputs to a ranked, tested and explained [`Comparison`], by any method. And
//! `senses`, which stops before the verdicts.

use anyhow::{Result, bail, ensure};
use sensedrift_corpus::inventory::Inventory;
use sensedrift_corpus::{Input, Sample};

use crate::result::Comparison;
use crate::session::Session;
use crate::type_based::Corpora;
use crate::vectors::Purpose;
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
        contextual::study(session, inputs, sample, Purpose::Comparison)
    })
}

/// The words are those of the user's table of senses, unless the settings name others.
pub fn senses(session: &Session, inputs: &[Input]) -> Result<Comparison> {
    let mut settings = session.settings.clone();
    ensure!(
        settings.types.method.is_none() && settings.measure.is_empty(),
        "--method and --measure have no effect on senses"
    );
    settings.read.pooled = true;
    if let Some(path) = settings
        .senses
        .as_ref()
        .filter(|_| settings.read.words.is_empty())
    {
        settings.read.words = Inventory::words_in(path, &settings.read)?.unwrap_or_default();
    }
    let session = &Session {
        settings,
        ..session.clone()
    };
    session.install(|| {
        let sample = reading::read(session, inputs)?;
        ensure!(
            !sample.words.is_empty(),
            "no word has enough uses: give more text, a lower --min-uses, or --words"
        );
        contextual::study(session, inputs, sample, Purpose::Senses)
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
