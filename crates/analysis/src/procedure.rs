//! The whole procedure: the drift of ordinary words, each word's senses and scores, and then its
//! verdict among all the others.

use std::collections::HashSet;

use rayon::prelude::*;

use crate::findings::{Figures, Pair, PairResult, Sense, UseResult, WordResult, period_pairs};
use crate::labels::cluster_count;
use crate::measures::Measure;
use crate::space::Space;
use crate::vectors::Vectors;
use crate::verdict::{self, Drift, PairTest, PeriodUses, WordDrift};
use crate::word::{Place, WordFacts, WordVectors};
use crate::{cautions, senses};

const FIRST_PERMUTATIONS: usize = 2000;
const TYPICAL_USES: usize = 5;

/// What a comparison asks, and what all its words share.
pub struct Study<'a> {
    pub space: &'a Space,
    /// The form and the place of each of the space's background rows.
    pub background: (&'a [u32], &'a [Place]),
    /// For each period, whether it has several documents.
    pub has_many_documents: Vec<bool>,
    /// For each period, whether its permutation units are stretches of documents.
    pub in_stretches: Vec<bool>,
    pub min_uses: usize,
    pub measures: &'a [Measure],
    pub seed: u64,
}

impl Study<'_> {
    /// `vectors_of` is asked for a word's placed vectors when they are needed, so that few are in
    /// memory at once. `on_scored` is told of each word that is done.
    pub fn run<E: Send>(
        &self,
        words: &[WordFacts],
        vectors_of: impl Fn(usize) -> Result<WordVectors, E> + Sync,
        on_scored: impl Fn() + Sync,
    ) -> Result<(Vec<Pair>, Vec<WordResult>), E> {
        let periods: Vec<[usize; 2]> = period_pairs(self.in_stretches.len()).collect();
        let score = |word: usize| {
            Ok(self.score_word(&words[word], &vectors_of(word)?, &periods)).inspect(|_| on_scored())
        };
        let scored = (0..words.len()).into_par_iter().map(score);
        let (mut results, capped): (Vec<_>, Vec<_>) = scored.collect::<Result<_, E>>()?;

        let mut pairs = Vec::new();
        for (pair, &periods) in periods.iter().enumerate() {
            let drift = self.drift(periods);
            let mut tested: Vec<_> = (results.iter_mut().enumerate())
                .filter_map(|(word, result)| Some((word, result.pairs[pair].figures.as_mut()?)))
                .collect();
            // The smallest p is 1 / permutations. If that could hold q above its bar, draw more.
            let at_floor = capped.iter().filter(|pairs| pairs[pair]).count();
            let needed = verdict::permutations_needed(tested.len(), at_floor);
            let held_up = tested
                .par_iter_mut()
                .filter(|(word, _)| capped[*word][pair] && needed > FIRST_PERMUTATIONS);
            held_up.try_for_each(|(word, figures)| {
                let sides = sides(&vectors_of(*word)?, periods);
                figures.p = Some(
                    PairTest::new(&sides, &self.space.calibration, self.seed)
                        .test(needed)
                        .p,
                );
                Ok(())
            })?;
            let p_values: Vec<f64> = tested.iter().filter_map(|(_, figures)| figures.p).collect();
            for ((_, figures), q) in tested.iter_mut().zip(verdict::q_values(&p_values)) {
                (figures.q, figures.changed) = (Some(q), drift.is_change(figures.score, q));
            }
            pairs.push(Pair {
                periods,
                drift: Some(drift),
                tested_in_stretches: periods.iter().any(|&period| self.in_stretches[period]),
            });
        }
        results
            .par_iter_mut()
            .zip(words)
            .for_each(|(result, word)| {
                for (pair, &periods) in periods.iter().enumerate() {
                    cautions::explain(
                        result,
                        pair,
                        periods,
                        word,
                        &self.has_many_documents,
                        &self.space.calibration,
                    );
                }
                result.largest_shift = largest_shift(&result.pairs[..self.in_stretches.len() - 1]);
            });
        Ok((pairs, results))
    }

    /// Also says for each pair whether more permutations would lower its `p`.
    fn score_word(
        &self,
        facts: &WordFacts,
        word: &WordVectors,
        pairs: &[[usize; 2]],
    ) -> (WordResult, Vec<bool>) {
        let calibration = &self.space.calibration;
        let denoised = senses::denoised(&word.vectors, calibration, self.seed);
        let measured = self.space.for_measures(&word.vectors, self.seed);
        let score = |&periods: &[usize; 2]| {
            let rows = periods.map(|period| word.rows_in(period));
            let uses = rows.each_ref().map(Vec::len);
            if uses.iter().any(|&count| count < self.min_uses) {
                return (
                    PairResult {
                        uses,
                        ..PairResult::default()
                    },
                    false,
                );
            }
            let sides = sides(word, periods);
            let test = PairTest::new(&sides, calibration, self.seed);
            let evidence = match test.both == word.vectors {
                true => test.assess(&denoised, FIRST_PERMUTATIONS),
                false => test.assess(
                    &senses::denoised(&test.both, calibration, self.seed),
                    FIRST_PERMUTATIONS,
                ),
            };
            let [old, new] = rows.map(|rows| measured.select(rows));
            let values =
                self.measures
                    .iter()
                    .zip(Measure::each_of(self.measures, &old, &new, self.seed));
            let figures = Some(Figures {
                score: evidence.score,
                score_low: Some(evidence.interval.0),
                score_high: Some(evidence.interval.1),
                p: Some(evidence.p),
                apd: Measure::Apd.of(&old, &new, 0),
                measures: values
                    .filter_map(|(measure, value)| Some((measure.column(), value?)))
                    .collect(),
                ..Figures::default()
            });
            (
                PairResult {
                    uses,
                    figures,
                    ..PairResult::default()
                },
                evidence.p_is_capped,
            )
        };
        let (pairs, capped) = pairs.iter().map(score).unzip();
        (
            WordResult {
                pairs,
                ..self.senses(facts, word, &denoised)
            },
            capped,
        )
    }

    fn senses(&self, facts: &WordFacts, word: &WordVectors, denoised: &Vectors) -> WordResult {
        let labels = senses::induce(denoised, &self.space.calibration, self.seed);
        let typicality = senses::typicality(denoised, &labels);
        let novelty = senses::novelty(denoised, &word.periods(), self.seed);
        let mut uses = vec![None; facts.places.len()];
        for (row, place) in senses::map(denoised).into_iter().enumerate() {
            // More digits would only swell the stored result.
            let short = |value: f32| (value * 1e4).round() / 1e4;
            uses[facts.encoded[row]] = Some(UseResult {
                sense: labels[row],
                place: place.map(short),
                typicality: short(typicality[row]),
                novelty: short(novelty[row]),
            });
        }
        let sense = |sense: u32| {
            let mut rows: Vec<usize> = (0..labels.len())
                .filter(|&row| labels[row] == sense)
                .collect();
            let mut counts = vec![0; self.in_stretches.len()];
            rows.iter()
                .for_each(|&row| counts[word.places[row].period as usize] += 1);
            rows.sort_by(|&a, &b| typicality[b].total_cmp(&typicality[a]));
            let mut seen = HashSet::new();
            let (fresh, repeats): (Vec<usize>, Vec<_>) = rows
                .iter()
                .partition(|&&row| seen.insert(word.places[row].document));
            let typical = fresh.into_iter().chain(repeats).take(TYPICAL_USES);
            Sense {
                counts,
                context_words: Vec::new(),
                typical: typical.map(|row| facts.encoded[row]).collect(),
            }
        };
        WordResult {
            senses: (0..cluster_count(&labels) as u32).map(sense).collect(),
            uses,
            ..WordResult::default()
        }
    }

    fn drift(&self, periods: [usize; 2]) -> Drift {
        let ((forms, places), calibration) = (self.background, &self.space.calibration);
        let mut by_form = vec![[Vec::new(), Vec::new()]; cluster_count(forms)];
        for (row, (&form, place)) in forms.iter().zip(places).enumerate() {
            if let Some(side) = periods
                .iter()
                .position(|&period| period == place.period as usize)
            {
                by_form[form as usize][side].push(row);
            }
        }
        let units: Vec<u64> = places.iter().map(|place| place.unit).collect();
        let measure = |rows: [Vec<usize>; 2]| {
            let [old, new] = rows.map(|rows| PeriodUses::of(&self.space.background, &units, &rows));
            WordDrift::of(&old, &new, calibration)
        };
        let words: Vec<_> = by_form.into_par_iter().filter_map(measure).collect();
        Drift::of(&words, calibration)
    }
}

fn sides(word: &WordVectors, periods: [usize; 2]) -> [PeriodUses; 2] {
    periods.map(|period| PeriodUses::of(&word.vectors, &word.units(), &word.rows_in(period)))
}

fn largest_shift(steps: &[PairResult]) -> Option<usize> {
    let scores = steps
        .iter()
        .map(|step| step.figures.as_ref().map_or(0.0, |figures| figures.score));
    let largest = scores.enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
    largest
        .filter(|&(_, score)| steps.len() > 1 && score > 0.0)
        .map(|(step, _)| step)
}
