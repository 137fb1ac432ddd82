//! Correlation clustering (Bansal et al. 2004) by simulated annealing.
//!
//! The loss is a constant less the weight of the edges within clusters, so that weight is maximised.

use std::collections::BTreeMap;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

type Edges = [Vec<(usize, f64)>];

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
            while merge_best_pair(edges, &mut labels) {}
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

fn all_edges(edges: &Edges) -> impl Iterator<Item = (usize, usize, f64)> {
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
    let mut choices: Vec<(usize, f64)> = Vec::new();
    for sweep in 0..SWEEPS {
        let temperature = heat * (COLDEST / heat).powf(sweep as f64 / SWEEPS as f64);
        for (node, neighbours) in edges.iter().enumerate() {
            sizes[labels[node]] -= 1;
            if sizes[labels[node]] == 0 {
                unused.push(labels[node]);
            }
            // With this node lifted out there are more labels than nodes, so one is unused.
            let fresh = unused[unused.len() - 1];
            choices.clear();
            choices.push((fresh, 0.0));
            for (neighbour, weight) in neighbours {
                match choices
                    .iter_mut()
                    .find(|(label, _)| *label == labels[*neighbour])
                {
                    Some((_, pull)) => *pull += weight,
                    None => choices.push((labels[*neighbour], *weight)),
                }
            }
            labels[node] = draw(&mut choices, temperature, random);
            sizes[labels[node]] += 1;
            if labels[node] == fresh {
                unused.pop();
            }
        }
    }
    labels
}

/// Draws a label with odds of exp(pull / temperature).
fn draw(choices: &mut [(usize, f64)], temperature: f64, random: &mut impl Rng) -> usize {
    let strongest = choices.iter().map(|choice| choice.1).fold(0.0, f64::max);
    let mut total = 0.0;
    for (_, pull) in choices.iter_mut() {
        total += ((*pull - strongest) / temperature).exp();
        *pull = total;
    }
    let drawn = random.random::<f64>() * total;
    choices
        .iter()
        .find(|choice| drawn < choice.1)
        .unwrap_or(&choices[0])
        .0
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

/// Joins the two clusters that pull each other most, unless that raises the loss. Single moves
/// cannot do this once it is cold. A tie is settled for fewer senses.
fn merge_best_pair(edges: &Edges, labels: &mut [usize]) -> bool {
    let mut pulls: BTreeMap<(usize, usize), f64> = BTreeMap::new();
    for (from, to, weight) in all_edges(edges).filter(|(a, b, _)| labels[*a] < labels[*b]) {
        *pulls.entry((labels[from], labels[to])).or_default() += weight;
    }
    let best = pulls.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
    let Some(((kept, joined), _)) = best.filter(|(_, pull)| *pull >= 0.0) else {
        return false;
    };
    labels
        .iter_mut()
        .filter(|label| **label == joined)
        .for_each(|label| *label = kept);
    true
}
