//! Scores each word in each pair of periods, then judges it against all the others.

use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;
use rayon::prelude::*;
use sensedrift_analysis::Vectors;
use sensedrift_analysis::clustering::cluster_count;
use sensedrift_analysis::measures::Measure;
use sensedrift_analysis::verdict::{self, Drift, Evidence, PeriodUses, TestOptions, WordDrift};
use sensedrift_corpus::Sample;

use super::senses::SenseDescriber;
use super::{Figures, Pair, PairResult, WordResult, cautions};
use crate::session::counted;
use crate::{Embedded, Session, WordVectors};

const FIRST_PERMUTATIONS: usize = 2000;

pub(super) fn score_words(
    session: &Session,
    sample: &Sample,
    embedded: &Embedded,
) -> Result<(Vec<Pair>, Vec<WordResult>)> {
    let (documents, in_blocks) = independent_units(embedded.sample);
    let options = TestOptions {
        scale: embedded.scale,
        max_permutations: FIRST_PERMUTATIONS,
        seed: session.settings.read.seed,
    };
    let scorer = Scorer {
        session,
        embedded,
        documents,
        options,
    };
    let count = sample.periods.len();
    let steps = super::period_pairs(count);
    let pair = |periods: [usize; 2]| Pair {
        periods,
        drift: scorer.drift(periods),
        tested_in_blocks: periods.iter().any(|&period| in_blocks[period]),
    };
    let pairs: Vec<Pair> = steps.map(pair).collect();

    let (describer, done) = (SenseDescriber::new(sample), AtomicU64::new(0));
    let score = |word: usize| {
        session.check_cancelled()?;
        let vectors = embedded.word(word, 0)?;
        let denoised = embedded.denoised(&vectors);
        let (results, capped): (_, Vec<bool>) = pairs
            .iter()
            .map(|pair| scorer.score(word, &vectors, pair.periods))
            .unzip();
        let (senses, uses) = describer.describe(word, &vectors, &denoised, options);
        session.monitor.progress(
            "Scoring",
            done.fetch_add(1, Ordering::Relaxed) + 1,
            sample.words.len() as u64,
        );
        Ok((
            WordResult {
                pairs: results,
                senses,
                uses,
                largest_shift: None,
            },
            capped,
        ))
    };
    let (mut words, capped): (Vec<_>, Vec<_>) = (0..sample.words.len())
        .into_par_iter()
        .map(score)
        .collect::<Result<_>>()?;

    for (index, pair) in pairs.iter().enumerate() {
        let mut tested: Vec<_> = words
            .iter_mut()
            .enumerate()
            .filter_map(|(word, result)| Some((word, result.pairs[index].figures.as_mut()?)))
            .collect();
        // Among many words, a few real changes need a finer p than all words could be given.
        let max_permutations = verdict::permutations_needed(
            tested.len(),
            capped.iter().filter(|pairs| pairs[index]).count(),
        );
        let is_held_up = |word: usize| capped[word][index] && max_permutations > FIRST_PERMUTATIONS;
        tested
            .par_iter_mut()
            .filter(|(word, _)| is_held_up(*word))
            .try_for_each(|(word, figures)| {
                session.check_cancelled()?;
                let vectors = embedded.word(*word, 0)?;
                let options = TestOptions {
                    max_permutations,
                    ..options
                };
                figures.p = scorer.test(*word, &vectors, pair.periods, options).p;
                anyhow::Ok(())
            })?;
        let q_values = verdict::q_values(
            &tested
                .iter()
                .map(|(_, figures)| figures.p)
                .collect::<Vec<_>>(),
        );
        for ((_, figures), q) in tested.iter_mut().zip(q_values) {
            (figures.q, figures.changed) = (q, pair.drift.is_change(figures.score, q));
        }
    }
    words
        .par_iter_mut()
        .zip(&sample.words)
        .for_each(|(result, word)| {
            cautions::explain(sample, word, &pairs, result);
            let scores = result.pairs[..count - 1]
                .iter()
                .map(|step| step.figures.as_ref().map_or(0.0, |f| f.score));
            let largest = scores.enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
            result.largest_shift = largest
                .filter(|&(_, score)| count > 2 && score > 0.0)
                .map(|(step, _)| step);
        });
    Ok((pairs, words))
}

/// The document or block of each passage, and for each period whether it was cut into blocks.
fn independent_units(sample: &Sample) -> (Vec<u64>, Vec<bool>) {
    let mut by_period = vec![Vec::new(); sample.periods.len()];
    for index in 0..sample.passages.len() {
        by_period[sample.period_of_passage(index)].push(index);
    }
    let mut units = vec![0; sample.passages.len()];
    let cut = |indices: &Vec<usize>| {
        let places: Vec<_> = indices
            .iter()
            .map(|&index| {
                (
                    sample.passages[index].document,
                    sample.passages[index].position,
                )
            })
            .collect();
        let (ids, in_blocks) = verdict::documents_or_blocks(&places);
        indices
            .iter()
            .zip(ids)
            .for_each(|(&index, id)| units[index] = id);
        in_blocks
    };
    let in_blocks = by_period.iter().map(cut).collect();
    (units, in_blocks)
}

struct Scorer<'a> {
    session: &'a Session,
    embedded: &'a Embedded<'a>,
    /// By passage.
    documents: Vec<u64>,
    options: TestOptions,
}

impl Scorer<'_> {
    /// Also says whether more permutations would lower `p`.
    fn score(&self, word: usize, vectors: &WordVectors, periods: [usize; 2]) -> (PairResult, bool) {
        let sample = self.embedded.sample;
        let uses = periods.map(|period| vectors.rows_in(period).count());
        if uses.iter().any(|&count| count < sample.min_uses) {
            return (self.unscored(word, periods), false);
        }
        let evidence = self.test(word, vectors, periods, self.options);
        let [old, new] = periods.map(|period| vectors.vectors.select(vectors.rows_in(period)));
        let extra = &self.session.settings.measure;
        let values = extra
            .iter()
            .zip(Measure::each_of(extra, &old, &new, self.options.seed));
        let figures = Figures {
            score: evidence.score,
            score_low: evidence.interval.0,
            score_high: evidence.interval.1,
            p: evidence.p,
            apd: Measure::Apd.of(&old, &new, 0).unwrap_or_default(),
            measures: values
                .filter_map(|(measure, value)| Some((measure.column(), value?)))
                .collect(),
            ..Figures::default()
        };
        (
            PairResult {
                uses,
                figures: Some(figures),
                ..PairResult::default()
            },
            evidence.p_is_capped,
        )
    }

    fn unscored(&self, word: usize, periods: [usize; 2]) -> PairResult {
        let sample = self.embedded.sample;
        let found = &sample.words[word].uses;
        let uses = periods.map(|period| {
            found
                .iter()
                .filter(|word_use| sample.period_of(word_use) == period)
                .count()
        });
        let [old, new] = periods.map(|period| &sample.periods[period].name);
        let note = match uses {
            [0, 0] => format!("not found in {old} or {new}"),
            _ if uses.iter().all(|&count| count >= sample.min_uses) => {
                "too few uses are left, as the model's tokeniser drops the target".into()
            }
            [in_old, in_new] => format!(
                "too rare: {} in {old} and {in_new} in {new}, where {} are needed",
                counted(in_old as u64, "use"),
                sample.min_uses
            ),
        };
        PairResult {
            uses,
            unscored: Some(note),
            ..PairResult::default()
        }
    }

    fn test(
        &self,
        word: usize,
        vectors: &WordVectors,
        periods: [usize; 2],
        options: TestOptions,
    ) -> Evidence {
        let uses = &self.embedded.sample.words[word].uses;
        let rows = periods.map(|period| vectors.rows_in(period).collect());
        let passage_of = |row: usize| uses[vectors.uses[row]].passage as usize;
        self.with_sides(vectors.unsmoothed(), rows, passage_of, |old, new| {
            verdict::assess(old, new, options)
        })
    }

    /// Gives `measure` the old and the new `rows` of `vectors`, with their documents.
    fn with_sides<T>(
        &self,
        vectors: &Vectors,
        rows: [Vec<usize>; 2],
        passage_of: impl Fn(usize) -> usize,
        measure: impl Fn(PeriodUses, PeriodUses) -> T,
    ) -> T {
        let sides = rows.map(|rows| {
            let documents: Vec<u64> = rows
                .iter()
                .map(|&row| self.documents[passage_of(row)])
                .collect();
            (vectors.select(rows), documents)
        });
        let [old, new] = sides
            .each_ref()
            .map(|(vectors, documents)| PeriodUses { vectors, documents });
        measure(old, new)
    }

    fn drift(&self, periods: [usize; 2]) -> Drift {
        let (background, vectors) = self.embedded.background();
        let mut by_form = vec![[Vec::new(), Vec::new()]; cluster_count(&background.forms)];
        for (row, (&form, &period)) in background.forms.iter().zip(&background.periods).enumerate()
        {
            if let Some(side) = periods
                .iter()
                .position(|&compared| compared == period as usize)
            {
                by_form[form as usize][side].push(row);
            }
        }
        let measure = |rows| {
            self.with_sides(
                vectors,
                rows,
                |row| background.places[row].0,
                |old, new| WordDrift::of(old, new, self.options.scale),
            )
        };
        Drift::of(
            &by_form
                .into_par_iter()
                .filter_map(measure)
                .collect::<Vec<_>>(),
        )
    }
}
