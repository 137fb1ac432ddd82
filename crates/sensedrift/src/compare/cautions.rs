//! What lies behind a score: senses gained and lost, and reasons to read it with care.

use std::collections::HashMap;

use sensedrift_corpus::{Sample, Use, Word};

use super::{Caution, Pair, Sense, WordResult};

/// A sense is absent below this share of a period's uses, and established from the next.
const ABSENT: f64 = 0.03;
const ESTABLISHED: f64 = 0.08;
const MIN_ESTABLISHED_USES: u64 = 3;
const STRAY_RATIO: f64 = 5.0;
/// The change in the share of uses as a name that is worth a caution.
const NAME_SHIFT: f32 = 0.3;
/// The share of uses that would have to change form for the periods to match.
const FORM_SHIFT: f64 = 0.6;

pub(super) fn explain(sample: &Sample, word: &Word, pairs: &[Pair], result: &mut WordResult) {
    for (pair, outcome) in pairs.iter().zip(&mut result.pairs) {
        let Some(figures) = &outcome.figures else {
            continue;
        };
        let [old, new] = pair.periods;
        if figures.changed {
            outcome.gained = arrivals(&result.senses, old, new);
            outcome.lost = arrivals(&result.senses, new, old);
        }
        let name_shift = word
            .name_shares
            .get(new)
            .zip(word.name_shares.get(old))
            .map_or(0.0, |(new, old)| new - old);
        let uses_in = |period| {
            word.uses
                .iter()
                .zip(&result.uses)
                .filter(move |(word_use, _)| sample.period_of(word_use) == period)
        };
        let leans_on_one = |period: usize, senses: &[usize]| {
            let in_senses = uses_in(period).filter(|(_, found)| {
                found.is_some_and(|found| senses.contains(&(found.sense as usize)))
            });
            sample.periods[period].documents > 1
                && (is_mostly_one_document(sample, uses_in(period).map(|(word_use, _)| word_use))
                    || is_mostly_one_document(sample, in_senses.map(|(word_use, _)| word_use)))
        };
        let checks = [
            (Caution::BecameName, name_shift > NAME_SHIFT),
            (Caution::WasName, name_shift < -NAME_SHIFT),
            (
                Caution::FormsDiffer,
                figures.score > 0.0 && form_shift(word, old, new) > FORM_SHIFT,
            ),
            (
                Caution::OneDocument,
                figures.score > 0.0
                    && (leans_on_one(old, &outcome.lost) || leans_on_one(new, &outcome.gained)),
            ),
        ];
        outcome.cautions = checks
            .into_iter()
            .filter_map(|(caution, holds)| holds.then_some(caution))
            .collect();
    }
}

/// The senses that are absent from one period and established in another.
fn arrivals(senses: &[Sense], absent_in: usize, present_in: usize) -> Vec<usize> {
    let share = |sense: &Sense, period: usize| {
        sense.counts[period] as f64 / senses.iter().map(|s| s.counts[period]).sum::<u64>() as f64
    };
    let arrived = |sense: &Sense| {
        let (before, after) = (share(sense, absent_in), share(sense, present_in));
        // In a small sample, one use put in the wrong sense is already more than `ABSENT`.
        let is_stray = sense.counts[absent_in] == 1 && after > STRAY_RATIO * before;
        (before < ABSENT || is_stray)
            && after >= ESTABLISHED
            && sense.counts[present_in] >= MIN_ESTABLISHED_USES
    };
    (0..senses.len())
        .filter(|&index| arrived(&senses[index]))
        .collect()
}

/// The total variation distance between the periods' forms.
fn form_shift(word: &Word, old: usize, new: usize) -> f64 {
    let total = |period: usize| {
        word.forms
            .iter()
            .map(|form| form.counts[period])
            .sum::<u64>()
            .max(1) as f64
    };
    let (old_total, new_total) = (total(old), total(new));
    word.forms
        .iter()
        .map(|form| {
            (form.counts[old] as f64 / old_total - form.counts[new] as f64 / new_total).abs()
        })
        .sum::<f64>()
        / 2.0
}

fn is_mostly_one_document<'a>(sample: &Sample, uses: impl Iterator<Item = &'a Use>) -> bool {
    let mut counts = HashMap::<u32, usize>::new();
    uses.for_each(|word_use| {
        *counts
            .entry(sample.passage_of(word_use).document)
            .or_default() += 1
    });
    2 * counts.values().max().unwrap_or(&0) > counts.values().sum()
}
