//! Shares out a page's bytes: the higher a word ranks, the more of it is kept.

use rayon::prelude::*;
use serde::Serialize;

/// What the element around a word's JSON weighs.
const ELEMENT_BYTES: usize = 56;
/// Words are written this many at a time, so that little is written in vain.
const BATCH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Level {
    /// Senses and forms, without sentences.
    Summary,
    /// Also the typical and the novel sentences.
    Examples,
    /// Also the other uses, for the map and the concordance.
    Everything,
}

/// How many words from the top have at least each level.
#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct Coverage {
    summary: usize,
    examples: usize,
    everything: usize,
}

/// The elements of as many of `words` as fit into `room` bytes. `write` takes a word's rank.
pub(crate) fn fill(
    words: usize,
    room: usize,
    write: impl Fn(usize, Level) -> String + Sync,
) -> (Vec<String>, Coverage) {
    let (mut elements, mut used) = (vec![String::new(); words], 0);
    let mut raise = |level: Level, candidates: usize, limit: usize| {
        for start in (0..candidates).step_by(BATCH) {
            let ranks = start..candidates.min(start + BATCH);
            let written: Vec<String> = ranks
                .clone()
                .into_par_iter()
                .map(|rank| write(rank, level))
                .collect();
            for (rank, json) in ranks.zip(written) {
                let wrapping = if level == Level::Summary {
                    ELEMENT_BYTES
                } else {
                    0
                };
                let total = used + wrapping + json.len() - elements[rank].len();
                if total > limit {
                    return rank;
                }
                (used, elements[rank]) = (total, json);
            }
        }
        candidates
    };
    // The lower levels leave room, so that the top words always have everything.
    let summary = raise(Level::Summary, words, room * 4 / 10);
    let examples = raise(Level::Examples, summary, room * 7 / 10);
    let everything = raise(Level::Everything, examples, room);
    elements.truncate(summary);
    (
        elements,
        Coverage {
            summary,
            examples,
            everything,
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn json(_: usize, level: Level) -> String {
        "x".repeat([44, 244, 1244][level as usize])
    }

    #[test]
    fn keeps_everything_that_fits() {
        let (elements, coverage) = fill(100, 130_000, json);
        assert_eq!(
            coverage,
            Coverage {
                summary: 100,
                examples: 100,
                everything: 100
            }
        );
        assert!(elements.iter().all(|json| json.len() == 1244));
    }

    #[test]
    fn keeps_more_of_the_top_words() {
        let (elements, coverage) = fill(1000, 100_000, json);
        assert_eq!(
            coverage,
            Coverage {
                summary: 400,
                examples: 150,
                everything: 30
            }
        );
        assert!(elements.is_sorted_by(|a, b| a.len() >= b.len()));
        assert_eq!(
            elements
                .iter()
                .map(|json| json.len() + ELEMENT_BYTES)
                .sum::<usize>(),
            100_000
        );
    }
}
