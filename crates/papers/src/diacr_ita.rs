//! The four DIACR-Ita submissions of Laicher et al. (2020), the task's baselines and its winner.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};
use sensedrift_analysis::labelling::Labelling;
use sensedrift_analysis::measures::apd;
use sensedrift_analysis::stats::spearman;
use sensedrift_corpus::{Input, Origin, Sample, Scan};
use serde::{Deserialize, Serialize};

use sensedrift_pipeline::model::Model;
use sensedrift_pipeline::output::Output;
use sensedrift_pipeline::reading;
use sensedrift_pipeline::session::Session;
use sensedrift_pipeline::settings::SpaceKind;
use sensedrift_pipeline::space::{self, SpaceChoice};
use sensedrift_pipeline::table::Kind::{Count, Figure, Label, Precise};
use sensedrift_pipeline::table::Table;
use sensedrift_pipeline::type_based::Corpora;
use sensedrift_pipeline::type_options::{TypeMethod, TypeOptions};
use sensedrift_pipeline::vectors::Purpose;
use sensedrift_pipeline::wording::listed;

use crate::evaluate::confusion;
use crate::submission::answer_file;
use crate::sweep::paper_layers;
use crate::truth::{Truth, paired, two_periods};

/// The task's targets. The paper labelled fixed numbers of them, which other lists get as shares.
const TASK_WORDS: usize = 18;
const MAX_USES: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiacrIta {
    pub words: Vec<String>,
    pub systems: Vec<System>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct System {
    pub name: String,
    pub labelling: Labelling,
    /// One per word, like `labels`. A word with no score is labelled stable.
    pub scores: Vec<Option<f64>>,
    pub labels: Vec<bool>,
    pub accuracy: Option<f64>,
    pub f1: Option<f64>,
    pub spearman: Option<f64>,
}

/// Runs every system of the paper's Table 1, and skip-gram. `label` replaces the paper's top k.
pub fn diacr_ita(
    session: &Session,
    inputs: &[Input],
    gold: Option<&Path>,
    label: Option<Labelling>,
) -> Result<DiacrIta> {
    let given = &session.settings;
    ensure!(
        given.layers.is_none()
            && given.head.is_none()
            && given.space != Some(SpaceKind::Sense)
            && given.measure.is_empty(),
        "the submissions fix the layers and the measure, and take --space raw or standard"
    );
    // A use table has the contexts that it has.
    let is_corpus = session
        .watching(|watch| Scan::plan(inputs, &given.read, watch))?
        .is_some();
    let mut session = session.clone();
    let read = &mut session.settings.read;
    (read.neighbours, read.max_uses, read.min_uses) = (
        is_corpus,
        read.max_uses.or(Some(MAX_USES)),
        read.min_uses.or(Some(2)),
    );
    let mut lemmas_only = session.clone();
    lemmas_only.settings.read.lemma_forms_only = true;
    session.install(|| {
        let sample = reading::read(&session, inputs)?;
        two_periods(&sample)?;
        let truth = Truth::for_sample(&session, &sample, gold)?;
        let mut result = DiacrIta {
            words: sample.words.iter().map(|word| word.name.clone()).collect(),
            systems: Vec::new(),
        };
        let mut model = Model::open(&session)?;
        let any_form = distances(&mut model, &sample)?;
        session
            .monitor
            .say("Again, with the uses that are spelt like the lemma:");
        let lemma_form = distances(&mut model, &reading::read(&lemmas_only, inputs)?)?;
        // Each with the paper's k, and the weights of the two layer sets.
        let submissions = [
            ("last-four", 7, &any_form, [1.0, 0.0]),
            ("first-and-last", 7, &any_form, [0.0, 1.0]),
            ("average", 9, &any_form, [0.5, 0.5]),
            ("lemma-average", 6, &lemma_form, [0.5, 0.5]),
        ];
        for (name, top, distances, weights) in submissions {
            let score = |both: &[f64; 2]| both[0] * weights[0] + both[1] * weights[1];
            let scores: Vec<_> = result
                .words
                .iter()
                .map(|word| distances.get(word).map(score))
                .collect();
            let rule = label.unwrap_or(Labelling::Top(
                (top * scores.len() + TASK_WORDS / 2) / TASK_WORDS,
            ));
            result.systems.push(System::new(name, scores, rule));
        }
        result.systems.push(System::new(
            "majority",
            vec![Some(0.0); result.words.len()],
            Labelling::Top(0),
        ));
        match sample.origin {
            Origin::UseTables => session
                .monitor
                .say("The counting baselines and skip-gram need corpora, not use tables."),
            _ => result.add_type_methods(&session, inputs)?,
        }
        for system in &mut result.systems {
            let unscored: Vec<_> = result
                .words
                .iter()
                .zip(&system.scores)
                .filter(|(_, score)| score.is_none())
                .collect();
            if !unscored.is_empty() {
                let words = listed(unscored.iter().map(|(word, _)| word));
                session.monitor.say(&format!(
                    "{} has too few uses to score, and labels as stable: {words}.",
                    system.name
                ));
            }
            truth
                .iter()
                .for_each(|truth| system.judge(&result.words, truth));
        }
        Ok(result)
    })
}

/// Per word that has enough uses, APD in the last four layers and in the first and last.
fn distances(model: &mut Model, sample: &Sample) -> Result<HashMap<String, [f64; 2]>> {
    let (session, [_, _, ends, _, last_four]) =
        (model.session, paper_layers(model.checkpoint.depth())?);
    let choice = SpaceChoice::without_head(
        session.settings.space.unwrap_or(SpaceKind::Raw),
        vec![last_four, ends],
    );
    let prepared = sample.preprocessed(session.settings.preprocess)?;
    let (stored, space) = space::encode(model, &prepared, &choice, Purpose::Vectors)?;
    let mut found = HashMap::new();
    for (index, word) in sample.words.iter().enumerate() {
        let in_set = |set| {
            let uses = space.for_measures(&stored, index, set)?;
            let [old, new] = [0, 1].map(|period| uses.vectors.select(uses.rows_in(period)));
            anyhow::Ok(apd(&old, &new).filter(|_| old.len().min(new.len()) >= sample.min_uses))
        };
        found.extend(
            in_set(0)?
                .zip(in_set(1)?)
                .map(|both| (word.name.clone(), both.into())),
        );
    }
    Ok(found)
}

impl System {
    fn new(name: &str, scores: Vec<Option<f64>>, labelling: Labelling) -> Self {
        let mut labels = labelling
            .label(&scores.iter().copied().flatten().collect::<Vec<_>>())
            .into_iter();
        let labels = scores
            .iter()
            .map(|score| score.and_then(|_| labels.next()).unwrap_or(false))
            .collect();
        Self {
            name: name.into(),
            labelling,
            scores,
            labels,
            accuracy: None,
            f1: None,
            spearman: None,
        }
    }

    fn judge(&mut self, words: &[String], truth: &Truth) {
        let words = || words.iter().map(String::as_str);
        let labels = words().zip(self.labels.iter().map(|label| f64::from(*label)));
        let counts = truth
            .binary
            .as_ref()
            .map(|gold| confusion(&paired(labels, gold), Labelling::Threshold(0.5)));
        (self.accuracy, self.f1) = counts
            .map(|counts| (counts.accuracy(), counts.f1()))
            .unzip();
        let scores = words()
            .zip(&self.scores)
            .filter_map(|(word, score)| Some((word, (*score)?)));
        self.spearman = truth
            .graded
            .as_ref()
            .and_then(|gold| spearman(&paired(scores, gold)));
    }
}

impl DiacrIta {
    fn add_type_methods(&mut self, session: &Session, inputs: &[Input]) -> Result<()> {
        let (corpora, rule) = (Corpora::read(session, inputs)?, Labelling::Deviations(1.0));
        let methods = [
            ("frequency", TypeMethod::Frequency),
            ("collocations", TypeMethod::Collocations),
            ("sgns", TypeMethod::Sgns),
        ];
        for (name, method) in methods {
            let options = TypeOptions {
                method: Some(method),
                label: Some(rule),
                ..TypeOptions::default()
            };
            let compared = corpora.compare(session, inputs, &options);
            session.check_cancelled()?;
            let rows: HashMap<_, _> = match &compared {
                Ok(compared) => compared
                    .ranking()
                    .into_iter()
                    .filter_map(|row| Some((row.name, row.figures()?)))
                    .collect(),
                Err(error) => {
                    session
                        .monitor
                        .say(&format!("Leaving out {name}: {error}."));
                    continue;
                }
            };
            let scores = self
                .words
                .iter()
                .map(|word| Some(rows.get(&**word)?.score))
                .collect();
            let labels = self
                .words
                .iter()
                .map(|word| rows.get(&**word).is_some_and(|row| row.changed))
                .collect();
            self.systems.push(System {
                labels,
                ..System::new(name, scores, rule)
            });
        }
        Ok(())
    }

    /// The paper's Table 1.
    pub fn table(&self) -> Table {
        Table::of(&self.systems)
            .column("system", Label, |system| &system.name)
            .column("labelling", Label, |system| system.labelling.to_string())
            .column("changed", Count, |system| {
                system.labels.iter().filter(|label| **label).count()
            })
            .column("accuracy", Figure, |system| system.accuracy)
            .column("f1", Figure, |system| system.f1)
            .column("spearman", Figure, |system| system.spearman)
            .titled("DIACR-Ita systems")
    }

    /// Writes `diacr-ita.tsv`, every score in `diacr-ita-scores.tsv`, and `answers/SYSTEM.txt`.
    pub fn save(&self, output: Output) -> Result<()> {
        output.write_text("diacr-ita.tsv", &self.table().to_tsv())?;
        let scores = Table::of(0..self.words.len())
            .column("word", Label, |word| &self.words[word])
            .each(&self.systems, |table, system| {
                table.column(&system.name, Precise, |word| system.scores[word])
            });
        output.write_text("diacr-ita-scores.tsv", &scores.titled("").to_tsv())?;
        for system in &self.systems {
            let labels: Vec<f64> = system
                .labels
                .iter()
                .map(|label| f64::from(*label))
                .collect();
            output.write_text(
                &format!("answers/{}.txt", system.name),
                &answer_file(&self.words, &labels),
            )?;
        }
        output.commit()
    }
}
