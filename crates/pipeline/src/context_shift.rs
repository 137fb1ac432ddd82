//! Gives the analysis each word's neighbours and phrases, to test for a shift of context.

use std::collections::HashMap;

use sensedrift_analysis::context::{Contexts, Term};
use sensedrift_analysis::findings::WordResult;
use sensedrift_analysis::procedure::Study;
use sensedrift_analysis::verdict::{FALSE_DISCOVERY_RATE, q_values};
use sensedrift_analysis::word::WordFacts;
use sensedrift_corpus::{ByteSpan, Sample, Word};

use crate::context_words::Neighbourhood;

pub(crate) fn measure(
    sample: &Sample,
    study: &Study,
    word: &Word,
    facts: &WordFacts,
    near: &Neighbourhood,
    result: &mut WordResult,
) {
    if result.overall.figures.is_none() {
        return;
    }
    let places: Vec<_> = facts
        .encoded
        .iter()
        .map(|&index| facts.places[index])
        .collect();
    let senses: Vec<u32> = result
        .uses
        .iter()
        .flatten()
        .map(|found| found.sense)
        .collect();
    let mut sampled = vec![0; sample.periods.len()];
    places
        .iter()
        .for_each(|place| sampled[place.period as usize] += 1);

    let term = |text: &str, is_phrase| Term {
        text: text.into(),
        is_phrase,
        rows: Vec::new(),
    };
    let mut terms: Vec<Term> = near
        .spellings
        .iter()
        .map(|&text| term(text, false))
        .collect();
    let mut phrases = HashMap::new();
    for (row, &index) in facts.encoded.iter().enumerate() {
        let word_use = &word.uses[index];
        let text = &sample.passage_of(word_use).text;
        for &(number, span) in &near.by_use[index] {
            terms[number].rows.push(row);
            if let Some(phrase) = phrase(text, word_use.span, span) {
                let at = *phrases.entry(phrase.to_lowercase()).or_insert(terms.len());
                terms.extend((at == terms.len()).then(|| term(phrase, true)));
                // Lower case sorts last, so a capital stays only if the phrase always has one.
                if phrase > &*terms[at].text {
                    terms[at].text = phrase.into();
                }
                terms[at].rows.push(row);
            }
        }
    }
    let contexts = Contexts {
        places: &places,
        senses: &senses,
        terms,
        periods: sampled.len(),
    };
    let suffice = |periods: &[usize]| study.enough.within(periods, &facts.counts, &sampled);
    result.context = contexts.shift(suffice, &study.space.calibration, study.seed);
}

/// The target with a neighbour that is next to it, or one word away ("freedom of speech").
fn phrase(text: &str, target: ByteSpan, neighbour: ByteSpan) -> Option<&str> {
    let (first, last) = (target.min(neighbour), target.max(neighbour));
    let between = &text[first.end as usize..last.start as usize];
    let is_plain = between
        .chars()
        .all(|c| c.is_alphabetic() || c == ' ' || c == '-');
    (is_plain && between.split_whitespace().count() <= 1)
        .then(|| &text[first.start as usize..last.end as usize])
}

/// Controls the false discovery rate over the words, and lists movers only for a real shift.
pub(crate) fn conclude(results: &mut [WordResult]) {
    let mut shifts: Vec<_> = results
        .iter_mut()
        .filter_map(|result| result.context.as_mut())
        .collect();
    let q_values = q_values(&shifts.iter().map(|shift| shift.p).collect::<Vec<_>>());
    for (shift, q) in shifts.iter_mut().zip(q_values) {
        shift.q = q;
        if q > FALSE_DISCOVERY_RATE {
            (shift.rose, shift.fell) = Default::default();
        }
    }
}
