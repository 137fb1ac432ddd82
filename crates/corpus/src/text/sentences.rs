//! Where sentences end.

use std::ops::Range;

/// Longer sentences are cut, so that unpunctuated text still gives short passages.
const SENTENCE_BYTES: usize = 1500;

pub(crate) struct Splitter(Box<dyn sentencex::languages::Language>);

impl Splitter {
    pub fn new(language: Option<&str>) -> Self {
        Self(sentencex::language_factory(language.unwrap_or("en")))
    }

    /// Appends the sentences of a text that has a paragraph on each line.
    pub fn split(&self, text: &str, sentences: &mut Vec<Range<usize>>) {
        let offset = |part: &str| part.as_ptr() as usize - text.as_ptr() as usize;
        for paragraph in text.split('\n') {
            for sentence in self.0.segment(paragraph) {
                let mut rest = sentence.trim();
                while !rest.is_empty() {
                    let end = if rest.len() > SENTENCE_BYTES {
                        cut_point(rest, SENTENCE_BYTES)
                    } else {
                        rest.len()
                    };
                    sentences.push(offset(rest)..offset(rest) + rest[..end].trim_end().len());
                    rest = rest[end..].trim_start();
                }
            }
        }
    }
}

/// The best place to cut a text in the half before `limit`: after a sentence, clause or word.
pub(crate) fn cut_point(text: &str, limit: usize) -> usize {
    let (from, to) = (
        text.floor_char_boundary(limit / 2),
        text.floor_char_boundary(limit),
    );
    let after = |mark: &str| Some(from + text[from..to].rfind(mark)? + mark.len());
    [". ", "。", "; ", ", ", "，", " "]
        .into_iter()
        .find_map(after)
        .unwrap_or(to)
}
