//! The type-based methods and their options.

use anyhow::{Result, bail};
use sensedrift_analysis::labelling::Labelling;
use sensedrift_analysis::types::skipgram::SkipGram;
use serde::{Deserialize, Serialize};

const COLLOCATION_WINDOW: usize = 5;
pub const TYPE_OPTIONS: [&str; 8] = [
    "method",
    "label",
    "context_words",
    "dimensions",
    "negatives",
    "subsampling",
    "epochs",
    "min_count",
];
/// The settings of the methods that encode uses.
pub const ENCODER_OPTIONS: [&str; 19] = [
    "senses",
    "detail",
    "by",
    "balance",
    "preset",
    "model",
    "adapter",
    "layers",
    "preprocess",
    "space",
    "head",
    "window",
    "measure",
    "precision",
    "pooling",
    "device",
    "no_cache",
    "max_uses",
    "neighbours",
];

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
#[serde(default)]
#[command(about = None, long_about = None)]
pub struct TypeOptions {
    /// Compare whole corpora with one of these, instead of encoding uses
    #[arg(long, value_enum)]
    pub method: Option<TypeMethod>,

    /// What counts as changed: top:7, threshold:0.4 or deviations:1 (above the mean) [default:
    /// deviations:1]
    #[arg(long, value_name = "RULE")]
    pub label: Option<Labelling>,

    /// The context in words a side [default: 10 for sgns, 5 for collocations]
    #[arg(long, value_name = "N")]
    pub context_words: Option<usize>,

    /// The length of skip-gram vectors [default: 300]
    #[arg(long, value_name = "N")]
    pub dimensions: Option<usize>,

    /// Negative samples per pair of words [default: 5]
    #[arg(long, value_name = "N")]
    pub negatives: Option<usize>,

    /// The share of the text above which a word is thinned out [default: 0.001]
    #[arg(long, value_name = "SHARE")]
    pub subsampling: Option<f64>,

    /// Passes over each period [default: 5]
    #[arg(long, value_name = "N")]
    pub epochs: Option<usize>,

    /// The fewest occurrences that give a word a vector or a score [default: 5]
    #[arg(long, value_name = "N")]
    pub min_count: Option<usize>,
}

impl TypeOptions {
    /// Whether the setting of this name has no effect under the chosen method.
    pub fn ignores(&self, name: &str) -> bool {
        let is_skip_gram = ["dimensions", "negatives", "subsampling", "epochs"].contains(&name);
        match self.method {
            None => TYPE_OPTIONS.contains(&name),
            Some(_) if ENCODER_OPTIONS.contains(&name) => true,
            Some(TypeMethod::Sgns) => false,
            Some(TypeMethod::Collocations) => is_skip_gram,
            Some(TypeMethod::Frequency) => is_skip_gram || name == "context_words",
        }
    }

    /// With the defaults filled in.
    pub fn resolve(&self) -> Result<(SkipGram, Labelling)> {
        let within = |name: &str, value: Option<usize>, usual: usize, most: usize| match value
            .unwrap_or(usual)
        {
            value if (1..=most).contains(&value) => Ok(value),
            _ => bail!("--{name} must be from 1 to {most}"),
        };
        let usual = SkipGram::default();
        let window = match self.method {
            Some(TypeMethod::Collocations) => COLLOCATION_WINDOW,
            _ => usual.window,
        };
        let subsampling = self.subsampling.unwrap_or(usual.subsampling);
        if !(0.0..1.0).contains(&subsampling) {
            bail!("--subsampling is a share of the text, such as 0.001, or 0 for none");
        }
        let options = SkipGram {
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
        };
        Ok((options, self.label.unwrap_or(Labelling::Deviations(1.0))))
    }

    pub(crate) fn resolved(method: TypeMethod, options: SkipGram, label: Labelling) -> Self {
        Self {
            method: Some(method),
            label: Some(label),
            context_words: Some(options.window),
            dimensions: Some(options.dimensions),
            negatives: Some(options.negatives),
            subsampling: Some(options.subsampling),
            epochs: Some(options.epochs),
            min_count: Some(options.min_count as usize),
        }
    }
}
