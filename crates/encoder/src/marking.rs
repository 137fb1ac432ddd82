//! The input of XL-LEXEME (Cassotti et al. 2023) and XL-DURel: a use with its target between `<t>`
//! and `</t>`. Each part is tokenised alone, as it was in training.

use crate::error::Result;
use crate::pieces::{MARKERS, PieceRange, Splitter};
use crate::request::Passage;
use crate::segments::Segment;

pub(crate) struct Marking {
    markers: [Vec<u32>; 2],
    /// The most pieces between the opening and closing ones.
    limit: usize,
}

impl Marking {
    pub fn new(splitter: &Splitter, max_pieces: usize) -> Result<Self> {
        let [before, after] = MARKERS.map(|marker| splitter.marker(marker));
        Ok(Self {
            markers: [before?, after?],
            limit: max_pieces.saturating_sub(2),
        })
    }

    /// The ids of an input for each target, end to end, and the segment of each.
    pub fn mark(&self, splitter: &Splitter, passage: &Passage) -> Result<(Vec<u32>, Vec<Segment>)> {
        let (mut ids, mut segments, text) = (Vec::new(), Vec::new(), passage.text);
        for (index, span) in passage.targets.iter().enumerate() {
            let word = &text[span.start..span.end];
            let target = splitter.split(word)?.ids;
            if target.is_empty() || word.trim().is_empty() {
                continue;
            }
            let left = splitter.split(&text[..span.start])?.ids;
            let right = splitter.split(&text[span.end..])?.ids;
            let start = ids.len();
            ids.extend(self.join(&left, &target, &right));
            let extent = PieceRange {
                start,
                end: ids.len(),
            };
            let spans = vec![(index, extent)];
            segments.push(Segment { extent, spans });
        }
        Ok((ids, segments))
    }

    /// Past the limit, each side keeps half of what the marked target leaves, even if the other
    /// side is short.
    fn join(&self, left: &[u32], target: &[u32], right: &[u32]) -> Vec<u32> {
        let [before, after] = &self.markers;
        let mut marked = [before, target, after].concat();
        marked.truncate(self.limit);
        let room = self.limit - marked.len();
        let side = if left.len() + right.len() > room {
            room / 2
        } else {
            room
        };
        let left = &left[left.len().saturating_sub(side)..];
        [left, &marked, &right[..side.min(right.len())]].concat()
    }
}
