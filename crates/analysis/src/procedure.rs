//! The whole procedure: the drift of ordinary words, each word's senses and scores, and then its
//! verdict among all the others.

use std::collections::{BTreeSet, HashSet};

use rayon::prelude::*;

use crate::findings::{
    Contrast, Figures, Pair, PairDrift, Sense, UseResult, WordResult, period_pairs,
};
use crate::labels::cluster_count;
use crate::measures::Measure;
use crate::space::{Space, denoised};
use crate::timeline::Timeline;
use crate::vectors::Vectors;
use crate::verdict::{self, Drift, Effect, Evidence, FALSE_DISCOVERY_RATE, Shades, Sides, Test};
use crate::word::{Enough, Place, WordFacts, WordVectors};
use crate::{cautions, dating, lifespan, senses};

const FIRST_PERMUTATIONS: usize = 2000;
const TYPICAL_USES: usize = 5;

/// What a comparison asks, and what all its words share.
pub struct Study<'a> {
    pub space: &'a Space,
    /// The form and the place of each of the space's background rows.
    pub background: (&'a [u32], &'a [Place]),
    pub timeline: Timeline,
    /// Each period's running words, if they are known and the periods have an order.
    pub sizes: Option<Vec<u64>>,
    /// For each period, whether it has several documents.
    pub has_many_documents: Vec<bool>,
    /// For each period, whether its permutation units are stretches of documents.
    pub in_stretches: Vec<bool>,
    pub enough: Enough,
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
        let ((forms, places), periods) = (self.background, self.in_stretches.len());
        let drift = Drift::of(
            &self.space.background,
            forms,
            places,
            &self.timeline,
            periods,
        );
        let score = |word: usize| {
            Ok(self.score_word(&words[word], &vectors_of(word)?, &drift)).inspect(|_| on_scored())
        };
        let mut results: Vec<WordResult> = (0..words.len())
            .into_par_iter()
            .map(score)
            .collect::<Result<_, E>>()?;

        self.control_discoveries(
            &mut results,
            |result| std::slice::from_mut(&mut result.overall),
            false,
            &vectors_of,
        )?;
        if periods > 2 {
            self.control_discoveries(&mut results, |result| &mut result.pairs, true, &vectors_of)?;
        }
        results
            .par_iter_mut()
            .zip(words)
            .for_each(|(result, word)| self.conclude(result, word));

        let compared: BTreeSet<_> = results
            .iter()
            .flat_map(|result| &result.pairs)
            .map(Contrast::periods)
            .map(|[old, new]| (new > old + 1, [old, new]))
            .collect();
        let pair = |(_, periods): (bool, [usize; 2])| {
            let (sides, calibration) =
                (periods.map(|period| vec![period]), &self.space.calibration);
            Pair {
                periods,
                drift: Some(PairDrift {
                    words: drift.words,
                    ordinary: drift.excess(&sides).sqrt(),
                    threshold: drift.threshold(&sides, calibration),
                }),
                tested_in_stretches: periods.iter().any(|&period| self.in_stretches[period]),
            }
        };
        Ok((compared.into_iter().map(pair).collect(), results))
    }

    /// Gives a q to each of the words' `contrasts`, as one family of tests.
    fn control_discoveries<E: Send>(
        &self,
        results: &mut [WordResult],
        contrasts: fn(&mut WordResult) -> &mut [Contrast],
        are_pairs: bool,
        vectors_of: &(impl Fn(usize) -> Result<WordVectors, E> + Sync),
    ) -> Result<(), E> {
        let mut tested = Vec::new();
        for (word, result) in results.iter_mut().enumerate() {
            let scored = contrasts(result).iter_mut();
            tested.extend(scored.filter_map(|Contrast { sides, figures, .. }| {
                Some((word, &*sides, figures.as_mut()?))
            }));
        }
        // The smallest p is 1 / permutations. If that could hold q above its bar, draw more.
        let is_at_floor = |figures: &Figures| {
            figures
                .p
                .is_some_and(|p| p < 3.5 / FIRST_PERMUTATIONS as f64)
        };
        let needed = verdict::permutations_needed(
            tested.len(),
            tested
                .iter()
                .filter(|(.., figures)| is_at_floor(figures))
                .count(),
        );
        let held_up = tested
            .par_iter_mut()
            .filter(|(.., figures)| needed > FIRST_PERMUTATIONS && is_at_floor(figures));
        held_up.try_for_each(|(word, sides, figures)| {
            let word = vectors_of(*word)?;
            let periods = if are_pairs {
                sides.concat()
            } else {
                (0..self.in_stretches.len()).collect()
            };
            let units =
                Shades::of(&word, self.seed).units(&word, &periods, &self.space.calibration);
            figures.p = Some(Test::new(&units).p(needed, self.seed));
            Ok(())
        })?;
        let p_values: Vec<f64> = tested
            .iter()
            .filter_map(|(.., figures)| figures.p)
            .collect();
        for ((.., figures), q) in tested.iter_mut().zip(verdict::q_values(&p_values)) {
            figures.q = Some(q);
            figures.changed = q <= FALSE_DISCOVERY_RATE
                && figures
                    .threshold
                    .is_some_and(|threshold| figures.score > threshold);
        }
        Ok(())
    }

    /// What follows from the word's verdict. No pair has changed unless the word has.
    fn conclude(&self, result: &mut WordResult, word: &WordFacts) {
        if let [only] = &mut result.pairs[..] {
            only.figures.clone_from(&result.overall.figures);
        }
        if !result.overall.changed() {
            result.date = None;
            result
                .pairs
                .iter_mut()
                .filter_map(|pair| pair.figures.as_mut())
                .for_each(|figures| figures.changed = false);
        }
        let explain = |contrast| {
            cautions::explained(
                contrast,
                result,
                word,
                &self.has_many_documents,
                &self.space.calibration,
            )
        };
        (result.overall, result.pairs) = (
            explain(&result.overall),
            result.pairs.iter().map(explain).collect(),
        );
        result.largest_shift = largest_shift(&result.pairs[..self.in_stretches.len() - 1]);
        if let Some(sizes) = &self.sizes {
            [result.appeared, result.vanished] =
                lifespan::events(word, sizes, self.enough.occurrences, &self.timeline);
        }
    }

    fn score_word(&self, facts: &WordFacts, word: &WordVectors, drift: &Drift) -> WordResult {
        let (calibration, all): (_, Vec<usize>) = (
            &self.space.calibration,
            (0..self.in_stretches.len()).collect(),
        );
        let sampled: Vec<usize> = all
            .iter()
            .map(|&period| word.rows_in(period).len())
            .collect();
        let suffice = |periods: &[usize]| self.enough.within(periods, &facts.counts, &sampled);
        let first = all
            .iter()
            .position(|&period| suffice(&[period]))
            .unwrap_or(0);
        let denoised = denoised(&word.vectors, calibration, self.seed);
        let mut result = self.senses(facts, word, &denoised);
        result.count_shares(&facts.places);
        let pair =
            |periods: [usize; 2]| Contrast::of_pair(periods, periods.map(|period| sampled[period]));
        result.pairs = period_pairs(all.len(), first).map(pair).collect();
        result.overall = pair([0, all.len() - 1]);
        if !self.enough.to_compare(&facts.counts, &sampled) {
            return result;
        }

        let shades = Shades::of(word, self.seed);
        let smooth = verdict::principal_components(&denoised, self.seed);
        let measured = if self.space.has_head() {
            &denoised
        } else {
            &word.vectors
        };
        let figures = |sides: &Sides, test: &Test| {
            let effect = |vectors, ridge| {
                Effect::between(
                    vectors,
                    &word.places,
                    sides,
                    ridge,
                    calibration.document_correlation,
                )
            };
            let evidence = Evidence {
                senses: effect(&smooth, calibration.sense_ridge),
                shades: effect(&shades.components, calibration.shade_ridge),
                ordinary_shades: calibration.drift_in_shades * drift.excess(sides),
                p: test.p(FIRST_PERMUTATIONS, self.seed),
                selection_bias: test.selection_bias(),
            };
            let [score, low, high] = evidence.score(calibration);
            let [old, new] = sides
                .each_ref()
                .map(|side| measured.select(word.rows_within(side)));
            let values =
                self.measures
                    .iter()
                    .zip(Measure::each_of(self.measures, &old, &new, self.seed));
            Figures {
                score,
                score_low: Some(low),
                score_high: Some(high),
                threshold: Some(drift.threshold(sides, calibration)),
                p: Some(evidence.p),
                apd: Measure::Apd.of(&old, &new, 0),
                measures: values
                    .filter_map(|(measure, value)| Some((measure.column(), value?)))
                    .collect(),
                ..Figures::default()
            }
        };
        let units = shades.units(word, &all, calibration);
        let test = Test::new(&units);
        // With many periods the test pools them into bins, whose edges may miss the one cut that suffices.
        let only_cut = || {
            (1..all.len())
                .find(|&cut| suffice(&all[..cut]))
                .map(|cut| [all[..cut].to_vec(), all[cut..].to_vec()])
        };
        let sides = test
            .best_sides(suffice)
            .or_else(only_cut)
            .expect("the word has enough uses");
        let overall = figures(&sides, &test);
        result.date = overall
            .p
            .filter(|&p| p <= FALSE_DISCOVERY_RATE)
            .and_then(|_| dating::date(&units, &sides, &self.timeline));
        result.overall = Contrast {
            uses: sides.each_ref().map(|side| word.rows_within(side).len()),
            figures: Some(overall),
            sides,
            ..Contrast::default()
        };
        for pair in result
            .pairs
            .iter_mut()
            .filter(|pair| all.len() > 2 && pair.sides.iter().all(|side| suffice(side)))
        {
            pair.figures = Some(figures(
                &pair.sides,
                &Test::new(&shades.units(word, &pair.sides.concat(), calibration)),
            ));
        }
        result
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
                branch: 1,
                confidence: None,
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
                name: (sense + 1).to_string(),
                counts,
                typical: typical.map(|row| facts.encoded[row]).collect(),
                ..Sense::default()
            }
        };
        WordResult {
            senses: (0..cluster_count(&labels) as u32).map(sense).collect(),
            uses,
            ..WordResult::default()
        }
    }
}

fn largest_shift(steps: &[Contrast]) -> Option<usize> {
    let scores = steps
        .iter()
        .map(|step| step.figures.as_ref().map_or(0.0, |figures| figures.score));
    let largest = scores.enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
    largest
        .filter(|&(_, score)| steps.len() > 1 && score > 0.0)
        .map(|(step, _)| step)
}
