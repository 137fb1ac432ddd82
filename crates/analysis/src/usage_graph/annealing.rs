//! Correlation clustering (Bansal et al. 2004) by simulated annealing.
//!
//! The loss is a constant less the weight of the edges within clusters, so that weight is maximised.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::merging::merge_clusters;

pub(super) type Edges = [Vec<(usize, f64)>];

const RUNS: usize = 8;
const SWEEPS: usize = 200;
/// Each run cools from these temperatures in turn, starting from its best clusters so far. They
/// are in units of edge weight, which are at most 1.5.
const HEATS: [f64; 8] = [1.5, 1.0, 0.7, 0.5, 0.7, 0.5, 0.4, 0.3];
const COLDEST: f64 = 0.08;

/// A label per node, each below the number of nodes.
pub(super) fn cluster(edges: &Edges, seed: u64) -> Vec<usize> {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let runs = (0..RUNS).map(|_| {
        let mut best = (0.0, (0..edges.len()).collect::<Vec<_>>());
        for heat in HEATS {
            let annealed = anneal(edges, best.1.clone(), heat, &mut random);
            let mut labels = connected_parts(edges, &annealed);
            merge_clusters(edges, &mut labels);
            let weight = weight_within(edges, &labels);
            if weight >= best.0 {
                best = (weight, labels);
            }
        }
        best
    });
    let best = runs.max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, labels)| labels).unwrap_or_default()
}

fn weight_within(edges: &Edges, labels: &[usize]) -> f64 {
    let within = all_edges(edges).filter(|(from, to, _)| labels[*from] == labels[*to]);
    within.map(|(_, _, weight)| weight).sum()
}

pub(super) fn all_edges(edges: &Edges) -> impl Iterator<Item = (usize, usize, f64)> {
    let lists = edges.iter().enumerate();
    lists.flat_map(|(from, list)| list.iter().map(move |(to, weight)| (from, *to, *weight)))
}

/// Moves one node at a time to a neighbour's cluster or a new one, ever more greedily.
fn anneal(edges: &Edges, mut labels: Vec<usize>, heat: f64, random: &mut impl Rng) -> Vec<usize> {
    let mut sizes = vec![0usize; edges.len()];
    labels.iter().for_each(|label| sizes[*label] += 1);
    let mut unused: Vec<usize> = (0..sizes.len())
        .filter(|label| sizes[*label] == 0)
        .collect();
    let mut choices = Choices::new(edges.len());
    for sweep in 0..SWEEPS {
        let temperature = heat * (COLDEST / heat).powf(sweep as f64 / SWEEPS as f64);
        let mut odds = Odds::new(temperature);
        for (node, neighbours) in edges.iter().enumerate() {
            sizes[labels[node]] -= 1;
            if sizes[labels[node]] == 0 {
                unused.push(labels[node]);
            }
            // With this node lifted out there are more labels than nodes, so one is unused.
            let fresh = unused[unused.len() - 1];
            choices.add(fresh, 0.0);
            for (neighbour, weight) in neighbours {
                choices.add(labels[*neighbour], *weight);
            }
            labels[node] = choices.draw(&mut odds, random);
            sizes[labels[node]] += 1;
            if labels[node] == fresh {
                unused.pop();
            }
        }
    }
    labels
}

/// The labels that one node may take, and how strongly each pulls it. Nothing here branches on a
/// label, which in a large graph no processor could predict.
struct Choices {
    /// The first `count` are in use.
    labels: Vec<usize>,
    count: usize,
    /// By label: whether it is among them, and its pull.
    pulls: Vec<(bool, f64)>,
    totals: Vec<f64>,
}

impl Choices {
    fn new(nodes: usize) -> Self {
        Self {
            labels: vec![0; nodes + 1],
            count: 0,
            pulls: vec![(false, 0.0); nodes],
            totals: Vec::new(),
        }
    }

    fn add(&mut self, label: usize, weight: f64) {
        let (is_known, pull) = self.pulls[label];
        self.labels[self.count] = label;
        self.count += usize::from(!is_known);
        self.pulls[label] = (true, pull + weight);
    }

    /// Draws a label with odds of exp(pull / temperature), and forgets them all.
    fn draw(&mut self, odds: &mut Odds, random: &mut impl Rng) -> usize {
        let labels = &self.labels[..std::mem::take(&mut self.count)];
        let pulls = labels.iter().map(|&label| self.pulls[label].1);
        let (strongest, mut total) = (pulls.fold(0.0, f64::max), 0.0);
        self.totals.clear();
        self.totals.extend(labels.iter().map(|&label| {
            total += odds.of(strongest - std::mem::take(&mut self.pulls[label]).1);
            total
        }));
        let drawn = random.random::<f64>() * total;
        let passed = self.totals.iter().filter(|&&total| total <= drawn).count();
        *labels.get(passed).unwrap_or(&labels[0])
    }
}

/// exp(-gap / temperature). Medians of whole judgments are in quarters, so few gaps ever occur.
struct Odds {
    temperature: f64,
    by_quarters: [Option<f64>; 256],
}

impl Odds {
    fn new(temperature: f64) -> Self {
        Self {
            temperature,
            by_quarters: [None; 256],
        }
    }

    fn of(&mut self, gap: f64) -> f64 {
        let compute = || (-gap / self.temperature).exp();
        let quarters = (4.0 * gap) as u8;
        match f64::from(quarters) == 4.0 * gap {
            true => *self.by_quarters[usize::from(quarters)].get_or_insert_with(compute),
            false => compute(),
        }
    }
}

/// Splits clusters whose parts no judgment ties together, which never raises the loss.
fn connected_parts(edges: &Edges, labels: &[usize]) -> Vec<usize> {
    let mut parts = vec![None; edges.len()];
    for first in 0..edges.len() {
        let mut waiting = vec![first];
        while let Some(node) = waiting.pop() {
            if parts[node].is_none() {
                parts[node] = Some(first);
                let tied = edges[node]
                    .iter()
                    .filter(|(to, weight)| *weight >= 0.0 && labels[*to] == labels[node]);
                waiting.extend(tied.map(|(to, _)| *to));
            }
        }
    }
    parts.into_iter().flatten().collect()
}
