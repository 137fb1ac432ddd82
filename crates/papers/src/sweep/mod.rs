//! Layers × preprocessing × measures against gold data, with one encoding per preprocessing.

mod results;
mod tables;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use sensedrift_analysis::Vectors;
use sensedrift_analysis::clustering::Algorithm;
use sensedrift_analysis::labelling::Labelling;
use sensedrift_analysis::measures::{ClusterCounts, Measure};
use sensedrift_analysis::stats::spearman;
use sensedrift_corpus::{Input, Preprocess, Sample, Use};
use sensedrift_encoder::LayerSet;
use serde::{Deserialize, Serialize};

use sensedrift_pipeline::factors::{ClusterBias, form_labels};
use sensedrift_pipeline::model::Model;
use sensedrift_pipeline::reading::{self, comparable, input_name};
use sensedrift_pipeline::session::Session;
use sensedrift_pipeline::settings::{Settings, SpaceKind};
use sensedrift_pipeline::space::{self, FittedSpace, SpaceChoice};
use sensedrift_pipeline::vectors::{Purpose, SampleVectors};
use sensedrift_pipeline::wording::listed;

use crate::evaluate::confusion;
use crate::truth::{Truth, paired, two_periods};

pub use results::{MeasureResult, Sweep, SweepRow, SweptData};
pub use tables::TABLES;

/// What to try. The model, window and extra measures come from the [`Settings`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SweepOptions {
    /// Empty for the paper's five.
    pub layers: Vec<LayerSet>,
    /// Empty for all that the input allows.
    pub preprocess: Vec<Preprocess>,
    pub clustering: Algorithm,
}

/// One data set of a sweep.
#[derive(Clone, Debug, Default)]
pub struct SweepInput {
    pub inputs: Vec<Input>,
    /// In place of the settings' model.
    pub model: Option<String>,
    /// In place of the input's own gold clusters.
    pub gold: Option<PathBuf>,
}

/// One word under one setting.
struct Measured<'a> {
    word: &'a str,
    values: Vec<Option<f64>>,
    form_change: Option<f64>,
    clusters: ClusterBias,
}

/// The 2021 paper's layer sets for a model of any depth: 1, 12, 1+12, 1-4 and 9-12.
pub(crate) fn paper_layers(depth: usize) -> Result<[LayerSet; 5]> {
    let ends = format!("1+{depth}").parse().map_err(anyhow::Error::msg)?;
    Ok([
        LayerSet::single(1),
        LayerSet::single(depth),
        ends,
        LayerSet::top(4, depth.min(4)),
        LayerSet::top(4, depth),
    ])
}

/// Runs the 2021 paper's experiments, in the raw space unless the settings say `standard`.
pub fn sweep(session: &Session, data: &[SweepInput], options: &SweepOptions) -> Result<Sweep> {
    let space = session.settings.space.unwrap_or(SpaceKind::Raw);
    ensure!(
        space != SpaceKind::Sense && session.settings.head.is_none(),
        "a head fits one layer set, so a sweep takes --space raw or standard"
    );
    ensure!(!data.is_empty(), "there is nothing to sweep");
    let mut sweep = Sweep {
        settings: Settings {
            space: Some(space),
            model: Some(session.settings.model_name().into()),
            ..session.settings.clone()
        },
        clustering: options.clustering,
        preprocess: match &options.preprocess[..] {
            [] => vec![Preprocess::Token, Preprocess::Lemma, Preprocess::TokLem],
            chosen => chosen.to_vec(),
        },
        measures: vec![
            Measure::Apd,
            Measure::Cos,
            Measure::ApdOld,
            Measure::ApdNew,
            Measure::Jsd(options.clustering),
        ],
        paper_layers: options.layers.is_empty(),
        data: Vec::new(),
    };
    for measure in &session.settings.measure {
        if !sweep.measures.contains(measure) {
            sweep.measures.push(*measure);
        }
    }
    session.install(|| {
        // Every input is read first, so that a fault in the last does not waste the encoding.
        let read = data
            .iter()
            .map(|input| read_with_truth(session, input))
            .collect::<Result<Vec<_>>>()?;
        for (input, (sample, truth)) in data.iter().zip(&read) {
            let mut session = session.clone();
            if input.model.is_some() {
                // An adapter belongs to the first model.
                (session.settings.preset, session.settings.adapter) = (None, None);
            }
            session.settings.model = input.model.clone().or(session.settings.model);
            let swept = sweep.run(&session, data_name(&input.inputs), sample, truth, options)?;
            sweep.data.push(swept);
        }
        Ok(sweep)
    })
}

fn data_name(inputs: &[Input]) -> String {
    let name = input_name(&inputs[0]);
    let path = std::path::absolute(&name).unwrap_or_default();
    let named = path
        .ancestors()
        .nth(usize::from(inputs.len() > 1))
        .and_then(Path::file_name);
    named
        .filter(|_| matches!(inputs[0], Input::Path(_)))
        .map_or(name, |part| part.to_string_lossy().into())
}

fn read_with_truth(session: &Session, input: &SweepInput) -> Result<(Sample, Truth)> {
    let sample = reading::read(session, &input.inputs)?;
    two_periods(&sample)?;
    let truth = Truth::for_sample(session, &sample, input.gold.as_deref())?;
    let truth = truth.context("the input has no gold clusters; give gold scores with --gold")?;
    let (scored, rare): (Vec<_>, Vec<_>) = sample
        .words
        .iter()
        .zip(comparable(&sample))
        .partition(|(_, is_comparable)| *is_comparable);
    ensure!(
        !scored.is_empty(),
        "no word has {} uses in both periods",
        sample.min_uses
    );
    if !rare.is_empty() {
        let words = listed(rare.iter().map(|(word, _)| &word.name));
        session
            .monitor
            .say(&format!("Left out with too few uses: {words}."));
    }
    Ok((sample, truth))
}

impl Sweep {
    fn run(
        &self,
        session: &Session,
        name: String,
        sample: &Sample,
        truth: &Truth,
        options: &SweepOptions,
    ) -> Result<SweptData> {
        let mut model = Model::open(session)?;
        let layers = match self.paper_layers {
            true => paper_layers(model.checkpoint.depth())?.to_vec(),
            false => options.layers.clone(),
        };
        let choice = SpaceChoice::without_head(
            self.settings.space.unwrap_or(SpaceKind::Raw),
            layers.clone(),
        );
        let mut rows = Vec::new();
        for &preprocess in &self.preprocess {
            let prepared = match sample.preprocessed(preprocess) {
                Ok(prepared) => prepared,
                Err(error) if options.preprocess.is_empty() => {
                    session
                        .monitor
                        .say(&format!("A column stays empty: {error}."));
                    continue;
                }
                Err(error) => bail!(error),
            };
            let encoded = space::encode(&mut model, &prepared, &choice, Purpose::Vectors)?;
            for (set, layers) in layers.iter().enumerate() {
                session.check_cancelled()?;
                let words = (0..sample.words.len())
                    .into_par_iter()
                    .map(|word| self.measure(sample, &encoded, word, set));
                let words: Vec<Measured> =
                    words.filter_map(Result::transpose).collect::<Result<_>>()?;
                rows.push(SweepRow {
                    preprocess,
                    layers: layers.clone(),
                    results: (0..self.measures.len())
                        .map(|index| self.judge(index, &words, truth))
                        .collect(),
                    clusters: ClusterBias::mean(
                        &words.iter().map(|word| &word.clusters).collect::<Vec<_>>(),
                    ),
                });
            }
        }
        Ok(SweptData {
            name,
            model: session.settings.model_name().into(),
            layers,
            rows,
            encoding_seconds: model.work.encoding_seconds,
        })
    }

    fn measure<'a>(
        &self,
        sample: &'a Sample,
        (stored, space): &(SampleVectors, FittedSpace),
        word: usize,
        set: usize,
    ) -> Result<Option<Measured<'a>>> {
        let (found, seed) = (
            space.for_measures(stored, word, set)?,
            self.settings.read.seed,
        );
        let [old, new]: [Vectors; 2] =
            [0, 1].map(|period| found.vectors.select(found.rows_in(period)));
        if old.len().min(new.len())
            < sample
                .min_uses
                .min(self.settings.read.max_uses.unwrap_or(usize::MAX))
        {
            return Ok(None);
        }
        // In the order that `compare --measure jsd` clusters them in, so that the two agree.
        let rows: Vec<usize> = [found.rows_in(0), found.rows_in(1)].concat();
        let encoded = stored.uses_of(word);
        let uses: Vec<&Use> = rows
            .iter()
            .map(|row| &sample.words[word].uses[encoded[*row]])
            .collect();
        let clusters = self.clustering.cluster(&found.vectors.select(rows), seed);
        let change = |labels: &[u32]| {
            ClusterCounts::new(&labels[..old.len()], &labels[old.len()..]).graded()
        };
        let value = |measure: &Measure| match *measure == Measure::Jsd(self.clustering) {
            true => change(&clusters),
            false => measure.of(&old, &new, seed),
        };
        Ok(Some(Measured {
            word: &sample.words[word].name,
            values: self.measures.iter().map(value).collect(),
            form_change: change(&form_labels(sample, &uses)),
            clusters: ClusterBias::of(sample, &uses, &clusters, seed),
        }))
    }

    fn judge(&self, index: usize, words: &[Measured], truth: &Truth) -> MeasureResult {
        let scores = || {
            words
                .iter()
                .filter_map(|word| Some((word.word, word.values[index]?)))
        };
        let with_forms: Vec<_> = words
            .iter()
            .filter_map(|word| word.values[index].zip(word.form_change))
            .collect();
        let best = truth.binary.as_ref().and_then(|gold| {
            let pairs = paired(scores(), gold);
            let f1 = |k| (confusion(&pairs, Labelling::Top(k)).f1(), k);
            (1..=pairs.len()).map(f1).min_by(|a, b| b.0.total_cmp(&a.0))
        });
        MeasureResult {
            measure: self.measures[index],
            spearman: truth
                .graded
                .as_ref()
                .and_then(|gold| spearman(&paired(scores(), gold))),
            form_correlation: spearman(&with_forms),
            best_f1: best.map(|(f1, _)| f1),
            best_top: best.map(|(_, k)| k),
        }
    }
}
