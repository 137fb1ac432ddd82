//! Where sentences end.

use std::ops::Range;

/// Longer sentences are cut, so that unpunctuated text still gives short passages.
const SENTENCE_BYTES: usize = 1500;

/// The splitter slows down on long paragraphs, so it sees this much at a time.
const WINDOW_BYTES: usize = 3000;

pub(crate) struct Splitter(Box<dyn sentencex::languages::Language>);

impl Splitter {
    pub fn new(language: Option<&str>) -> Self {
        Self(sentencex::language_factory(language.unwrap_or("en")))
    }

    /// Appends the sentences of a text that has a paragraph on each line.
    pub fn split(&self, text: &str, sentences: &mut Vec<Range<usize>>) {
        let offset = |part: &str| part.as_ptr() as usize - text.as_ptr() as usize;
        for mut rest in text.split('\n').map(str::trim) {
            while !rest.is_empty() {
                let window = &rest[..rest.floor_char_boundary(WINDOW_BYTES)];
                let mut found: Vec<&str> = self
                    .0
                    .segment(window)
                    .into_iter()
                    .flat_map(short_pieces)
                    .collect();
                // The last sentence of a window may go on in the next.
                let unfinished = (window.len() < rest.len() && found.len() > 1)
                    .then(|| found.pop())
                    .flatten();
                rest = &rest[unfinished.map_or(window.len(), |last| offset(last) - offset(rest))..];
                sentences.extend(
                    found
                        .iter()
                        .map(|sentence| offset(sentence)..offset(sentence) + sentence.len()),
                );
            }
        }
    }
}

fn short_pieces(sentence: &str) -> impl Iterator<Item = &str> {
    let mut rest = sentence.trim();
    std::iter::from_fn(move || {
        let end = if rest.len() > SENTENCE_BYTES {
            cut_point(rest, SENTENCE_BYTES)
        } else {
            rest.len()
        };
        let (piece, after) = rest.split_at(end);
        rest = after.trim_start();
        Some(piece.trim_end()).filter(|piece| !piece.is_empty())
    })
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
