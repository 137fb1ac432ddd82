//! How far a run's clusters follow word form, position, proper names and corpus.

use anyhow::{Result, ensure};
use rayon::prelude::*;
use sensedrift_analysis::bias::Factor;
use sensedrift_analysis::clustering::Algorithm;
use sensedrift_analysis::senses;
use sensedrift_analysis::space::denoised;
use sensedrift_corpus::{Input, Sample, Use};
use serde::{Deserialize, Serialize};

use sensedrift_pipeline::factors::{ClusterBias, MIN_USES};
use sensedrift_pipeline::output::Output;
use sensedrift_pipeline::reading;
use sensedrift_pipeline::result::Run;
use sensedrift_pipeline::session::Session;
use sensedrift_pipeline::settings::{Settings, SpaceKind};
use sensedrift_pipeline::space::{self, SpaceChoice};
use sensedrift_pipeline::table::Kind::{Count, Figure, Label, Text};
use sensedrift_pipeline::table::Table;
use sensedrift_pipeline::vectors::Purpose;
use sensedrift_pipeline::wording::listed;

pub const BIAS_FILES: [&str; 4] = ["bias.tsv", "bias-words.tsv", "bias.json", "bias.html"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Clustering {
    /// The senses that compare finds
    Senses,
    /// Ward's method, with k from 2 to 10 by silhouette
    Ward,
    /// k-means, with k from 2 to 10 by silhouette
    Kmeans,
}

/// The contents of `bias.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bias {
    #[serde(serialize_with = "Settings::serialize_in_effect")]
    pub settings: Settings,
    pub clustering: Clustering,
    /// The mean over words.
    pub overall: ClusterBias,
    pub verdict: String,
    pub words: Vec<(String, ClusterBias)>,
    /// Words with too few uses to cluster.
    pub left_out: Vec<String>,
    /// What was read, for the page.
    #[serde(skip)]
    pub run: Run,
}

/// Clusters each word's uses and tests the clusters. By default they are `compare`'s senses in
/// the sense space, and the paper's Ward clusters in the others.
pub fn bias(session: &Session, inputs: &[Input], clustering: Option<Clustering>) -> Result<Bias> {
    session.install(|| {
        let sample = reading::read(session, inputs)?;
        let (mut model, choice) = SpaceChoice::open(session)?;
        let usual = if choice.kind == SpaceKind::Sense {
            Clustering::Senses
        } else {
            Clustering::Ward
        };
        let (clustering, seed) = (clustering.unwrap_or(usual), session.settings.read.seed);
        let purpose = if clustering == Clustering::Senses {
            Purpose::Senses
        } else {
            Purpose::Vectors
        };
        let prepared = sample.preprocessed(session.settings.preprocess)?;
        let (stored, space) = space::encode(&mut model, &prepared, &choice, purpose)?;
        Bias::new(
            inputs,
            &sample,
            choice.filled_in(&model.settings()),
            clustering,
            |word| {
                session.check_cancelled()?;
                let (found, fitted) = (space.place(&stored, word, 0)?.vectors, &space.spaces[0]);
                let cluster = |algorithm: Algorithm| {
                    algorithm.cluster(&fitted.for_measures(&found, seed), seed)
                };
                let labels = match clustering {
                    _ if found.len() < MIN_USES => Vec::new(),
                    Clustering::Senses => senses::induce(
                        &found,
                        &denoised(&found, &fitted.calibration, seed),
                        session.settings.detail.unwrap_or_default(),
                        &fitted.calibration,
                        seed,
                    ),
                    Clustering::Ward => cluster(Algorithm::Ward),
                    Clustering::Kmeans => cluster(Algorithm::Kmeans),
                };
                Ok(stored.uses_of(word).into_iter().zip(labels).collect())
            },
        )
    })
}

impl Bias {
    /// `clusters_of` gives, for a word's index, the indices of its uses with their clusters.
    fn new(
        inputs: &[Input],
        sample: &Sample,
        settings: Settings,
        clustering: Clustering,
        clusters_of: impl Fn(usize) -> Result<Vec<(usize, u32)>> + Sync,
    ) -> Result<Self> {
        let test = |word: usize| {
            let clustered = clusters_of(word)?.into_iter();
            let (uses, clusters): (Vec<&Use>, Vec<u32>) = clustered
                .map(|(index, cluster)| (&sample.words[word].uses[index], cluster))
                .unzip();
            Ok((uses.len() >= MIN_USES)
                .then(|| ClusterBias::of(sample, &uses, &clusters, settings.read.seed)))
        };
        let tested: Vec<_> = (0..sample.words.len())
            .into_par_iter()
            .map(test)
            .collect::<Result<_>>()?;
        let (mut words, mut left_out) = (Vec::new(), Vec::new());
        for (word, found) in sample.words.iter().zip(tested) {
            match found {
                Some(found) => words.push((word.name.clone(), found)),
                None => left_out.push(word.name.clone()),
            }
        }
        ensure!(
            !words.is_empty(),
            "no word has the {MIN_USES} uses that clustering needs"
        );
        let overall = ClusterBias::mean(&words.iter().map(|(_, found)| found).collect::<Vec<_>>());
        Ok(Self {
            run: Run::new(inputs, settings.clone(), sample),
            settings,
            clustering,
            verdict: overall.verdict(),
            overall,
            words,
            left_out,
        })
    }

    /// A row per factor, with its baselines.
    pub fn table(&self) -> Table {
        self.overall.table(format!(
            "Influence on the clusters (ARI, mean of {} words)",
            self.words.len()
        ))
    }

    pub fn word_table(&self) -> Table {
        Table::of(&self.words)
            .column("word", Label, |(word, _)| word)
            .column("clusters", Count, |(_, found)| found.clusters as u64)
            .column("ari", Figure, |(_, found)| found.ari)
            .each(Factor::ALL, |table, factor| {
                let name = factor.name();
                table
                    .column(name, Figure, |(_, found)| {
                        Some(found.influence(factor)?.clusters)
                    })
                    .column(format!("{name}_random"), Figure, |(_, found)| {
                        Some(found.influence(factor)?.random)
                    })
                    .column(format!("{name}_gold"), Figure, |(_, found)| {
                        found.influence(factor)?.gold
                    })
            })
            .column("verdict", Text, |(_, found)| found.verdict())
            .titled("Influence by word")
    }

    /// Writes [`BIAS_FILES`].
    pub fn save(&self, output: Output, report: &str) -> Result<()> {
        let [table, words, json, page] = BIAS_FILES;
        output.write_text(table, &self.table().to_tsv())?;
        output.write_text(words, &self.word_table().to_tsv())?;
        output.write_json(json, self)?;
        output.write_text(page, report)?;
        output.commit()
    }

    /// What to know beside the verdict, a sentence each.
    pub fn remarks(&self) -> Vec<String> {
        let method = match self.clustering {
            Clustering::Senses => "senses",
            Clustering::Ward => "Ward clusters",
            Clustering::Kmeans => "k-means clusters",
        };
        let gold = match self.overall.ari {
            Some(ari) => format!("Their ARI with the gold senses is {ari:.3}."),
            None => "The gold baseline is unavailable: the input has no gold clusters.".into(),
        };
        let mut remarks = vec![format!(
            "There are {:.1} {method} a word on average. {gold}",
            self.overall.clusters
        )];
        if self.overall.influence(Factor::Names).is_none() {
            remarks.push("Proper names are unavailable: the input has no POS tags.".into());
        }
        if !self.left_out.is_empty() {
            remarks.push(format!(
                "Left out with under {MIN_USES} uses: {}.",
                listed(&self.left_out)
            ));
        }
        remarks
    }
}
