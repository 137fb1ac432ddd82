//! The default method: encodes a sample, and hands it to the analysis.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use anyhow::Result;
use rayon::prelude::*;
use sensedrift_analysis::findings::WordResult;
use sensedrift_analysis::procedure::{Outcome, Study};
use sensedrift_analysis::verdict::Column;
use sensedrift_analysis::word::{Place, WordFacts};
use sensedrift_corpus::inventory::Inventory;
use sensedrift_corpus::{Input, Sample, Word};

use crate::context_words::ContextWords;
use crate::given::OwnSenses;
use crate::reading::{comparable, enough};
use crate::result::{Comparison, Run};
use crate::session::Session;
use crate::space::{FittedSpace, SpaceChoice};
use crate::vectors::{Encoding, Purpose};
use crate::{context_shift, looks, synonyms, unscored};

/// Finds senses, and for a [`Purpose::Comparison`] verdicts too.
pub(crate) fn study(
    session: &Session,
    inputs: &[Input],
    mut sample: Sample,
    purpose: Purpose,
) -> Result<Comparison> {
    let (settings, compares) = (&session.settings, purpose == Purpose::Comparison);
    // A fault in the user's file must show before the long wait.
    let inventory = settings
        .senses
        .as_deref()
        .map(|path| Inventory::read(path, &sample, &settings.read))
        .transpose()?;
    for skipped in inventory.iter().flat_map(|inventory| &inventory.skipped) {
        session.note(skipped);
        sample.skipped.push(skipped.clone());
    }
    let (mut model, choice) = SpaceChoice::open(session)?;
    let prepared = sample.preprocessed(settings.preprocess)?;
    let request = settings.request(choice.layer_sets.clone());
    let mut enough = enough(&sample);
    let mut words: Vec<usize> = (0..sample.words.len()).collect();
    if compares {
        let comparable = comparable(&sample);
        words.retain(|&word| comparable[word]);
    }
    let takes_looks = compares && looks::are_taken(&sample, settings);
    let first_look = if takes_looks {
        looks::FIRST_LOOK
    } else {
        usize::MAX
    };
    enough.sampled = enough.sampled.min(first_look);
    let mut encoding = Encoding::plan(&model, &prepared, &request, purpose, true)?;
    let needed = looks::passages(&sample, &words, first_look);
    let background = encoding.encode(&mut model, "Encoding", |passage| needed[passage])?;
    let own = inventory
        .map(|inventory| OwnSenses::encode(inventory, &mut model, &sample, &request, &words))
        .transpose()?;
    let own_forms = own.as_ref().map(OwnSenses::forms).unwrap_or_default();
    let space = FittedSpace::fit(&mut model, &prepared, &choice, background, &own_forms)?;

    // A word does not appear or vanish between groups, such as parties.
    let is_undated = sample
        .documents
        .iter()
        .all(|document| document.date.is_none());
    let has_order =
        space.places.timeline.is_dated() || is_undated && settings.read.group_column.is_none();
    let study = Study {
        space: &space.spaces[0],
        drift: &space.drift(),
        has_many_documents: sample
            .periods
            .iter()
            .map(|period| period.documents > 1)
            .collect(),
        in_stretches: space.places.in_stretches.clone(),
        columns: &columns(&sample),
        enough,
        timeline: space.places.timeline.clone(),
        sizes: sample
            .periods
            .iter()
            .map(|period| period.words.filter(|_| has_order))
            .collect(),
        measures: &settings.measure,
        detail: settings.detail.unwrap_or_default(),
        seed: settings.read.seed,
    };
    let mut spared = None;
    if takes_looks {
        let insist =
            |word, asked: &[bool]| own.as_ref().is_some_and(|own| own.needs_more(word, asked));
        let said = looks::go_on(
            (&mut model, &mut encoding),
            (&sample, &space, &study),
            words,
            insist,
        )?;
        session.monitor.say(&said);
        spared = Some(said);
    }
    let stored = encoding.finish(&model);

    let started = Instant::now();
    let facts = |(index, word)| WordFacts {
        periods_have_order: has_order,
        ..facts(
            &sample,
            word,
            space.places.of_word(word),
            stored.uses_of(index),
        )
    };
    let facts: Vec<_> = sample.words.iter().enumerate().map(facts).collect();
    let placed = |word| {
        session.check_cancelled()?;
        let given = own.as_ref().map(|own| own.of_word(word, &space, &stored));
        anyhow::Ok((space.place(&stored, word, 0)?, given.transpose()?))
    };
    let done = AtomicU64::new(1);
    let on_done = || {
        session.monitor.progress(
            "Scoring",
            done.fetch_add(1, Ordering::Relaxed),
            facts.len() as u64,
        )
    };
    let Outcome {
        pairs,
        mut words,
        centres,
    } = study.run(&facts, compares, placed, on_done)?;

    synonyms::name_senses(&sample, &space, &centres, &mut words);
    let context_words = ContextWords::new(&sample);
    (&mut words, &sample.words, &facts)
        .into_par_iter()
        .for_each(|(result, word, facts)| {
            let near = context_words.near(word);
            near.describe(
                &facts
                    .places
                    .iter()
                    .map(|place| place.period)
                    .collect::<Vec<_>>(),
                result,
            );
            if compares {
                context_shift::measure(&sample, &study, word, facts, &near, result);
            }
        });
    context_shift::conclude(&mut words);
    let mut run = Run {
        pairs,
        senses_only: !compares,
        analysis_seconds: started.elapsed().as_secs_f64(),
        ..Run::of_encoding(inputs, &sample, &model, &choice, &stored, &space)?
    };
    drop(space);
    drop(prepared);
    if let Some(said) = spared {
        run.choices.push(said);
        keep_encoded(&mut sample, &mut words);
    }
    for (result, word) in words.iter_mut().zip(&sample.words).filter(|_| compares) {
        unscored::explain(&sample, word, enough, result);
    }
    Ok(Comparison {
        run,
        sample,
        words,
        vectors: None,
    })
}

/// Of a word that has senses, the uses without one leave the sample.
fn keep_encoded(sample: &mut Sample, results: &mut [WordResult]) {
    for (word, result) in sample
        .words
        .iter_mut()
        .zip(results)
        .filter(|(_, result)| !result.senses.is_empty())
    {
        let mut found = result.uses.iter();
        word.uses
            .retain(|_| found.next().is_some_and(Option::is_some));
        for sense in &mut result.senses {
            for index in sense.typical.iter_mut().chain(&mut sense.first) {
                *index = result.uses[..*index].iter().flatten().count();
            }
        }
        result.uses.retain(Option::is_some);
    }
    sample.drop_unused();
}

fn columns(sample: &Sample) -> Vec<Column> {
    let column = |name: String| Column {
        values: sample.column(&name),
        name,
    };
    sample.column_names().into_iter().map(column).collect()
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
        group_counts: word.group_counts.clone(),
        periods_have_order: true,
    }
}
