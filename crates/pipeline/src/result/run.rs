//! How a result came about: the contents of `run.json` and `embed.json`.

use anyhow::Result;
use sensedrift_analysis::calibration::Calibration;
use sensedrift_analysis::findings::Pair;
use sensedrift_corpus::{Input, Origin, Period, Sample, Skipped};
use serde::{Deserialize, Serialize};

use crate::head::Head;
use crate::model::{Model, Work};
use crate::reading::input_name;
use crate::settings::Settings;
use crate::space::{FittedSpace, SpaceChoice};
use crate::type_options::TypeMethod;
use crate::vectors::SampleVectors;

/// The version of the files in a result folder.
pub const FORMAT: u32 = 2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    pub format_version: u32,
    /// The program's version.
    pub sensedrift: String,
    pub inputs: Vec<String>,
    /// From `senses`: one period, no pairs and no verdicts.
    pub senses_only: bool,
    /// None for the default method, which encodes uses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<TypeMethod>,
    /// With the defaults that were used filled in.
    #[serde(serialize_with = "Settings::serialize_in_effect")]
    pub settings: Settings,
    pub model_revision: Option<String>,
    /// The id of the adapter, if the model had one.
    pub adapter: Option<String>,
    /// The checksum of the head, in the sense space.
    pub head: Option<String>,
    pub calibration: Option<Calibration>,
    pub origin: Origin,
    pub periods: Vec<Period>,
    pub pairs: Vec<Pair>,
    /// What the readers settled by themselves.
    pub choices: Vec<String>,
    pub skipped: Vec<Skipped>,
    pub work: Work,
    /// From the end of encoding to the finished result.
    pub analysis_seconds: f64,
}

impl Run {
    pub fn new(inputs: &[Input], settings: Settings, sample: &Sample) -> Self {
        Self {
            format_version: FORMAT,
            sensedrift: env!("CARGO_PKG_VERSION").into(),
            inputs: inputs.iter().map(input_name).collect(),
            method: settings.types.method,
            settings,
            origin: sample.origin,
            periods: sample.periods.clone(),
            choices: sample.choices.clone(),
            skipped: sample.skipped.clone(),
            ..Self::default()
        }
    }

    pub(crate) fn of_encoding(
        inputs: &[Input],
        sample: &Sample,
        model: &Model,
        choice: &SpaceChoice,
        stored: &SampleVectors,
        space: &FittedSpace,
    ) -> Result<Self> {
        Ok(Self {
            model_revision: Some(model.checkpoint.revision()?),
            adapter: model.adapter_id(),
            head: choice.head.as_ref().map(Head::id),
            calibration: Some(space.spaces[0].calibration),
            skipped: [&sample.skipped[..], &stored.dropped].concat(),
            work: model.work,
            ..Self::new(inputs, choice.filled_in(&model.settings()), sample)
        })
    }
}
