//! What lies behind a score: senses gained and lost, and reasons to read it with care.

use std::collections::HashMap;

use crate::calibration::Calibration;
use crate::findings::{Caution, Contrast, WordResult};
use crate::word::{Place, WordFacts};

/// One of a word's contrasts, with those filled in. `has_many_documents` is by period.
pub(crate) fn explained(
    contrast: &Contrast,
    result: &WordResult,
    word: &WordFacts,
    has_many_documents: &[bool],
    calibration: &Calibration,
) -> Contrast {
    let (Some(figures), [old, new]) = (&contrast.figures, &contrast.sides) else {
        return contrast.clone();
    };
    let [gained, lost] = [[old, new], [new, old]].map(|[from, to]| match figures.changed {
        true => arrivals(result, from, to, calibration),
        false => Vec::new(),
    });
    let leans_on_one = |side: &[usize], senses: &[usize]| {
        let uses = || {
            (word.places.iter().zip(&result.uses))
                .filter(|(place, _)| side.contains(&(place.period as usize)))
        };
        let in_senses = uses().filter(|(_, found)| {
            found.is_some_and(|found| senses.contains(&(found.sense as usize)))
        });
        side.iter().any(|&period| has_many_documents[period])
            && (is_mostly_one_document(uses().map(|(place, _)| place))
                || is_mostly_one_document(in_senses.map(|(place, _)| place)))
    };
    let name_shift = name_share(word, new) - name_share(word, old);
    let differs = figures
        .threshold
        .is_some_and(|threshold| figures.score > threshold);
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
        (
            Caution::Homograph,
            (differs || result.senses.len() > 1) && has_homograph_sense(result, word),
        ),
        (
            Caution::GroupMix,
            differs && contrast.explained_by.is_some(),
        ),
    ];
    let cautions = checks
        .into_iter()
        .filter_map(|(caution, holds)| holds.then_some(caution))
        .collect();
    Contrast {
        gained,
        lost,
        cautions,
        explained_by: contrast.explained_by.clone().filter(|_| differs),
        ..contrast.clone()
    }
}

/// The senses that are absent from one side and established on the other.
fn arrivals(
    result: &WordResult,
    absent_in: &[usize],
    present_in: &[usize],
    calibration: &Calibration,
) -> Vec<usize> {
    let arrived = |&sense: &usize| {
        let [before, after] = [absent_in, present_in].map(|side| result.share(sense, side));
        // A few uses are always put in the wrong sense.
        before
            < calibration
                .least_share
                .max(1.5 / result.uses_in(absent_in) as f64)
            && after
                >= calibration
                    .least_share
                    .max(calibration.arrival_ratio * before)
            && result.senses[sense].uses_in(present_in) > 2
    };
    (0..result.senses.len()).filter(arrived).collect()
}

fn total(counts: &[u64], side: &[usize]) -> f64 {
    side.iter().map(|&period| counts[period]).sum::<u64>() as f64
}

fn name_share(word: &WordFacts, side: &[usize]) -> f32 {
    let names = side
        .iter()
        .map(|&period| word.name_shares[period] * word.counts[period] as f32);
    names.sum::<f32>() / total(&word.counts, side).max(1.0) as f32
}

/// The total variation distance between the sides' forms.
fn form_shift(word: &WordFacts, old: &[usize], new: &[usize]) -> f64 {
    let forms = || word.form_counts.iter();
    let [in_old, in_new] = [old, new].map(|side| {
        forms()
            .map(|counts| total(counts, side))
            .sum::<f64>()
            .max(1.0)
    });
    forms()
        .map(|counts| (total(counts, old) / in_old - total(counts, new) / in_new).abs())
        .sum::<f64>()
        / 2.0
}

fn is_mostly_one_document<'a>(uses: impl Iterator<Item = &'a Place>) -> bool {
    let mut counts = HashMap::<u32, usize>::new();
    uses.for_each(|place| *counts.entry(place.document).or_default() += 1);
    2 * counts.values().max().unwrap_or(&0) > counts.values().sum()
}

/// Whether most uses of some sense could be another word.
fn has_homograph_sense(result: &WordResult, word: &WordFacts) -> bool {
    let mut leads = vec![0; result.senses.len()];
    for (found, &is_homograph) in result.uses.iter().zip(&word.is_homograph) {
        found
            .iter()
            .for_each(|found| leads[found.sense as usize] += if is_homograph { 1 } else { -1 });
    }
    leads.iter().any(|&lead| lead > 0)
}
