//! Drawing a word's sample so that it has the same mix of strata in every period.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::skips::Skips;

/// For each stratum and period, a word's uses, the first to be drawn first.
pub(crate) type Strata<T> = BTreeMap<u64, Vec<Vec<T>>>;

/// Keeps at most `max_uses` a period. Returns the strata that have the word in one period only,
/// of which nothing is kept.
pub(crate) fn balance<T>(
    strata: &mut Strata<T>,
    word: &str,
    max_uses: usize,
    seed: u64,
) -> Vec<u64> {
    let mut lone = Vec::new();
    strata.retain(|&stratum, periods| {
        let mut sizes: Vec<usize> = periods.iter().map(Vec::len).filter(|&n| n > 0).collect();
        sizes.sort_unstable();
        if sizes.len() < 2 {
            lone.push(stratum);
            return false;
        }
        let lower_median = sizes[(sizes.len() - 1) / 2];
        periods
            .iter_mut()
            .for_each(|uses| uses.truncate(lower_median));
        true
    });
    // With more strata than uses, each word has its own few, and the same in every period.
    let mut turns: Vec<_> = strata.iter_mut().collect();
    turns.sort_by_cached_key(|(stratum, _)| xxh3_64_with_seed(word.as_bytes(), **stratum ^ seed));
    for period in 0..turns.first().map_or(0, |(_, periods)| periods.len()) {
        let mut draws: Vec<(usize, usize)> = (turns.iter().enumerate())
            .flat_map(|(turn, (_, periods))| {
                (0..periods[period].len()).map(move |round| (round, turn))
            })
            .collect();
        draws.sort_unstable();
        for &(round, turn) in draws.iter().skip(max_uses) {
            turns[turn].1[period].truncate(round);
        }
    }
    lone
}

/// Counts a word's uses in the strata that [`balance`] returned.
pub(crate) fn count_lone(skips: &mut Skips, word: &str, uses: u64) {
    if uses > 0 {
        let reason = "uses from a value of --balance that has the word in one period only";
        skips.add_many(reason, uses, [format!("{word} ({uses})")]);
    }
}
