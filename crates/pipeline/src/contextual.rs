//! The default method: encodes a sample, and hands it to the analysis.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use anyhow::Result;
use rayon::prelude::*;
use sensedrift_analysis::findings::WordResult;
use sensedrift_analysis::procedure::Study;
use sensedrift_analysis::word::{Enough, Place, WordFacts};
use sensedrift_corpus::{Input, Sample, Word};

use crate::context_words::ContextWords;
use crate::reading::{enough, uses_by_period};
use crate::result::{Comparison, Run};
use crate::session::Session;
use crate::space::{self, SpaceChoice};
use crate::vectors::Purpose;
use crate::wording::{counted, listed};

pub(crate) fn compare(session: &Session, inputs: &[Input], sample: Sample) -> Result<Comparison> {
    let (settings, (mut model, choice)) = (&session.settings, SpaceChoice::open(session)?);
    let prepared = sample.preprocessed(settings.preprocess)?;
    let (stored, space) = space::encode(&mut model, &prepared, &choice, Purpose::Comparison)?;

    let started = Instant::now();
    // A word does not appear or vanish between groups, such as parties.
    let is_undated = sample
        .documents
        .iter()
        .all(|document| document.date.is_none());
    let has_order =
        space.places.timeline.is_dated() || is_undated && settings.read.group_column.is_none();
    let study = Study {
        space: &space.spaces[0],
        background: (&space.background.0, &space.background.1),
        has_many_documents: sample
            .periods
            .iter()
            .map(|period| period.documents > 1)
            .collect(),
        in_stretches: space.places.in_stretches.clone(),
        enough: enough(&sample),
        timeline: space.places.timeline.clone(),
        sizes: sample
            .periods
            .iter()
            .map(|period| period.words.filter(|_| has_order))
            .collect(),
        measures: &settings.measure,
        seed: settings.read.seed,
    };
    let facts = |(index, word)| {
        facts(
            &sample,
            word,
            space.places.of_word(word),
            stored.uses_of(index),
        )
    };
    let facts: Vec<_> = sample.words.iter().enumerate().map(facts).collect();
    let vectors_of = |word| {
        session
            .check_cancelled()
            .and_then(|()| space.place(&stored, word, 0))
    };
    let done = AtomicU64::new(1);
    let on_scored = || {
        session.monitor.progress(
            "Scoring",
            done.fetch_add(1, Ordering::Relaxed),
            facts.len() as u64,
        )
    };
    let (pairs, mut words) = study.run(&facts, vectors_of, on_scored)?;

    let context_words = ContextWords::new(&sample);
    words
        .par_iter_mut()
        .zip(&sample.words)
        .for_each(|(result, word)| {
            context_words.describe(word, result);
            explain_unscored(&sample, word, study.enough, result);
        });
    let run = Run {
        pairs,
        analysis_seconds: started.elapsed().as_secs_f64(),
        ..Run::of_encoding(inputs, &sample, &model, &choice, &stored, &space)?
    };
    drop(space);
    drop(prepared);
    Ok(Comparison {
        run,
        sample,
        words,
        vectors: None,
    })
}

fn facts(sample: &Sample, word: &Word, places: Vec<Place>, encoded: Vec<usize>) -> WordFacts {
    let shared = word.forms.iter().filter(|form| form.homograph.is_some());
    let shared: HashSet<String> = shared.map(|form| form.text.to_lowercase()).collect();
    let is_shared =
        |word_use| !shared.is_empty() && shared.contains(&sample.form_of(word_use).to_lowercase());
    WordFacts {
        places,
        encoded,
        is_homograph: word.uses.iter().map(is_shared).collect(),
        counts: word.counts.clone(),
        form_counts: word.forms.iter().map(|form| form.counts.clone()).collect(),
        name_shares: word.name_shares.clone(),
    }
}

fn explain_unscored(sample: &Sample, word: &Word, enough: Enough, result: &mut WordResult) {
    let sampled = uses_by_period(sample, word);
    let name = |period: usize| &*sample.periods[period].name;
    let (appeared, vanished) = (result.appeared, result.vanished);
    let is_alive = |period: usize| {
        appeared.is_none_or(|event| event.period <= period)
            && vanished.is_none_or(|event| period <= event.period)
    };
    let reason = |periods: &[usize]| {
        // Repeated sentences are sampled once, and may be what leaves too few.
        let count = |period: usize| {
            if sampled[period] < enough.sampled {
                sampled[period] as u64
            } else {
                word.counts[period]
            }
        };
        let [counts, uses] = [
            &word.counts,
            &sampled.iter().map(|&uses| uses as u64).collect(),
        ]
        .map(|counts| {
            periods
                .iter()
                .map(|&period| counts[period])
                .collect::<Vec<_>>()
        });
        let uses: Vec<usize> = uses.into_iter().map(|count| count as usize).collect();
        let found = match *periods {
            [old, new] => format!(
                "{} in {} and {} in {}",
                counted(count(old), "use"),
                name(old),
                count(new),
                name(new)
            ),
            _ => format!(
                "{} uses in the {} periods",
                listed(periods.iter().map(|&period| count(period).to_string())),
                periods.len()
            ),
        };
        match *periods {
            [old, new] if counts == [0, 0] => {
                format!("not found in {} or {}", name(old), name(new))
            }
            _ if counts.iter().all(|&count| count == 0) => "not found in any period".into(),
            _ if enough.to_compare(&counts, &uses) => {
                "too few uses are left, as the model's tokeniser drops the target".into()
            }
            _ if !periods.iter().all(|&period| is_alive(period)) => found,
            [_, _] => format!("too rare: {found}, where {} are needed", sample.min_uses),
            _ => format!(
                "too rare: {found}, where an earlier and a later part need {} each",
                sample.min_uses
            ),
        }
    };
    let all: Vec<usize> = (0..sample.periods.len()).collect();
    let pairs = result
        .pairs
        .iter_mut()
        .map(|pair| (pair.periods().to_vec(), pair));
    for (periods, contrast) in pairs
        .chain([(all, &mut result.overall)])
        .filter(|(_, contrast)| contrast.figures.is_none())
    {
        contrast.uses = contrast.periods().map(|period| sampled[period]);
        contrast.unscored = Some(reason(&periods));
    }
}
