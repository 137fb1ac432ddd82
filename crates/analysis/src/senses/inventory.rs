//! From a word's uses to its senses, with all that is stored of each.

use std::collections::HashSet;

use super::confidence::confidences;
use super::given::{Assignment, Given};
use super::induce::{Detail, induce};
use super::layout::{map, novelty};
use super::tree;
use crate::calibration::Calibration;
use crate::findings::{Sense, SenseSource, UseResult, WordResult};
use crate::labels::{cluster_count, number_labels};
use crate::vectors::{Vectors, dot};
use crate::word::{WordFacts, WordVectors};

const TYPICAL_USES: usize = 5;
/// A first attestation has this confidence, or else that of its sense's median use.
const CONFIDENT: f32 = 0.9;

pub(crate) struct Inventory {
    /// The sense of each row.
    pub labels: Vec<u32>,
    /// At unit length; zeros for a sense that has no uses.
    pub centres: Vectors,
    /// Whether the user's senses part the uses otherwise than the induced ones.
    pub is_regrouped: bool,
    senses: Vec<Sense>,
    uses: Vec<UseResult>,
}

impl Inventory {
    pub fn new(
        word: &WordVectors,
        denoised: &Vectors,
        given: Option<&Given>,
        detail: Detail,
        calibration: &Calibration,
        seed: u64,
    ) -> Self {
        let (vectors, periods) = (&word.vectors, word.periods());
        let induced = induce(vectors, denoised, detail, calibration, seed);
        let Assignment {
            senses: labels,
            novelty,
            is_moved,
        } = match given.filter(|given| !given.senses.is_empty()) {
            Some(given) => given.assign(&induced, calibration, seed),
            None => {
                let others = match periods.iter().all(|&period| period == periods[0]) {
                    true => number_labels(word.places.iter().map(|place| place.unit)),
                    false => periods,
                };
                Assignment {
                    senses: induced.clone(),
                    novelty: novelty(denoised, &others, seed),
                    is_moved: vec![false; induced.len()],
                }
            }
        };
        let senses = named(given, cluster_count(&labels));
        let (mut centres, _) = vectors.group_means(&labels);
        (centres.len()..senses.len()).for_each(|_| centres.push(&vec![0.0; vectors.width()]));
        centres.normalise();

        let mut leaves = vec![1; labels.len()];
        // One more than a sense needs, so that a branch has context words to be named by.
        let smallest = calibration.smallest_sense(labels.len()) + 1;
        for sense in 0..senses.len() as u32 {
            let rows: Vec<usize> = (0..labels.len())
                .filter(|&row| labels[row] == sense)
                .collect();
            tree::grow(vectors, &rows, 1, smallest, &mut leaves);
        }
        let confidences = confidences(word, &labels, &induced, calibration);
        // More digits would only swell the stored result.
        let short = |value: f32| (value * 1e4).round() / 1e4;
        let found = |(row, place): (usize, [f32; 2])| UseResult {
            sense: labels[row],
            branch: leaves[row],
            confidence: Some(if is_moved[row] {
                1.0
            } else {
                short(confidences[row])
            }),
            place: place.map(short),
            typicality: short(dot(vectors.row(row), centres.row(labels[row] as usize))),
            novelty: short(novelty[row]),
        };
        Self {
            uses: map(denoised).into_iter().enumerate().map(found).collect(),
            is_regrouped: number_labels(&labels) != number_labels(&induced),
            labels,
            centres,
            senses,
        }
    }

    /// A result with the senses, their shares and the uses filled in.
    pub fn result(&self, facts: &WordFacts, periods: usize, groups: usize) -> WordResult {
        let mut uses = vec![None; facts.places.len()];
        for (&index, &found) in facts.encoded.iter().zip(&self.uses) {
            uses[index] = Some(found);
        }
        let sense = |(number, sense): (u32, &Sense)| {
            let members = facts.encoded.iter().copied().zip(&self.uses);
            let members: Vec<_> = members.filter(|(_, found)| found.sense == number).collect();
            Sense {
                first: first(&members, facts),
                typical: typical(members, facts),
                ..sense.clone()
            }
        };
        let mut result = WordResult {
            senses: (0..).zip(&self.senses).map(sense).collect(),
            uses,
            ..WordResult::default()
        };
        result.count_shares(&facts.places, periods, groups);
        result
    }
}

/// The user's senses, and then as many others as make `count`.
fn named(given: Option<&Given>, count: usize) -> Vec<Sense> {
    let own = given.iter().flat_map(|given| &given.senses);
    let mut senses: Vec<Sense> = own
        .map(|sense| Sense {
            name: sense.name.clone(),
            gloss: sense.gloss.clone(),
            source: SenseSource::Given,
            ..Sense::default()
        })
        .collect();
    let (prefix, source) = match given {
        Some(_) => ("new-", SenseSource::New),
        None => ("", SenseSource::Induced),
    };
    // The user's file may come from a run that found new senses.
    let taken: HashSet<String> = senses.iter().map(|sense| sense.name.clone()).collect();
    let names = (1..).map(|number| format!("{prefix}{number}"));
    let names = names.filter(|name| !taken.contains(name));
    let others = names.take(count.saturating_sub(senses.len()));
    senses.extend(others.map(|name| Sense {
        name,
        source,
        ..Sense::default()
    }));
    senses
}

fn typical(mut members: Vec<(usize, &UseResult)>, facts: &WordFacts) -> Vec<usize> {
    members.sort_by(|a, b| b.1.centrality().total_cmp(&a.1.centrality()));
    let mut seen = HashSet::new();
    let (fresh, repeats): (Vec<usize>, Vec<usize>) = members
        .into_iter()
        .map(|(index, _)| index)
        .partition(|&index| seen.insert(facts.places[index].document));
    fresh
        .into_iter()
        .chain(repeats)
        .take(TYPICAL_USES)
        .collect()
}

/// Within a period, dated uses come before the others, and the surest first.
fn first(members: &[(usize, &UseResult)], facts: &WordFacts) -> Option<usize> {
    let confidence = |found: &UseResult| found.confidence.unwrap_or_default();
    let mut all: Vec<f32> = members.iter().map(|(_, found)| confidence(found)).collect();
    all.sort_by(f32::total_cmp);
    let bar = all.get(all.len() / 2)?.min(CONFIDENT);
    let when = |&(index, found): &(usize, &UseResult)| {
        let place = facts.places[index];
        // Groups, such as parties, have no order but that of their dates.
        let period = if facts.periods_have_order {
            place.period
        } else {
            0
        };
        [
            period.into(),
            place.year.unwrap_or(f64::MAX),
            -f64::from(confidence(found)),
        ]
    };
    let confident = members.iter().filter(|(_, found)| confidence(found) >= bar);
    let earliest = confident.reduce(|best, next| if when(next) < when(best) { next } else { best });
    earliest.map(|&(index, _)| index)
}
