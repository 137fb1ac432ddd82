//! From people's judgments to senses and change scores, in the layout of Word Usage Graphs.

use std::path::Path;

use anyhow::{Result, bail};
use rayon::prelude::*;
use sensedrift_analysis::measures::{BinaryChange, ChangeRule, ClusterCounts};
use sensedrift_analysis::usage_graph::{Judgment, UsageGraph};
use sensedrift_corpus::Skipped;
use sensedrift_corpus::gold::{JudgedWord, read_judgments};
use serde::{Deserialize, Serialize};

use super::grid::{Grid, figure};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[command(about = None, long_about = None)]
pub struct GoldOptions {
    /// Take the data set's own clusters (clusters/opt) instead of clustering its judgments
    #[arg(long, visible_alias = "released")]
    pub from_clusters: bool,

    /// A sense is absent from a period with at most this many uses; SemEval has 2 [default: 1% of
    /// the period's uses, from 1 to 3]
    #[arg(short, long, value_name = "USES")]
    pub k: Option<u64>,

    /// A sense is present in a period with at least this many uses; SemEval has 5 [default: 10% of
    /// the period's uses, from 3 to 5]
    #[arg(short, long, value_name = "USES")]
    pub n: Option<u64>,

    /// The seed of the clustering
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gold {
    pub words: Vec<GoldWord>,
    pub skipped: Vec<Skipped>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoldWord {
    pub name: String,
    /// Each use's identifier and sense. Noise has none.
    pub clusters: Vec<(String, Option<u32>)>,
    pub judgments: usize,
    pub loss: f64,
    /// The loss of the data set's own clusters on the same judgments.
    pub released_loss: Option<f64>,
    /// One per pair of periods.
    pub changes: Vec<GoldChange>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoldChange {
    pub periods: [String; 2],
    /// Noise included.
    pub uses: [usize; 2],
    pub counts: ClusterCounts,
    pub rules: [ChangeRule; 2],
    /// `None`, like `binary`, if a period has nothing but noise.
    pub graded: Option<f64>,
    pub binary: Option<BinaryChange>,
}

/// Clusters the usage graph of each word in a data set, and derives its change.
pub fn gold(folder: &Path, options: &GoldOptions) -> Result<Gold> {
    if options.k.zip(options.n).is_some_and(|(k, n)| k >= n) {
        bail!("-k must be below -n, or a sense could be absent and present at once");
    }
    let data = read_judgments(folder)?;
    let words = data
        .words
        .par_iter()
        .map(|word| GoldWord::new(word, &data.periods, options));
    Ok(Gold {
        words: words.collect::<Result<_>>()?,
        skipped: data.skipped,
    })
}

impl GoldWord {
    fn new(word: &JudgedWord, periods: &[String], options: &GoldOptions) -> Result<Self> {
        let judgments: Vec<Judgment> = (word.judgments.iter())
            .map(|pair| Judgment {
                uses: pair.uses,
                annotator: pair.annotator,
                relatedness: pair.relatedness,
            })
            .collect();
        let graph = UsageGraph::new(word.identifiers.len(), &judgments);
        let clusters = match (&word.clusters, options.from_clusters) {
            (_, false) => graph.cluster(options.seed),
            (Some(released), true) => released.clone(),
            (None, true) => bail!(
                "there is no clusters/opt/{}.csv; leave out --from-clusters",
                word.name
            ),
        };
        let in_period = |period: &String| -> Vec<Option<u32>> {
            let uses = clusters.iter().zip(&word.groupings);
            uses.filter(|(_, grouping)| *grouping == period)
                .map(|(cluster, _)| *cluster)
                .collect()
        };
        let mut changes = Vec::new();
        for (index, old) in periods.iter().enumerate() {
            for new in &periods[index + 1..] {
                changes.push(GoldChange::new(
                    [old, new],
                    [old, new].map(in_period),
                    options,
                ));
            }
        }
        Ok(Self {
            name: word.name.clone(),
            judgments: judgments.len(),
            loss: graph.loss(&clusters),
            released_loss: word.clusters.as_ref().map(|released| graph.loss(released)),
            clusters: word.identifiers.iter().cloned().zip(clusters).collect(),
            changes,
        })
    }

    fn senses(&self) -> usize {
        let senses = self.clusters.iter().filter_map(|(_, cluster)| *cluster);
        senses.collect::<std::collections::HashSet<_>>().len()
    }
}

impl GoldChange {
    fn new(periods: [&String; 2], clusters: [Vec<Option<u32>>; 2], options: &GoldOptions) -> Self {
        let uses = clusters.each_ref().map(Vec::len);
        let rules = uses.map(ChangeRule::dwug).map(|usual| ChangeRule {
            k: options.k.unwrap_or(usual.k),
            n: options.n.unwrap_or(usual.n),
        });
        let [old, new] = clusters.map(|labels| labels.into_iter().flatten().collect::<Vec<_>>());
        let counts = ClusterCounts::new(&old, &new);
        let graded = counts.graded();
        let binary = graded.map(|_| counts.binary(rules));
        Self {
            periods: periods.map(String::clone),
            uses,
            counts,
            rules,
            graded,
            binary,
        }
    }

    fn flag(&self, pick: fn(BinaryChange) -> bool) -> String {
        self.binary
            .map_or_else(String::new, |change| u8::from(pick(change)).to_string())
    }

    /// The cells under [`CHANGE_COLUMNS`].
    fn cells(&self) -> Vec<String> {
        let ClusterCounts { old, new } = &self.counts;
        let both: Vec<u64> = old.iter().zip(new).map(|(old, new)| old + new).collect();
        let shares = |counts: &Vec<u64>| {
            let total = counts.iter().sum::<u64>().max(1) as f64;
            let share = |count: &u64| (*count as f64 / total * 1e3).round_ties_even() / 1e3;
            format!("{:?}", counts.iter().map(share).collect::<Vec<_>>())
        };
        let mut cells = vec![self.periods.join("_")];
        cells.extend(
            [self.uses[0] + self.uses[1], self.uses[0], self.uses[1]].map(|uses| uses.to_string()),
        );
        cells.extend([&both, old, new].map(|counts| format!("{counts:?}")));
        cells.extend([&both, old, new].map(shares));
        cells.extend([
            self.flag(BinaryChange::any),
            self.flag(|change| change.gain),
            self.flag(|change| change.loss),
        ]);
        cells.push(
            self.graded
                .map_or_else(String::new, |graded| format!("{graded:?}")),
        );
        cells.extend(
            self.rules
                .iter()
                .flat_map(|rule| [rule.k.to_string(), rule.n.to_string()]),
        );
        cells
    }
}

const CHANGE_COLUMNS: &str = "grouping nodes nodes1 nodes2 cluster_freq_dist cluster_freq_dist1 \
    cluster_freq_dist2 cluster_prob_dist cluster_prob_dist1 cluster_prob_dist2 change_binary \
    change_binary_gain change_binary_loss change_graded k1 n1 k2 n2";

impl Gold {
    /// The paths and contents of `clusters/opt` and `stats/opt`.
    pub fn files(&self) -> Vec<(String, String)> {
        let mut changes = Grid::new("", &["lemma"], CHANGE_COLUMNS.split(' '));
        let mut stats = Grid::new(
            "",
            &["lemma"],
            [
                "loss",
                "released_loss",
                "excluded_nodes",
                "nodes",
                "judgments_total",
            ],
        );
        let mut files = Vec::new();
        for word in &self.words {
            word.changes
                .iter()
                .for_each(|change| changes.push(&[&word.name], change.cells()));
            let noise = word
                .clusters
                .iter()
                .filter(|(_, cluster)| cluster.is_none())
                .count();
            let counts =
                [noise, word.clusters.len(), word.judgments].map(|count| count.to_string());
            stats.push(
                &[&word.name],
                [Some(word.loss), word.released_loss]
                    .map(figure)
                    .into_iter()
                    .chain(counts),
            );
            let mut clusters = Grid::new("", &["identifier"], ["cluster"]);
            for (identifier, cluster) in &word.clusters {
                clusters.push(&[identifier], [cluster.map_or(-1, i64::from).to_string()]);
            }
            files.push((format!("clusters/opt/{}.csv", word.name), clusters.to_tsv()));
        }
        files.push(("stats/opt/stats_groupings.csv".into(), changes.to_tsv()));
        files.push(("stats/opt/stats.csv".into(), stats.to_tsv()));
        files
    }

    /// A row per word and pair of periods.
    pub fn summary(&self) -> Grid {
        let columns = [
            "senses",
            "loss",
            "released_loss",
            "change_binary",
            "change_graded",
        ];
        let mut grid = Grid::new(
            "Change according to the judgments",
            &["word", "periods"],
            columns,
        );
        for word in &self.words {
            for index in 0..word.changes.len().max(1) {
                let change = word.changes.get(index);
                let periods = change
                    .map(|change| change.periods.join("_"))
                    .unwrap_or_default();
                let binary = change
                    .map(|change| change.flag(BinaryChange::any))
                    .unwrap_or_default();
                let graded = figure(change.and_then(|change| change.graded));
                let (loss, released) = (figure(Some(word.loss)), figure(word.released_loss));
                grid.push(
                    &[&word.name, &periods],
                    [word.senses().to_string(), loss, released, binary, graded],
                );
            }
        }
        grid
    }
}
