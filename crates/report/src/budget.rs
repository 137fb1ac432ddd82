//! Shares out a page's bytes: the higher a word ranks, the more of it is kept.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    /// Senses and forms, without sentences.
    Summary,
    /// Also the sentences that its page quotes.
    Examples,
    /// Also the other uses, for the map, the concordance and the editor.
    Everything,
}

/// How many words from the top have at least each level.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Coverage {
    summary: usize,
    examples: usize,
    everything: usize,
}

impl Coverage {
    pub fn level_of(self, rank: usize) -> Option<Level> {
        let levels = [
            (self.everything, Level::Everything),
            (self.examples, Level::Examples),
            (self.summary, Level::Summary),
        ];
        let (_, level) = levels.into_iter().find(|&(words, _)| rank < words)?;
        Some(level)
    }
}

/// What fits of `words` into `room` bytes, and how many it takes. `cost` gives the bytes that
/// raise the word of a rank to a level.
pub(crate) fn fill(
    words: usize,
    room: usize,
    mut cost: impl FnMut(usize, Level) -> usize,
) -> (Coverage, usize) {
    let mut used = 0;
    let mut raise = |level: Level, candidates: usize, limit: usize| {
        for rank in 0..candidates {
            match used + cost(rank, level) {
                total if total > limit => return rank,
                total => used = total,
            }
        }
        candidates
    };
    // The lower levels leave room, so that the top words always have everything.
    let summary = raise(Level::Summary, words, room / 2);
    let examples = raise(Level::Examples, summary, room / 10 * 8);
    let everything = raise(Level::Everything, examples, room);
    let coverage = Coverage {
        summary,
        examples,
        everything,
    };
    (coverage, used)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(words: usize, room: usize) -> ([usize; 3], usize) {
        let (found, used) = fill(words, room, |_, level| [100, 200, 1000][level as usize]);
        ([found.summary, found.examples, found.everything], used)
    }

    #[test]
    fn keeps_everything_that_fits() {
        assert_eq!(filled(100, 130_000), ([100; 3], 130_000));
    }

    #[test]
    fn keeps_more_of_the_top_words() {
        assert_eq!(filled(1000, 100_000), ([500, 150, 20], 100_000));
    }
}
