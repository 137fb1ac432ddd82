//! From people's judgments to senses and change scores, in the layout of Word Usage Graphs.

use std::path::Path;

use anyhow::{Result, bail};
use rayon::prelude::*;
use sensedrift_analysis::measures::{BinaryChange, ChangeRule, ClusterCounts};
use sensedrift_analysis::usage_graph::{Judgment, UsageGraph};
use sensedrift_corpus::Skipped;
use sensedrift_corpus::gold::{JudgedWord, read_judgments};
use serde::{Deserialize, Serialize};

use sensedrift_pipeline::table::Kind::{Count, Figure, Label, Text};
use sensedrift_pipeline::table::Table;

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

    /// The uses of each cluster: in both periods, in the old one and in the new.
    fn sizes(&self) -> [Vec<u64>; 3] {
        let ClusterCounts { old, new } = self.counts.clone();
        [
            old.iter().zip(&new).map(|(old, new)| old + new).collect(),
            old,
            new,
        ]
    }
}

/// As Python writes a list.
fn shares(counts: &[u64]) -> String {
    let total = counts.iter().sum::<u64>().max(1) as f64;
    let share = |count: &u64| (*count as f64 / total * 1e3).round_ties_even() / 1e3;
    format!("{:?}", counts.iter().map(share).collect::<Vec<_>>())
}

impl Gold {
    /// The paths and contents of `clusters/opt` and `stats/opt`.
    pub fn files(&self) -> Vec<(String, String)> {
        let clusters = |word: &GoldWord| {
            let table = Table::of(&word.clusters)
                .column("identifier", Label, |(identifier, _)| identifier)
                .column("cluster", Count, |(_, cluster)| {
                    cluster.map_or(-1, i64::from)
                });
            (
                format!("clusters/opt/{}.csv", word.name),
                table.titled("").to_tsv(),
            )
        };
        let stats = Table::of(&self.words)
            .column("lemma", Label, |word| &word.name)
            .column("loss", Figure, |word| word.loss)
            .column("released_loss", Figure, |word| word.released_loss)
            .column("excluded_nodes", Count, |word| {
                word.clusters
                    .iter()
                    .filter(|(_, cluster)| cluster.is_none())
                    .count()
            })
            .column("nodes", Count, |word| word.clusters.len())
            .column("judgments_total", Count, |word| word.judgments);
        let tables = [
            ("stats_groupings", self.changes()),
            ("stats", stats.titled("")),
        ];
        let tables = tables.map(|(name, table)| (format!("stats/opt/{name}.csv"), table.to_tsv()));
        self.words.iter().map(clusters).chain(tables).collect()
    }

    fn changes(&self) -> Table {
        let rows = self
            .words
            .iter()
            .flat_map(|word| word.changes.iter().map(move |change| (word, change)));
        let sides = || ["", "1", "2"].into_iter().enumerate();
        Table::of(rows)
            .column("lemma", Label, |(word, _)| &word.name)
            .column("grouping", Label, |(_, change)| change.periods.join("_"))
            .column("nodes", Count, |(_, change)| {
                change.uses[0] + change.uses[1]
            })
            .column("nodes1", Count, |(_, change)| change.uses[0])
            .column("nodes2", Count, |(_, change)| change.uses[1])
            .each(sides(), |table, (side, end)| {
                table.column(format!("cluster_freq_dist{end}"), Text, |(_, change)| {
                    format!("{:?}", change.sizes()[side])
                })
            })
            .each(sides(), |table, (side, end)| {
                table.column(format!("cluster_prob_dist{end}"), Text, |(_, change)| {
                    shares(&change.sizes()[side])
                })
            })
            .column("change_binary", Count, |(_, change)| {
                change.binary.map(BinaryChange::any)
            })
            .column("change_binary_gain", Count, |(_, change)| {
                Some(change.binary?.gain)
            })
            .column("change_binary_loss", Count, |(_, change)| {
                Some(change.binary?.loss)
            })
            .column("change_graded", Text, |(_, change)| {
                Some(format!("{:?}", change.graded?))
            })
            .each(0..2, |table, side| {
                table
                    .column(format!("k{}", side + 1), Count, |(_, change)| {
                        change.rules[side].k
                    })
                    .column(format!("n{}", side + 1), Count, |(_, change)| {
                        change.rules[side].n
                    })
            })
            .titled("")
    }

    /// A row per word and pair of periods.
    pub fn summary(&self) -> Table {
        let rows = self.words.iter().flat_map(|word| {
            (0..word.changes.len().max(1)).map(move |index| (word, word.changes.get(index)))
        });
        Table::of(rows)
            .column("word", Label, |(word, _)| &word.name)
            .column("periods", Label, |(_, change)| {
                Some(change?.periods.join("_"))
            })
            .column("senses", Count, |(word, _)| word.senses())
            .column("loss", Figure, |(word, _)| word.loss)
            .column("released_loss", Figure, |(word, _)| word.released_loss)
            .column("change_binary", Count, |(_, change)| {
                change?.binary.map(BinaryChange::any)
            })
            .column("change_graded", Figure, |(_, change)| change?.graded)
            .titled("Change according to the judgments")
    }
}
