//! What a sweep found, and its files.

use std::path::Path;

use anyhow::Result;
use sensedrift_analysis::clustering::Algorithm;
use sensedrift_analysis::measures::Measure;
use sensedrift_corpus::Preprocess;
use sensedrift_encoder::LayerSet;
use serde::{Deserialize, Serialize};

use super::TABLES;
use crate::papers::ClusterBias;
use crate::{Output, Settings};

/// The contents of `sweep.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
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

impl Sweep {
    /// Writes `sweep.json`, `sweep.html`, `sweep.tsv` and a `table-NAME.tsv` for each of [`TABLES`].
    pub fn save(&self, folder: &Path) -> Result<()> {
        let output = Output::begin(folder, "sweep")?;
        output.write_json("sweep.json", self)?;
        output.write_text("sweep.html", &self.report_html())?;
        output.write_text("sweep.tsv", &self.full_table().to_tsv())?;
        for (name, table) in TABLES
            .iter()
            .filter_map(|name| Some((name, self.table(name)?)))
        {
            output.write_text(&format!("table-{name}.tsv"), &table.to_tsv())?;
        }
        output.commit()
    }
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
