//! Words that came into use or fell out of it.

use std::collections::HashSet;

use crate::findings::{Date, Event};
use crate::timeline::Timeline;
use crate::word::WordFacts;

/// A word is absent from a period where its rate is below this share of its highest.
const ABSENT: f64 = 0.05;
/// It must then be this many times commoner at once, or it has only been growing.
const LEAP: f64 = 5.0;
/// The chance that a word of steady frequency is as rare there must be below this.
const CHANCE: f64 = 1e-3;
/// Uses this share of the whole span before the next are strays.
const STRAY_GAP: f64 = 0.1;

/// When it appeared, and when it vanished. `sizes` are the periods' running words.
pub(crate) fn events(
    word: &WordFacts,
    sizes: &[u64],
    min_uses: usize,
    timeline: &Timeline,
) -> [Option<Event>; 2] {
    let forwards: Vec<usize> = (0..sizes.len()).collect();
    let backwards: Vec<usize> = forwards.iter().rev().copied().collect();
    [(forwards, 1.0), (backwards, -1.0)].map(|(order, sign)| {
        let rank = first_in_use(word, sizes, &order, min_uses)?;
        let strays = order[..rank]
            .iter()
            .map(|&period| word.counts[period])
            .sum();
        Some(Event {
            period: order[rank],
            strays,
            date: onset(word, order[rank], sign, timeline),
        })
    })
}

/// The rank in `order` of the first period that has the word, if those before clearly lack it.
fn first_in_use(
    word: &WordFacts,
    sizes: &[u64],
    order: &[usize],
    min_uses: usize,
) -> Option<usize> {
    let rate = |period: usize| word.counts[period] as f64 / sizes[period].max(1) as f64;
    let highest = order.iter().map(|&period| rate(period)).fold(0.0, f64::max);
    let rank = order
        .iter()
        .position(|&period| rate(period) >= ABSENT * highest)
        .filter(|&rank| rank > 0)?;
    let sum = |values: &[u64], periods: &[usize]| {
        periods.iter().map(|&period| values[period]).sum::<u64>() as f64
    };
    let (count, size) = (sum(&word.counts, order), sum(sizes, order));
    let (found, expected) = (
        sum(&word.counts, &order[..rank]) / count,
        sum(sizes, &order[..rank]) / size,
    );
    // One use is added, as a small period may lack a word by chance.
    let earlier_rate = (found * count + 1.0) / (expected * size);
    if rate(order[rank]) < LEAP * earlier_rate {
        return None;
    }
    // Chernoff's bound on the binomial tail, with a trial for each unit and not for each use.
    let term = |found: f64, expected: f64| {
        if found > 0.0 {
            found * (found / expected).ln()
        } else {
            0.0
        }
    };
    let divergence = term(found, expected) + term(1.0 - found, 1.0 - expected);
    let units = word
        .places
        .iter()
        .map(|place| place.unit)
        .collect::<HashSet<_>>()
        .len();
    (count >= min_uses as f64 && found < expected && units as f64 * divergence > -CHANCE.ln())
        .then_some(rank)
}

/// The first sampled use that is no stray. With a negative `sign`, time runs backwards.
fn onset(word: &WordFacts, period: usize, sign: f64, timeline: &Timeline) -> Option<Date> {
    let mut uses: Vec<(f64, u32)> = word
        .places
        .iter()
        .filter_map(|place| Some((sign * place.year?, place.period)))
        .collect();
    uses.sort_by(|a, b| a.0.total_cmp(&b.0));
    uses.dedup();
    let texts = || timeline.years().map(|year| sign * year);
    let (start, end) = (texts().reduce(f64::min)?, texts().reduce(f64::max)?);
    let established = uses
        .iter()
        .position(|&(_, found)| found as usize == period)?;
    let is_after_gap = |at: &usize| uses[*at].0 - uses[at - 1].0 > STRAY_GAP * (end - start);
    let first = (1..=established).rfind(is_after_gap).unwrap_or(0);
    // It may have gone unseen for as long as its next three attestations took.
    let unseen = uses[(first + 3).min(uses.len() - 1)].0 - uses[first].0;
    let earliest = texts()
        .filter(|&year| year < uses[first].0 - unseen)
        .fold(start, f64::max);
    let [a, b] = [earliest, uses[established].0].map(|year| sign * year);
    let [year, low, high] = timeline.rounded([sign * uses[first].0, a.min(b), a.max(b)]);
    Some(Date {
        year,
        low,
        high,
        shape: None,
    })
}
