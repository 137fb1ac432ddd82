//! Every setting of a run, for the command line and Python alike.

use std::path::PathBuf;

use sensedrift_analysis::measures::Measure;
use sensedrift_analysis::senses::Detail;
use sensedrift_corpus::{Preprocess, ReadOptions};
use sensedrift_encoder::{Device, LayerSet, Load, Pooling, Precision, Request, Window};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};

use crate::preset::PresetName;
use crate::type_options::TypeOptions;

const DEFAULT_WINDOW: Window = Window::Pieces(16);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default)]
#[command(about = None, long_about = None)]
pub struct Settings {
    #[command(flatten, next_help_heading = "Input")]
    #[serde(flatten)]
    pub read: ReadOptions,

    /// Your own senses: a table of glosses and examples, an edited senses.tsv, or a WordNet folder
    #[arg(long, value_name = "FILE", help_heading = "Senses")]
    pub senses: Option<PathBuf>,

    /// Where the tree of senses is cut [default: normal]
    #[arg(long, value_enum, help_heading = "Senses")]
    pub detail: Option<Detail>,

    /// A model with its adapter, head and calibration [default: quick]
    #[arg(long, value_enum, conflicts_with_all = ["model", "adapter"], help_heading = "Method")]
    pub preset: Option<PresetName>,

    /// A BERT, RoBERTa or XLM-R model: its Hugging Face name, perhaps with @REVISION, or its folder
    /// [default: the preset's]
    #[arg(long, value_name = "NAME|DIR", help_heading = "Method")]
    pub model: Option<String>,

    /// A LoRA adapter for the model, in PEFT's format
    #[arg(long, value_name = "DIR", help_heading = "Method")]
    pub adapter: Option<PathBuf>,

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

    /// The context that a target is sure of, in word pieces a side [default: 16]
    #[arg(long, value_name = "N|full", help_heading = "Method")]
    pub window: Option<Window>,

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

    #[command(flatten, next_help_heading = "Type-based methods")]
    #[serde(flatten)]
    pub types: TypeOptions,
}

impl Settings {
    pub fn model_name(&self) -> &str {
        self.model
            .as_deref()
            .unwrap_or(self.preset.unwrap_or_default().preset().model.name)
    }

    pub fn request(&self, layer_sets: Vec<LayerSet>) -> Request {
        let window = self.window.unwrap_or(DEFAULT_WINDOW);
        Request { layer_sets, window }
    }

    /// By name, without those that the method has no use for.
    pub fn in_effect(&self) -> Map<String, Value> {
        let mut values: Map<_, _> = serde_json::to_value(self)
            .and_then(serde_json::from_value)
            .unwrap_or_default();
        values.retain(|name, _| !self.types.ignores(name));
        values
    }

    pub fn serialize_in_effect<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.in_effect().serialize(out)
    }

    /// Refuses an option that was `given` and that the method has no use for.
    pub fn check(&self, given: &clap::ArgMatches) -> anyhow::Result<()> {
        let idle = first_given(given, |name| self.types.ignores(name));
        match (idle, self.types.method) {
            (None, _) => Ok(()),
            (Some(option), None) => anyhow::bail!("{option} has no effect without --method"),
            (Some(option), Some(_)) => anyhow::bail!("{option} has no effect with this --method"),
        }
    }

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

/// The first option that the user gave and whose setting `is_sought`, as they typed it.
pub fn first_given(given: &clap::ArgMatches, is_sought: impl Fn(&str) -> bool) -> Option<String> {
    let is_given = |name| given.value_source(name) == Some(clap::parser::ValueSource::CommandLine);
    let mut names = given.ids().map(clap::Id::as_str);
    let name = names.find(|name| is_sought(name) && is_given(name))?;
    Some(format!("--{}", name.replace('_', "-")))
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
