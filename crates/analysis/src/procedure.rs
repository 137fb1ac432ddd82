//! The whole procedure: each word's senses and scores, and then its verdict among all the others.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::findings::{Contrast, GroupVerdict, Pair, PairDrift, WordResult, period_pairs};
use crate::labels::cluster_count;
use crate::measures::Measure;
use crate::senses::{Detail, Given, Inventory};
use crate::space::{Space, denoised};
use crate::timeline::Timeline;
use crate::vectors::Vectors;
use crate::verdict::{Column, Drift, FALSE_DISCOVERY_RATE, Judge, Sides};
use crate::word::{Enough, WordFacts, WordVectors};
use crate::{cautions, discoveries, lifespan};

/// What a comparison asks, and what all its words share.
pub struct Study<'a> {
    pub space: &'a Space,
    pub drift: &'a Drift,
    pub timeline: Timeline,
    /// Each period's running words, if they are known and the periods have an order.
    pub sizes: Option<Vec<u64>>,
    /// For each period, whether it has several documents.
    pub has_many_documents: Vec<bool>,
    /// For each period, whether its permutation units are stretches of documents.
    pub in_stretches: Vec<bool>,
    /// What is known of the documents that might explain a change.
    pub columns: &'a [Column],
    pub enough: Enough,
    pub measures: &'a [Measure],
    pub detail: Detail,
    pub seed: u64,
}

/// A word's placed uses, and its senses if the user gave a file of them.
pub type Placed = (WordVectors, Option<Given>);

pub struct Outcome {
    pub pairs: Vec<Pair>,
    pub words: Vec<WordResult>,
    /// For each word, the centre of each of its senses.
    pub centres: Vec<Vectors>,
}

impl Study<'_> {
    /// `placed` is asked for a word when it is needed, so that few are in memory at once. `on_done`
    /// is told of each word that is. Without `verdicts`, only senses are found.
    pub fn run<E: Send>(
        &self,
        words: &[WordFacts],
        verdicts: bool,
        placed: impl Fn(usize) -> Result<Placed, E> + Sync,
        on_done: impl Fn() + Sync,
    ) -> Result<Outcome, E> {
        let study_word = |(index, facts): (usize, &WordFacts)| {
            let reading = self.read(placed(index)?);
            let mut result =
                reading
                    .inventory
                    .result(facts, self.periods(), facts.group_counts.len());
            if verdicts {
                self.score(facts, &reading, &mut result);
            }
            on_done();
            Ok((result, reading.inventory.centres))
        };
        let (mut results, centres): (Vec<_>, _) = words
            .par_iter()
            .enumerate()
            .map(study_word)
            .collect::<Result<_, E>>()?;
        if verdicts {
            self.control_discoveries(&mut results, placed)?;
            results
                .par_iter_mut()
                .zip(words)
                .for_each(|(result, word)| self.conclude(result, word));
        }
        Ok(Outcome {
            pairs: self.pairs(&results),
            words: results,
            centres,
        })
    }

    /// Whether the word will have changed, if these uses make that plain: more of them are unlikely
    /// to carry its score across the threshold. `counts` are its occurrences by period, and `growth`
    /// is how many times its sample has grown since the first look.
    pub fn foresee(&self, word: &WordVectors, counts: &[u64], growth: f64) -> Option<bool> {
        let sampled = word.sampled(self.periods());
        if !self.enough.to_compare(counts, &sampled) {
            return None;
        }
        let calibration = &self.space.calibration;
        let denoised = denoised(&word.vectors, calibration, self.seed);
        let figures = Judge::new(self, word, &denoised).glance(counts);
        // A small sample understates the change of a word with many senses, and more is cheap then.
        let doubt = calibration.doubt / growth.sqrt();
        let towards = |end: f64| figures.score + doubt * (end - figures.score);
        let threshold = figures.threshold?;
        if towards(figures.score_high?) < threshold {
            return Some(false);
        }
        let is_sure = figures.p? <= FALSE_DISCOVERY_RATE / 10.0;
        (is_sure && towards(figures.score_low?) > threshold).then_some(true)
    }

    fn periods(&self) -> usize {
        self.in_stretches.len()
    }

    fn read(&self, (word, given): Placed) -> Reading {
        let calibration = &self.space.calibration;
        let denoised = denoised(&word.vectors, calibration, self.seed);
        let inventory = Inventory::new(
            &word,
            &denoised,
            given.as_ref(),
            self.detail,
            calibration,
            self.seed,
        );
        Reading {
            word,
            denoised,
            inventory,
        }
    }

    fn score(&self, facts: &WordFacts, reading: &Reading, result: &mut WordResult) {
        let sampled = reading.word.sampled(self.periods());
        let suffice = |periods: &[usize]| self.enough.within(periods, &facts.counts, &sampled);
        let first = (0..self.periods()).position(|period| suffice(&[period]));
        let pair =
            |periods: [usize; 2]| Contrast::of_pair(periods, periods.map(|period| sampled[period]));
        result.pairs = period_pairs(self.periods(), first.unwrap_or(0))
            .map(pair)
            .collect();
        result.overall = pair([0, self.periods() - 1]);
        result.follows_given_senses = reading.inventory.is_regrouped;
        let in_group = |(group, counts): (u32, &Vec<u64>)| {
            let (word, denoised) = reading.evidence(Some(group));
            let sampled = word.sampled(self.periods());
            let ends = [0, self.periods() - 1];
            match self.enough.to_compare(counts, &sampled) {
                true => Judge::new(self, &word, &denoised).overall(counts),
                false => GroupVerdict {
                    overall: Contrast::of_pair(ends, ends.map(|period| sampled[period])),
                    date: None,
                },
            }
        };
        result.groups = (0..).zip(&facts.group_counts).map(in_group).collect();
        if !self.enough.to_compare(&facts.counts, &sampled) {
            return;
        }
        let (word, denoised) = reading.evidence(None);
        let judge = Judge::new(self, &word, &denoised);
        GroupVerdict {
            overall: result.overall,
            date: result.date,
        } = judge.overall(&facts.counts);
        self.measure(reading, &mut result.overall);
        for pair in &mut result.pairs {
            if self.periods() > 2 && pair.sides.iter().all(|side| suffice(side)) {
                *pair = judge.pair(pair.sides.clone());
                self.measure(reading, pair);
            }
        }
    }

    /// Adds the literature's measures.
    fn measure(&self, reading: &Reading, Contrast { sides, figures, .. }: &mut Contrast) {
        let Some(figures) = figures else { return };
        let vectors = if self.space.has_head() {
            &reading.denoised
        } else {
            &reading.word.vectors
        };
        let [old, new] = sides
            .each_ref()
            .map(|side| vectors.select(reading.word.rows_within(side)));
        let values =
            self.measures
                .iter()
                .zip(Measure::each_of(self.measures, &old, &new, self.seed));
        figures.measures = values
            .filter_map(|(measure, value)| Some((measure.column(), value?)))
            .collect();
        figures.apd = Measure::Apd.of(&old, &new, 0);
    }

    /// Words, pairs and groups are each a family of tests.
    fn control_discoveries<E: Send>(
        &self,
        results: &mut [WordResult],
        placed: impl Fn(usize) -> Result<Placed, E> + Sync,
    ) -> Result<(), E> {
        let all: Vec<usize> = (0..self.periods()).collect();
        let retest = |word: usize, group: Option<u32>, periods: &[usize], permutations: usize| {
            let (word, denoised) = self.read(placed(word)?).evidence(group);
            Ok(Judge::new(self, &word, &denoised).p(periods, permutations))
        };
        let words = results.iter_mut().map(|result| &mut result.overall);
        discoveries::control(words.enumerate(), |&word, _, count| {
            retest(word, None, &all, count)
        })?;
        let pairs = results
            .iter_mut()
            .enumerate()
            .flat_map(|(word, result)| result.pairs.iter_mut().map(move |pair| (word, pair)));
        discoveries::control(pairs, |&word, sides: &Sides, count| {
            retest(word, None, &sides.concat(), count)
        })?;
        let groups = results.iter_mut().enumerate().flat_map(|(word, result)| {
            let verdicts = (0..).zip(&mut result.groups);
            verdicts.map(move |(group, verdict)| ((word, group), &mut verdict.overall))
        });
        discoveries::control(groups, |&(word, group), _, count| {
            retest(word, Some(group), &all, count)
        })
    }

    /// What follows from the word's verdict. No pair has changed unless the word has.
    fn conclude(&self, result: &mut WordResult, word: &WordFacts) {
        if let [only] = &mut result.pairs[..] {
            only.clone_from(&result.overall);
        }
        for verdict in result
            .groups
            .iter_mut()
            .filter(|verdict| !verdict.overall.changed())
        {
            verdict.date = None;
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
        result.largest_shift = largest_shift(&result.pairs[..self.periods() - 1]);
        if let Some(sizes) = &self.sizes {
            [result.appeared, result.vanished] =
                lifespan::events(word, sizes, self.enough.occurrences, &self.timeline);
        }
    }

    /// Those that any word was compared in, the steps first.
    fn pairs(&self, results: &[WordResult]) -> Vec<Pair> {
        let all = results
            .iter()
            .flat_map(|result| &result.pairs)
            .map(Contrast::periods);
        let compared: BTreeSet<_> = all.map(|[old, new]| (new > old + 1, [old, new])).collect();
        let pair = |(_, periods): (bool, [usize; 2])| {
            let sides = periods.map(|period| vec![period]);
            Pair {
                periods,
                drift: Some(PairDrift {
                    words: self.drift.words,
                    ordinary: self.drift.excess(&sides).sqrt(),
                    threshold: self.drift.threshold(&sides, &self.space.calibration),
                }),
                tested_in_stretches: periods.iter().any(|&period| self.in_stretches[period]),
            }
        };
        compared.into_iter().map(pair).collect()
    }
}

/// A word's uses with their senses.
struct Reading {
    word: WordVectors,
    denoised: Vectors,
    inventory: Inventory,
}

impl Reading {
    /// The uses that a verdict rests on, as they are and denoised: all, or those of one group. Where
    /// the user regrouped them, a use is its sense and nothing else.
    fn evidence(&self, group: Option<u32>) -> (WordVectors, Vectors) {
        let places = &self.word.places;
        let rows: Vec<usize> = (0..places.len())
            .filter(|&row| group.is_none() || places[row].group == group)
            .collect();
        let word = self.word.select(&rows);
        if !self.inventory.is_regrouped {
            return (word, self.denoised.select(rows));
        }
        let senses = &self.inventory.labels;
        let mut vectors = Vectors::zeros(rows.len(), cluster_count(senses));
        for (vector, row) in vectors.rows_mut().zip(rows) {
            vector[senses[row] as usize] = 1.0;
        }
        (
            WordVectors {
                vectors: vectors.clone(),
                ..word
            },
            vectors,
        )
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
