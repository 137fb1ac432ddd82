//! Ranges of text, counted in characters or in bytes.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::sample::ByteSpan;

/// A range of Unicode code points, as Python and Word Usage Graph files count them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CharSpan {
    pub start: u32,
    pub end: u32,
}

impl CharSpan {
    /// The same range in bytes, unless it runs backwards or past the end of `text`.
    pub fn to_bytes(self, text: &str) -> Option<ByteSpan> {
        let offset = |text: &str, chars: u32| {
            let starts = text.char_indices().map(|(at, _)| at);
            starts.chain([text.len()]).nth(chars as usize)
        };
        let start = offset(text, self.start)?;
        let length = offset(&text[start..], self.end.checked_sub(self.start)?)?;
        Some(ByteSpan::from(start..start + length))
    }
}

impl ByteSpan {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// How many tokens between spaces stand before and after the one that the range is in.
    pub fn tokens_around(self, text: &str) -> [u32; 2] {
        let in_token = |c: char| !c.is_whitespace();
        let before = text[..self.start as usize].trim_end_matches(in_token);
        let after = text[self.end as usize..].trim_start_matches(in_token);
        [before, after].map(|side| side.split_whitespace().count() as u32)
    }

    /// The same range in characters.
    pub fn to_chars(self, text: &str) -> CharSpan {
        let start = text[..self.start as usize].chars().count() as u32;
        let end = start + text[self.range()].chars().count() as u32;
        CharSpan { start, end }
    }
}

impl From<Range<usize>> for ByteSpan {
    fn from(range: Range<usize>) -> Self {
        Self {
            start: range.start as u32,
            end: range.end as u32,
        }
    }
}
