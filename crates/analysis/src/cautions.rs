//! What lies behind a score: senses gained and lost, and reasons to read it with care.

use std::collections::HashMap;

use crate::calibration::Calibration;
use crate::findings::{Caution, WordResult};
use crate::word::{Place, WordFacts};

/// Fills in one scored pair. `has_many_documents` is by period.
pub(crate) fn explain(
    result: &mut WordResult,
    pair: usize,
    [old, new]: [usize; 2],
    word: &WordFacts,
    has_many_documents: &[bool],
    calibration: &Calibration,
) {
    let Some(figures) = &result.pairs[pair].figures else {
        return;
    };
    let [gained, lost] = [[old, new], [new, old]].map(|periods| match figures.changed {
        true => arrivals(result, periods, calibration),
        false => Vec::new(),
    });
    let leans_on_one = |period: usize, senses: &[usize]| {
        let uses = || {
            (word.places.iter().zip(&result.uses))
                .filter(|(place, _)| place.period as usize == period)
        };
        let in_senses = uses().filter(|(_, found)| {
            found.is_some_and(|found| senses.contains(&(found.sense as usize)))
        });
        has_many_documents[period]
            && (is_mostly_one_document(uses().map(|(place, _)| place))
                || is_mostly_one_document(in_senses.map(|(place, _)| place)))
    };
    let (name_shift, differs) = (
        word.name_shares[new] - word.name_shares[old],
        figures.score > 0.0,
    );
    let checks = [
        (Caution::BecameName, name_shift > calibration.name_shift),
        (Caution::WasName, name_shift < -calibration.name_shift),
        (
            Caution::FormsDiffer,
            differs && form_shift(word, old, new) > calibration.form_shift,
        ),
        (
            Caution::OneDocument,
            differs && (leans_on_one(old, &lost) || leans_on_one(new, &gained)),
        ),
    ];
    let outcome = &mut result.pairs[pair];
    outcome.cautions = checks
        .into_iter()
        .filter_map(|(caution, holds)| holds.then_some(caution))
        .collect();
    (outcome.gained, outcome.lost) = (gained, lost);
}

/// The senses that are absent from one period and established in another.
fn arrivals(
    result: &WordResult,
    [absent_in, present_in]: [usize; 2],
    calibration: &Calibration,
) -> Vec<usize> {
    let arrived = |&sense: &usize| {
        let counts = &result.senses[sense].counts;
        let (before, after) = (
            result.share(sense, absent_in),
            result.share(sense, present_in),
        );
        // In a small sample, one use put in the wrong sense is already more than the absent share.
        let is_stray = counts[absent_in] == 1 && after > calibration.stray_ratio * before;
        (before < calibration.absent_share || is_stray)
            && after >= calibration.established_share
            && counts[present_in] >= calibration.established_uses
    };
    (0..result.senses.len()).filter(arrived).collect()
}

/// The total variation distance between the periods' forms.
fn form_shift(word: &WordFacts, old: usize, new: usize) -> f64 {
    let forms = || word.form_counts.iter();
    let [in_old, in_new] =
        [old, new].map(|period| forms().map(|counts| counts[period]).sum::<u64>().max(1) as f64);
    let gaps =
        forms().map(|counts| (counts[old] as f64 / in_old - counts[new] as f64 / in_new).abs());
    gaps.sum::<f64>() / 2.0
}

fn is_mostly_one_document<'a>(uses: impl Iterator<Item = &'a Place>) -> bool {
    let mut counts = HashMap::<u32, usize>::new();
    uses.for_each(|place| *counts.entry(place.document).or_default() += 1);
    2 * counts.values().max().unwrap_or(&0) > counts.values().sum()
}
