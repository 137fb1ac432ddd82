//! The type-based methods and their options.

use anyhow::{Result, bail};
use sensedrift_analysis::types::skipgram::SkipGram;
use serde::{Deserialize, Serialize};

const COLLOCATION_WINDOW: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum TypeMethod {
    /// Skip-gram per period, orthogonal Procrustes and cosine distance
    #[value(alias = "skipgram", alias = "word2vec")]
    Sgns,
    /// The absolute difference in relative frequency
    Frequency,
    /// The cosine distance between bags of collocations
    Collocations,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[command(about = None, long_about = None)]
pub struct TypeOptions {
    /// The context in words a side [default: 10 for sgns, 5 for collocations]
    #[arg(long, value_name = "N", requires = "method")]
    pub context_words: Option<usize>,

    /// The length of skip-gram vectors [default: 300]
    #[arg(long, value_name = "N", requires = "method")]
    pub dimensions: Option<usize>,

    /// Negative samples per pair of words [default: 5]
    #[arg(long, value_name = "N", requires = "method")]
    pub negatives: Option<usize>,

    /// The share of the text above which a word is thinned out [default: 0.001]
    #[arg(long, value_name = "SHARE", requires = "method")]
    pub subsampling: Option<f64>,

    /// Passes over each period [default: 5]
    #[arg(long, value_name = "N", requires = "method")]
    pub epochs: Option<usize>,

    /// The fewest occurrences that give a word a vector or a score [default: 5]
    #[arg(long, value_name = "N", requires = "method")]
    pub min_count: Option<usize>,
}

impl TypeOptions {
    /// The options with their defaults filled in.
    pub fn resolve(&self, method: TypeMethod) -> Result<SkipGram> {
        let within = |name: &str, value: Option<usize>, usual: usize, most: usize| match value
            .unwrap_or(usual)
        {
            value if (1..=most).contains(&value) => Ok(value),
            _ => bail!("--{name} must be from 1 to {most}"),
        };
        let usual = SkipGram::default();
        let window = if method == TypeMethod::Collocations {
            COLLOCATION_WINDOW
        } else {
            usual.window
        };
        let subsampling = self.subsampling.unwrap_or(usual.subsampling);
        if !(0.0..1.0).contains(&subsampling) {
            bail!("--subsampling is a share of the text, such as 0.001, or 0 for none");
        }
        Ok(SkipGram {
            dimensions: within("dimensions", self.dimensions, usual.dimensions, 4096)?,
            window: within("context-words", self.context_words, window, 1000)?,
            negatives: within("negatives", self.negatives, usual.negatives, 1000)?,
            epochs: within("epochs", self.epochs, usual.epochs, 10_000)?,
            min_count: within(
                "min-count",
                self.min_count,
                usual.min_count as usize,
                1 << 30,
            )? as u64,
            subsampling,
        })
    }
}
