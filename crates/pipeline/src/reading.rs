//! From inputs to a sample, with a word to the user on what was found.

use anyhow::Result;
use sensedrift_analysis::word::Enough;
use sensedrift_corpus::{Input, Origin, Period, Sample, Word};

use crate::session::Session;
use crate::wording::counted;
use crate::{cluster, output};

pub fn read(session: &Session, inputs: &[Input]) -> Result<Sample> {
    for input in inputs {
        if let Input::Path(folder) = input {
            output::recover(folder)?;
        }
    }
    let remote = session
        .cluster
        .as_deref()
        .and_then(|link| cluster::read(session, link, inputs).transpose());
    let here =
        || session.watching(|watch| sensedrift_corpus::read(inputs, &session.settings.read, watch));
    remote
        .unwrap_or_else(here)
        .inspect(|sample| describe(session, sample))
}

pub fn input_name(input: &Input) -> String {
    match input {
        Input::Path(path) => path.display().to_string(),
        Input::Texts { name, .. } => name.clone(),
        Input::Table(table) => table.name.clone(),
    }
}

/// A count as a rate, if the period's size is known.
pub fn per_million(count: u64, period: &Period) -> Option<f64> {
    let words = period.words.filter(|&words| words > 0)?;
    Some(count as f64 * 1e6 / words as f64)
}

/// A word's sampled uses in each period.
pub fn uses_by_period(sample: &Sample, word: &Word) -> Vec<usize> {
    let mut counts = vec![0; sample.periods.len()];
    word.uses
        .iter()
        .for_each(|word_use| counts[sample.period_of(word_use)] += 1);
    counts
}

/// What a side of a comparison needs. `--min-uses` may be above the cap on the sample.
pub fn enough(sample: &Sample) -> Enough {
    let largest = sample
        .words
        .iter()
        .flat_map(|word| uses_by_period(sample, word))
        .max();
    Enough {
        occurrences: sample.min_uses,
        sampled: sample.min_uses.min(largest.unwrap_or(0)).max(2),
    }
}

/// For each word, whether it has enough uses to be compared.
pub fn comparable(sample: &Sample) -> Vec<bool> {
    let enough = enough(sample);
    sample
        .words
        .iter()
        .map(|word| enough.to_compare(&word.counts, &uses_by_period(sample, word)))
        .collect()
}

fn describe(session: &Session, sample: &Sample) {
    let mut uses = vec![0; sample.periods.len()];
    for word_use in sample.words.iter().flat_map(|word| &word.uses) {
        uses[sample.period_of(word_use)] += 1;
    }
    for (period, uses) in sample.periods.iter().zip(uses) {
        let size = match period.words {
            Some(words) => format!(
                "{}, {}",
                counted(period.documents, "document"),
                counted(words, "word")
            ),
            None => counted(uses, "use"),
        };
        let language = period.language.as_deref().unwrap_or("unknown");
        session.monitor.say(&format!(
            "Period {}: {size}, language {language}.",
            period.name
        ));
    }
    sample
        .choices
        .iter()
        .for_each(|choice| session.monitor.say(choice));
    sample
        .skipped
        .iter()
        .for_each(|skipped| session.note(skipped));
    if sample.origin == Origin::WordList {
        sample
            .words
            .iter()
            .for_each(|word| session.monitor.say(&describe_matches(sample, word)));
    }
}

fn describe_matches(sample: &Sample, word: &Word) -> String {
    if word.forms.is_empty() {
        return format!("{}: not found.", word.name);
    }
    let forms: Vec<&str> = word.forms.iter().map(|form| &*form.text).collect();
    let rate = |(&count, period): (&u64, &Period)| {
        format!("{:.1}", per_million(count, period).unwrap_or(0.0))
    };
    let rates: Vec<String> = word.counts.iter().zip(&sample.periods).map(rate).collect();
    format!(
        "{}: matches {}; per million words {}.",
        word.name,
        forms.join(", "),
        rates.join(", ")
    )
}
