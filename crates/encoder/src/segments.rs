//! Cuts a passage into the stretches that the model sees.

use crate::pieces::PieceRange;
use crate::request::{ByteRange, Passage, Window};

/// A stretch of a passage that is encoded as one input.
#[derive(Debug, PartialEq)]
pub(crate) struct Segment {
    pub extent: PieceRange,
    /// Each span's index in the passage, with its pieces.
    pub spans: Vec<(usize, PieceRange)>,
}

/// The part of a text that is worth tokenising. It is cut at spaces, where no piece is affected,
/// and counts on a word making at least one piece, with some to spare for those that make none.
pub(crate) fn within_reach(passage: &Passage, window: Window, limit: usize) -> ByteRange {
    const SPARE_WORDS: usize = 16;
    let words = SPARE_WORDS
        + match window {
            Window::Pieces(count) => count.min(limit),
            Window::Full => limit,
        };
    let first = passage
        .targets
        .iter()
        .map(|span| span.start)
        .min()
        .unwrap_or(0);
    let last = passage
        .targets
        .iter()
        .map(|span| span.end)
        .max()
        .unwrap_or(0);
    let text = passage.text.as_bytes();
    let ends_word = |&at: &usize| text[at] == b' ' && at > 0 && !text[at - 1].is_ascii_whitespace();
    ByteRange {
        start: (0..first).rev().filter(ends_word).nth(words).unwrap_or(0),
        end: (last..text.len())
            .filter(ends_word)
            .nth(words)
            .unwrap_or(text.len()),
    }
}

/// Gives every target its window, in as few segments of at most `limit` pieces as sharing allows.
pub(crate) fn cut(
    length: usize,
    mut targets: Vec<(usize, PieceRange)>,
    window: Window,
    limit: usize,
) -> Vec<Segment> {
    // Past the model's limit, `full` promises a quarter of it a side, so that targets can share.
    let (promised, wanted) = match window {
        Window::Pieces(count) => (count.min(length), count.min(length)),
        Window::Full if length <= limit => (length, length),
        Window::Full => (limit / 4, length),
    };
    let around = |core: PieceRange, reach: usize| PieceRange {
        start: core.start.saturating_sub(reach),
        end: (core.end + reach).min(length),
    };

    targets.sort_by_key(|&(_, pieces)| pieces);
    let mut segments: Vec<Segment> = Vec::new();
    for (index, mut pieces) in targets {
        pieces.end = pieces.end.min(pieces.start + limit);
        if let Some(last) = segments.last_mut() {
            let joined = PieceRange {
                end: last.extent.end.max(pieces.end),
                ..last.extent
            };
            let touches = around(pieces, promised).start <= around(last.extent, promised).end;
            if touches && around(joined, promised).indices().len() <= limit {
                last.extent = joined;
                last.spans.push((index, pieces));
                continue;
            }
        }
        segments.push(Segment {
            extent: pieces,
            spans: vec![(index, pieces)],
        });
    }

    for segment in &mut segments {
        let (core, most) = (segment.extent, around(segment.extent, wanted));
        let room = limit - core.indices().len();
        let (before, after) = (core.start - most.start, most.end - core.end);
        let left = before.min((room / 2).max(room.saturating_sub(after)));
        let right = after.min(room - left);
        segment.extent = PieceRange {
            start: core.start - left,
            end: core.end + right,
        };
    }
    segments
}

/// Adds a span to a segment that holds it whole, if there is one.
pub(crate) fn add_bystander(segments: &mut [Segment], index: usize, pieces: PieceRange) {
    let first = segments.partition_point(|segment| segment.extent.end < pieces.end);
    if let Some(segment) = segments.get_mut(first)
        && segment.extent.start <= pieces.start
        && segment.extent.end >= pieces.end
    {
        segment.spans.push((index, pieces));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn extent(length: usize, start: usize, window: Window) -> std::ops::Range<usize> {
        let target = PieceRange {
            start,
            end: start + 2,
        };
        cut(length, vec![(0, target)], window, 510)[0]
            .extent
            .indices()
    }

    #[test]
    fn long_contexts_are_cut_around_the_target() {
        assert_eq!(extent(2000, 1000, Window::Pieces(16)), 984..1018);
        assert_eq!(extent(2000, 1000, Window::Full), 746..1256);
        assert_eq!(extent(2000, 1990, Window::Full), 1490..2000);
        assert_eq!(extent(300, 3, Window::Full), 0..300);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn every_target_keeps_its_window(
            starts in prop::collection::vec(0..297usize, 1..30),
            reach in 0..20usize,
        ) {
            let ranges = starts.iter().map(|&start| PieceRange { start, end: start + 3 });
            let segments = cut(300, ranges.enumerate().collect(), Window::Pieces(reach), 60);
            prop_assert_eq!(segments.iter().map(|s| s.spans.len()).sum::<usize>(), starts.len());
            for Segment { extent, spans } in segments {
                prop_assert!(extent.indices().len() <= 60);
                for (_, pieces) in spans {
                    prop_assert!(extent.start <= pieces.start.saturating_sub(reach));
                    prop_assert!(extent.end >= (pieces.end + reach).min(300));
                }
            }
        }
    }
}
