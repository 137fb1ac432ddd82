//! How far a run's clusters follow word form, position, proper names and corpus.

use std::fmt;
use std::path::Path;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use sensedrift_analysis::bias::Factor;
use sensedrift_analysis::clustering::Algorithm;
use sensedrift_corpus::{Input, Sample, Use};
use serde::{Deserialize, Serialize};

use super::evaluate::listed;
use super::factors::ClusterBias;
use super::grid::{Grid, figure};
use crate::{
    Comparison, Embedded, Model, Output, Purpose, Session, Settings, SpaceChoice, SpaceKind,
};

pub const BIAS_FILES: [&str; 4] = ["bias.tsv", "bias-words.tsv", "bias.json", "bias.html"];
/// Fewer uses cannot be split into clusters.
const MIN_USES: usize = 3;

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
    pub settings: Settings,
    pub clustering: Clustering,
    /// The mean over words.
    pub overall: ClusterBias,
    pub verdict: String,
    pub words: Vec<(String, ClusterBias)>,
    /// Words with too few uses to cluster.
    pub left_out: Vec<String>,
}

/// Clusters each word's uses and tests the clusters. By default they are `compare`'s senses in
/// the sense space, and the paper's Ward clusters in the others.
pub fn bias(session: &Session, inputs: &[Input], clustering: Option<Clustering>) -> Result<Bias> {
    session.install(|| {
        let (sample, mut model) = (session.read(inputs)?, Model::open(session)?);
        let choice = SpaceChoice::of(&model)?;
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
        let embedded = Embedded::new(&mut model, &prepared, &choice, purpose)?;
        embedded.dropped(session);
        Bias::new(
            &sample,
            choice.filled_in(&session.settings),
            clustering,
            |word| {
                session.check_cancelled()?;
                let found = embedded.word(word, 0)?;
                let labels = match clustering {
                    _ if found.uses.len() < MIN_USES => Vec::new(),
                    Clustering::Senses => embedded.senses(&found),
                    Clustering::Ward => Algorithm::Ward.cluster(&found.vectors, seed),
                    Clustering::Kmeans => Algorithm::Kmeans.cluster(&found.vectors, seed),
                };
                Ok(found.uses.into_iter().zip(labels).collect())
            },
        )
    })
}

impl Bias {
    /// Tests the senses of a finished comparison, with no encoding.
    pub fn of_comparison(comparison: &Comparison) -> Result<Self> {
        Self::new(
            &comparison.sample,
            comparison.run.settings.clone(),
            Clustering::Senses,
            |word| {
                let uses = comparison.words[word].uses.iter().enumerate();
                Ok(uses
                    .filter_map(|(index, found)| Some((index, found.as_ref()?.sense)))
                    .collect())
            },
        )
    }

    /// `clusters_of` gives, for a word's index, the indices of its uses with their clusters.
    fn new(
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
            settings,
            clustering,
            verdict: overall.verdict(),
            overall,
            words,
            left_out,
        })
    }

    /// A row per factor, with its baselines.
    pub fn table(&self) -> Grid {
        let title = format!(
            "Influence on the clusters (ARI, mean of {} words)",
            self.words.len()
        );
        let mut grid = Grid::new(title, &["factor"], ["influence", "random", "gold"]);
        Factor::ALL
            .iter()
            .for_each(|factor| grid.push(&[factor.name()], cells(&self.overall, *factor)));
        grid
    }

    pub fn word_table(&self) -> Grid {
        let factors = Factor::ALL.iter().flat_map(|factor| {
            ["", "_random", "_gold"].map(|end| format!("{}{end}", factor.name()))
        });
        let columns = ["clusters".into(), "ari".into()]
            .into_iter()
            .chain(factors)
            .chain(["verdict".into()]);
        let mut grid = Grid::new("Influence by word", &["word"], columns);
        for (word, found) in &self.words {
            let factors = Factor::ALL.iter().flat_map(|factor| cells(found, *factor));
            grid.push(
                &[word],
                [found.clusters.to_string(), figure(found.ari)]
                    .into_iter()
                    .chain(factors)
                    .chain([found.verdict()]),
            );
        }
        grid
    }

    /// Writes [`BIAS_FILES`].
    pub fn save(&self, folder: &Path) -> Result<()> {
        let ([table, words, json, page], output) = (BIAS_FILES, Output::begin(folder, "bias")?);
        output.write_text(table, &self.table().to_tsv())?;
        output.write_text(words, &self.word_table().to_tsv())?;
        output.write_json(json, self)?;
        output.write_text(page, &self.report_html())?;
        output.commit()
    }
}

fn cells(found: &ClusterBias, factor: Factor) -> [String; 3] {
    let influence = found.influence(factor);
    influence
        .map_or([None; 3], |found| {
            [Some(found.clusters), Some(found.random), found.gold]
        })
        .map(figure)
}

impl fmt::Display for Bias {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}", self.table())?;
        let method = match self.clustering {
            Clustering::Senses => "senses",
            Clustering::Ward => "Ward clusters",
            Clustering::Kmeans => "k-means clusters",
        };
        write!(
            out,
            "There are {:.1} {method} a word on average. ",
            self.overall.clusters
        )?;
        match self.overall.ari {
            Some(ari) => writeln!(out, "Their ARI with the gold senses is {ari:.3}.")?,
            None => writeln!(
                out,
                "The gold baseline is unavailable: the input has no gold clusters."
            )?,
        }
        if self.overall.influence(Factor::Names).is_none() {
            writeln!(
                out,
                "Proper names are unavailable: the input has no POS tags."
            )?;
        }
        if !self.left_out.is_empty() {
            writeln!(
                out,
                "Left out with under {MIN_USES} uses: {}.",
                listed(&self.left_out)
            )?;
        }
        writeln!(out, "{}", self.verdict)
    }
}
