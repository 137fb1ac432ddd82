//! What clusters follow apart from meaning (Laicher et al. 2021, section 4).
//!
//! A factor labels each use, say by its spelling. Its influence is the ARI between those labels
//! and the clusters, and means something only beside two baselines.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use crate::clustering::ari;
use crate::stats::mean;

const SHUFFLES: usize = 10;
/// An influence within this of its baselines is not worth a warning.
const MARGIN: f64 = 0.05;
/// Without gold clusters to compare with, the ARI from which a factor counts as the main one.
const DOMINANT: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Factor {
    Form,
    Position,
    Names,
    Corpus,
}

/// The ARI of a factor with three clusterings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Influence {
    pub clusters: f64,
    /// With the same clusters dealt out at random.
    pub random: f64,
    /// With the gold clusters, if there are any.
    pub gold: Option<f64>,
}

impl Factor {
    pub const ALL: [Self; 4] = [Self::Form, Self::Position, Self::Names, Self::Corpus];

    pub fn name(self) -> &'static str {
        match self {
            Self::Form => "form",
            Self::Position => "position",
            Self::Names => "names",
            Self::Corpus => "corpus",
        }
    }

    fn in_plain_words(self) -> &'static str {
        match self {
            Self::Form => "spelling",
            Self::Position => "the word's place in the sentence",
            Self::Names => "the number of proper names nearby",
            Self::Corpus => "the corpus that a use comes from",
        }
    }
}

impl Influence {
    /// For one word. `gold` has `None` for a use that people put in no cluster.
    pub fn of(factor: &[u32], clusters: &[u32], gold: &[Option<u32>], seed: u64) -> Self {
        // ARI calls two single groups a perfect match, but what never varies influences nothing.
        let follows = |factor: &[u32], clusters: &[u32]| {
            let varies = factor.iter().any(|label| *label != factor[0]);
            if varies { ari(factor, clusters) } else { 0.0 }
        };
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let mut shuffled = clusters.to_vec();
        let by_chance = (0..SHUFFLES).map(|_| {
            shuffled.shuffle(&mut random);
            follows(factor, &shuffled)
        });
        Self {
            clusters: follows(factor, clusters),
            random: mean(by_chance).unwrap_or(0.0),
            gold: with_gold(factor, gold).map(|(factor, gold)| follows(&factor, &gold)),
        }
    }

    /// The mean over words.
    pub fn mean(words: &[Self]) -> Option<Self> {
        Some(Self {
            clusters: mean(words.iter().map(|word| word.clusters))?,
            random: mean(words.iter().map(|word| word.random))?,
            gold: mean(words.iter().filter_map(|word| word.gold)),
        })
    }

    /// How far the influence lies above the higher baseline.
    pub fn excess(self) -> f64 {
        self.clusters - self.random.max(self.gold.unwrap_or(self.random))
    }
}

/// The ARI against gold clusters, over the uses that have one.
pub fn gold_ari(clusters: &[u32], gold: &[Option<u32>]) -> Option<f64> {
    with_gold(clusters, gold).map(|(clusters, gold)| ari(&clusters, &gold))
}

fn with_gold(labels: &[u32], gold: &[Option<u32>]) -> Option<(Vec<u32>, Vec<u32>)> {
    let pairs = labels.iter().zip(gold);
    let known: (Vec<_>, Vec<_>) = pairs.filter_map(|(a, b)| Some((*a, (*b)?))).unzip();
    (known.0.len() > 1).then_some(known)
}

/// One sentence on what the clusters follow. As in the paper, a factor matters if it is above both
/// baselines, and dominates if it is also above the clusters' ARI with the gold senses.
pub fn verdict(influences: &[(Factor, Influence)], gold_ari: Option<f64>) -> String {
    let notable = influences
        .iter()
        .filter(|(_, found)| found.excess() > MARGIN);
    let strongest = notable.max_by(|a, b| a.1.excess().total_cmp(&b.1.excess()));
    let Some((factor, influence)) = strongest else {
        let baseline = if gold_ari.is_some() {
            "the gold senses do"
        } else {
            "by chance"
        };
        return format!("These clusters follow no factor tested clearly more than {baseline}.");
    };
    let cause = factor.in_plain_words();
    let verdict = match (influence.clusters > gold_ari.unwrap_or(DOMINANT), gold_ari) {
        (true, Some(_)) => format!("These clusters mostly follow {cause}, more than meaning."),
        (true, None) => format!("These clusters mostly follow {cause}."),
        (false, Some(_)) => format!("These clusters follow meaning most, but also {cause}."),
        (false, None) => format!("These clusters partly follow {cause}."),
    };
    match (factor, gold_ari) {
        (Factor::Corpus, None) => verdict + " Real change would look the same.",
        _ => verdict,
    }
}
