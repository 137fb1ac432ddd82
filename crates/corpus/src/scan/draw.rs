//! Drawing each word's uses from the sentences that were kept.

use std::collections::BTreeMap;

use super::partial::Kept;
use super::reservoir::{Ticket, choose};
use crate::sample::Use;
use crate::selection::balance::{Strata, balance};

/// A word's uses in one period, at most `max_uses` from each stratum and the first to be drawn
/// first. Their passages are `sentences`, numbered from `first`.
pub(super) fn rank(
    uses: &[Use],
    sentences: &[Kept],
    first: u32,
    max_uses: usize,
) -> BTreeMap<u64, Vec<Use>> {
    let mut strata: BTreeMap<u64, (Vec<Ticket>, Vec<&[Use]>)> = BTreeMap::new();
    for uses in uses.chunk_by(|a, b| a.passage == b.passage) {
        let sentence = &sentences[(uses[0].passage - first) as usize];
        let (tickets, by_sentence) = strata.entry(sentence.origin.labels.stratum).or_default();
        tickets.push(sentence.ticket());
        by_sentence.push(uses);
    }
    let draw = |(stratum, (tickets, by_sentence)): (u64, (Vec<Ticket>, Vec<&[Use]>))| {
        let chosen = choose(&tickets, max_uses).into_iter();
        let uses = chosen.flat_map(|index| by_sentence[index]).take(max_uses);
        (stratum, uses.cloned().collect())
    };
    strata.into_iter().map(draw).collect()
}

/// A word's uses in the order of their passages, and the strata that `--balance` left out.
pub(super) fn draw(
    mut strata: Strata<Use>,
    word: &str,
    balanced: Option<(usize, u64)>,
) -> (Vec<Use>, Vec<u64>) {
    let lone = balanced.map(|(max_uses, seed)| balance(&mut strata, word, max_uses, seed));
    let mut uses: Vec<Use> = strata.into_values().flatten().flatten().collect();
    uses.sort_by_key(|word_use| (word_use.passage, word_use.span));
    uses.shrink_to_fit();
    (uses, lone.unwrap_or_default())
}
