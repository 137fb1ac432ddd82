//! The default method: encodes a sample, and hands it to the analysis.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use anyhow::Result;
use rayon::prelude::*;
use sensedrift_analysis::findings::{Pair, WordResult};
use sensedrift_analysis::procedure::Study;
use sensedrift_analysis::word::WordFacts;
use sensedrift_corpus::{Input, Sample, Word};

use crate::context_words::ContextWords;
use crate::model::Model;
use crate::reading::uses_by_period;
use crate::result::{Comparison, Run};
use crate::session::Session;
use crate::space::{self, SpaceChoice};
use crate::vectors::Purpose;
use crate::wording::counted;

pub(crate) fn compare(session: &Session, inputs: &[Input], sample: Sample) -> Result<Comparison> {
    let (settings, mut model) = (&session.settings, Model::open(session)?);
    let choice = SpaceChoice::of(&model)?;
    let prepared = sample.preprocessed(settings.preprocess)?;
    let (stored, space) = space::encode(&mut model, &prepared, &choice, Purpose::Comparison)?;

    let started = Instant::now();
    let study = Study {
        space: &space.spaces[0],
        background: (&space.background.0, &space.background.1),
        has_many_documents: sample
            .periods
            .iter()
            .map(|period| period.documents > 1)
            .collect(),
        in_stretches: space.in_stretches.clone(),
        min_uses: sample.min_uses,
        measures: &settings.measure,
        seed: settings.read.seed,
    };
    let facts = |(index, word): (usize, &Word)| WordFacts {
        places: word
            .uses
            .iter()
            .map(|word_use| space.places[word_use.passage as usize])
            .collect(),
        encoded: stored.uses_of(index),
        form_counts: word.forms.iter().map(|form| form.counts.clone()).collect(),
        name_shares: word.name_shares.clone(),
    };
    let facts: Vec<_> = prepared.words.iter().enumerate().map(facts).collect();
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
            explain_unscored(&sample, word, &pairs, result);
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

fn explain_unscored(sample: &Sample, word: &Word, pairs: &[Pair], result: &mut WordResult) {
    let counts = uses_by_period(sample, word);
    for (outcome, pair) in result
        .pairs
        .iter_mut()
        .zip(pairs)
        .filter(|(outcome, _)| outcome.figures.is_none())
    {
        let [old, new] = pair.periods.map(|period| &sample.periods[period].name);
        outcome.uses = pair.periods.map(|period| counts[period]);
        outcome.unscored = Some(match outcome.uses {
            [0, 0] => format!("not found in {old} or {new}"),
            uses if uses.iter().all(|&count| count >= sample.min_uses) => {
                "too few uses are left, as the model's tokeniser drops the target".into()
            }
            [in_old, in_new] => format!(
                "too rare: {} in {old} and {in_new} in {new}, where {} are needed",
                counted(in_old as u64, "use"),
                sample.min_uses
            ),
        });
    }
}
