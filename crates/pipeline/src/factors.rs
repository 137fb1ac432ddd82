//! The labels that Laicher et al. (2021) test clusters against, and what the test finds.

use rayon::prelude::*;
use sensedrift_analysis::bias::{Factor, Influence, gold_ari, verdict};
use sensedrift_analysis::labels::{cluster_count, number_labels};
use sensedrift_analysis::stats::mean;
use sensedrift_corpus::{Sample, Use};
use serde::{Deserialize, Serialize};

use crate::result::Comparison;
use crate::table::{Kind, Table};

/// Tokens at each end of a sentence that count as its beginning or end.
const EDGE: u32 = 3;
/// Fewer uses cannot be split into clusters.
pub const MIN_USES: usize = 3;

/// What the clusters of one word follow, or the mean of that over words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClusterBias {
    /// How many clusters there are.
    pub clusters: f64,
    /// Against the gold clusters, if the input has them.
    pub ari: Option<f64>,
    /// Each factor that the input allows to test. Proper names need POS tags.
    pub influences: Vec<(Factor, Influence)>,
}

impl ClusterBias {
    /// `sample` is the text as written, whatever the model read. `clusters` has a label per use.
    pub fn of(sample: &Sample, uses: &[&Use], clusters: &[u32], seed: u64) -> Self {
        let gold: Vec<Option<u32>> = uses.iter().map(|word_use| gold_cluster(word_use)).collect();
        let influence = |factor| {
            Some((
                factor,
                Influence::of(&labels(factor, sample, uses)?, clusters, &gold, seed),
            ))
        };
        Self {
            clusters: cluster_count(&number_labels(clusters)) as f64,
            ari: gold_ari(clusters, &gold),
            influences: Factor::ALL.into_iter().filter_map(influence).collect(),
        }
    }

    pub fn mean(words: &[&Self]) -> Self {
        let over_words = |factor| {
            let found: Vec<Influence> = words
                .iter()
                .filter_map(|word| word.influence(factor))
                .collect();
            Some((factor, Influence::mean(&found)?))
        };
        Self {
            clusters: mean(words.iter().map(|word| word.clusters)).unwrap_or(0.0),
            ari: mean(words.iter().filter_map(|word| word.ari)),
            influences: Factor::ALL.into_iter().filter_map(over_words).collect(),
        }
    }

    pub fn influence(&self, factor: Factor) -> Option<Influence> {
        self.influences
            .iter()
            .find(|(tested, _)| *tested == factor)
            .map(|(_, influence)| *influence)
    }

    /// A row per factor, with its baselines.
    pub fn table(&self, title: String) -> Table {
        Table::of(Factor::ALL)
            .column("factor", Kind::Label, Factor::name)
            .column("influence", Kind::Figure, |factor| {
                Some(self.influence(factor)?.clusters)
            })
            .column("random", Kind::Figure, |factor| {
                Some(self.influence(factor)?.random)
            })
            .column("gold", Kind::Figure, |factor| self.influence(factor)?.gold)
            .titled(title)
    }

    /// The mean over a comparison's words, for its senses. None if no word has enough uses.
    pub fn of_senses(
        Comparison {
            run, sample, words, ..
        }: &Comparison,
    ) -> Option<Self> {
        let tested = sample
            .words
            .par_iter()
            .zip(words)
            .filter_map(|(word, result)| {
                let found = word.uses.iter().zip(&result.uses);
                let (uses, senses): (Vec<&Use>, Vec<u32>) = found
                    .filter_map(|(word_use, found)| Some((word_use, found.as_ref()?.sense)))
                    .unzip();
                (uses.len() >= MIN_USES)
                    .then(|| Self::of(sample, &uses, &senses, run.settings.read.seed))
            });
        let tested: Vec<Self> = tested.collect();
        (!tested.is_empty()).then(|| Self::mean(&tested.iter().collect::<Vec<_>>()))
    }

    /// One sentence in plain words.
    pub fn verdict(&self) -> String {
        verdict(&self.influences, self.ari)
    }
}

pub fn gold_cluster(word_use: &Use) -> Option<u32> {
    word_use.details.as_ref()?.gold_cluster
}

/// Uses are alike if the input spells their target alike.
pub fn form_labels(sample: &Sample, uses: &[&Use]) -> Vec<u32> {
    number_labels(uses.iter().map(|word_use| {
        let original = word_use
            .details
            .as_ref()
            .and_then(|details| details.original_form.as_deref());
        original.unwrap_or_else(|| sample.form_of(word_use))
    }))
}

fn labels(factor: Factor, sample: &Sample, uses: &[&Use]) -> Option<Vec<u32>> {
    let each =
        |label: &dyn Fn(&Use) -> Option<u32>| uses.iter().map(|word_use| label(word_use)).collect();
    match factor {
        Factor::Form => Some(form_labels(sample, uses)),
        Factor::Position => each(&|word_use| Some(position(sample, word_use))),
        Factor::Names => each(&|word_use| {
            Some(
                sample
                    .passage_of(word_use)
                    .annotation
                    .as_ref()?
                    .names?
                    .min(2),
            )
        }),
        Factor::Corpus => each(&|word_use| Some(sample.period_of(word_use) as u32)),
    }
}

/// 0 among a sentence's first three tokens, 2 among its last three, and else 1.
fn position(sample: &Sample, word_use: &Use) -> u32 {
    let marked = word_use
        .details
        .as_ref()
        .and_then(|details| details.tokens_around);
    let whole_passage = || {
        word_use
            .span
            .tokens_around(&sample.passage_of(word_use).text)
    };
    match marked.unwrap_or_else(whole_passage) {
        [..EDGE, _] => 0,
        [_, ..EDGE] => 2,
        _ => 1,
    }
}
