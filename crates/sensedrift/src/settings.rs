//! Every setting of a run, for the command line and Python alike.

use std::path::PathBuf;

use sensedrift_analysis::measures::Measure;
use sensedrift_corpus::{Preprocess, ReadOptions};
use sensedrift_encoder::{Device, LayerSet, Load, Pooling, Precision, Request, Window};
use serde::{Deserialize, Serialize};

pub const DEFAULT_MODEL: &str = "FacebookAI/xlm-roberta-base";
const DEFAULT_WINDOW: Window = Window::Pieces(16);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default)]
#[command(about = None, long_about = None)]
pub struct Settings {
    #[command(flatten, next_help_heading = "Input")]
    #[serde(flatten)]
    pub read: ReadOptions,

    /// A BERT, RoBERTa or XLM-R model: its Hugging Face name or its folder
    #[arg(long, value_name = "NAME|DIR", default_value = DEFAULT_MODEL, help_heading = "Method")]
    pub model: String,

    /// The layers to average, as in 12, 1+12 or 9-12; 0 is the embeddings [default: the head's,
    /// or else the top four]
    #[arg(long, help_heading = "Method")]
    pub layers: Option<LayerSet>,

    /// Average the target's pieces, or a whole use with its target marked, as XL-LEXEME does
    /// [default: by the model]
    #[arg(long, value_name = "target|marked", help_heading = "Method")]
    pub pooling: Option<Pooling>,

    /// What the model reads
    #[arg(long, value_enum, default_value = "token", help_heading = "Method")]
    pub preprocess: Preprocess,

    /// Where distances are measured [default: the best that the model has]
    #[arg(long, value_enum, help_heading = "Method")]
    pub space: Option<SpaceKind>,

    /// A head made by train-head, for the sense space
    #[arg(long, value_name = "FILE", help_heading = "Method")]
    pub head: Option<PathBuf>,

    /// The context that a target is sure of, in word pieces a side
    #[arg(long, value_name = "N|full", default_value_t = DEFAULT_WINDOW, help_heading = "Method")]
    pub window: Window,

    /// Extra columns: cos, apd-old, apd-new, jsd and more
    #[arg(
        long,
        value_name = "NAMES",
        value_delimiter = ',',
        help_heading = "Method"
    )]
    pub measure: Vec<Measure>,

    /// 8-bit integers (16-bit floats on a GPU), or 32-bit floats
    #[arg(
        long,
        value_name = "fast|exact",
        default_value = "fast",
        help_heading = "Machine"
    )]
    pub precision: Precision,

    /// Where the model runs. A GPU needs a build with the feature cuda or metal
    #[arg(
        long,
        value_name = "cpu|cuda[:N]|metal",
        default_value = "cpu",
        help_heading = "Machine"
    )]
    pub device: Device,

    /// How many threads to use [default: one a core]
    #[arg(long, value_name = "N", help_heading = "Machine")]
    pub threads: Option<usize>,

    /// Neither read nor write cached vectors
    #[arg(long, help_heading = "Machine")]
    pub no_cache: bool,
}

impl Settings {
    /// How to load the model for a request.
    pub fn load(&self, request: &Request) -> Load {
        Load {
            precision: self.precision,
            device: self.device,
            depth: Some(request.depth()),
            ..Load::default()
        }
    }
}

impl Default for Settings {
    /// The command line's defaults, so that they are written once.
    fn default() -> Self {
        use clap::{Args, Command, FromArgMatches};
        let matches = Self::augment_args(Command::new("")).get_matches_from([""]);
        Self::from_arg_matches(&matches).expect("no setting is required")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum SpaceKind {
    /// Standardised, corrected for word form and period, and projected by a head
    Sense,
    /// Each dimension standardised against other words of the same texts
    Standard,
    /// The model's vectors at unit length, as in the papers
    Raw,
}
