//! What a sweep found.

use sensedrift_analysis::clustering::Algorithm;
use sensedrift_analysis::measures::Measure;
use sensedrift_corpus::Preprocess;
use sensedrift_encoder::LayerSet;
use serde::{Deserialize, Serialize};

use sensedrift_pipeline::factors::ClusterBias;
use sensedrift_pipeline::settings::Settings;

/// The contents of `sweep.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    #[serde(serialize_with = "Settings::serialize_in_effect")]
    pub settings: Settings,
    pub clustering: Algorithm,
    pub preprocess: Vec<Preprocess>,
    pub measures: Vec<Measure>,
    /// Whether the layer sets are the paper's five, of which some tables show only a few.
    pub paper_layers: bool,
    pub data: Vec<SweptData>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SweptData {
    pub name: String,
    pub model: String,
    pub layers: Vec<LayerSet>,
    pub rows: Vec<SweepRow>,
    pub encoding_seconds: f64,
}

/// The results for one preprocessing and layer set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SweepRow {
    pub preprocess: Preprocess,
    pub layers: LayerSet,
    pub results: Vec<MeasureResult>,
    /// The mean over words.
    pub clusters: ClusterBias,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MeasureResult {
    pub measure: Measure,
    /// Against graded gold change.
    pub spearman: Option<f64>,
    /// Spearman's ρ against the JSD of each word's forms between the periods.
    pub form_correlation: Option<f64>,
    /// Against binary gold change, when the `best_top` highest words are labelled.
    pub best_f1: Option<f64>,
    pub best_top: Option<usize>,
}

impl SweptData {
    /// `place` is an index into `layers`.
    pub fn row(&self, preprocess: Preprocess, place: usize) -> Option<&SweepRow> {
        self.rows
            .iter()
            .find(|row| row.preprocess == preprocess && Some(&row.layers) == self.layers.get(place))
    }
}

impl SweepRow {
    pub fn result(&self, measure: Measure) -> Option<&MeasureResult> {
        self.results.iter().find(|result| result.measure == measure)
    }
}
