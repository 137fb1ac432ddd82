//! Cutting a document's text into chunks that end with a paragraph or sentence.
//!
//! The cuts depend on the text alone, and not on the pieces in which a reader passed it on. So a
//! file and a table's cell with the same text give the same sentences at the same positions.

use crate::formats::CHUNK_BYTES;
use crate::text::paragraphs::ends_sentence;
use crate::text::sentences::cut_point;

#[derive(Default)]
pub(super) struct Chunker {
    text: String,
    /// How much of `text` has been given out.
    given: usize,
    has_begun: bool,
}

impl Chunker {
    pub fn add(&mut self, mut piece: String) {
        if memchr::memchr(b'\r', piece.as_bytes()).is_some() {
            piece = piece.replace("\r\n", "\n").replace('\r', "\n");
        }
        if self.has_begun {
            self.text.drain(..std::mem::take(&mut self.given));
            self.text.push_str(&piece);
        } else {
            let start = piece.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
            piece.drain(..piece.len() - start.len());
            self.has_begun = !piece.is_empty();
            self.text = piece;
        }
    }

    /// Ends a row of a document, which is a paragraph of it.
    pub fn end_paragraph(&mut self) {
        if self.has_begun {
            self.text
                .truncate(self.text.trim_end().len().max(self.given));
            self.text.push_str("\n\n");
        }
    }

    /// A chunk, while there is more than enough text for one.
    pub fn next_full(&mut self) -> Option<String> {
        let rest = Some(&self.text[self.given..]).filter(|rest| rest.len() > 2 * CHUNK_BYTES)?;
        let chunk = &rest[..chunk_end(rest)];
        self.given += chunk.len();
        Some(chunk.to_owned())
    }

    pub fn into_rest(mut self) -> String {
        self.text.drain(..self.given);
        self.text.truncate(self.text.trim_end().len());
        self.text
    }
}

fn chunk_end(text: &str) -> usize {
    let mut last = None;
    for end in memchr::memchr_iter(b'\n', &text.as_bytes()[CHUNK_BYTES..2 * CHUNK_BYTES]) {
        let line =
            &text[last.unwrap_or(text.floor_char_boundary(CHUNK_BYTES - 100))..CHUNK_BYTES + end];
        last = Some(CHUNK_BYTES + end + 1);
        if line.trim().is_empty() || ends_sentence(line) {
            break;
        }
    }
    last.unwrap_or_else(|| cut_point(text, 2 * CHUNK_BYTES))
}
