//! Where words begin and end.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::sample::ByteSpan;

/// Whether a character is of a script that puts no spaces between words.
pub(crate) fn is_unspaced(c: char) -> bool {
    matches!(c,
        '\u{0E00}'..='\u{0FFF}' // Thai, Lao, Tibetan
        | '\u{1000}'..='\u{109F}' // Myanmar
        | '\u{1780}'..='\u{17FF}' // Khmer
        | '\u{3005}'..='\u{30FF}' // kana
        | '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{3FFFF}' // Han
        | '\u{FF66}'..='\u{FF9F}')
}

pub(crate) fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c) || matches!(c, '\u{200C}' | '\u{200D}')
}

/// The runs of letters and digits in a text. Hyphens and apostrophes part words, and an underscore
/// joins them (`plane_nn`). In a script without spaces, each character counts as a word.
pub fn word_spans(text: &str) -> impl Iterator<Item = ByteSpan> + '_ {
    let bytes = text.as_bytes();
    let char_at = move |at: usize| text[at..].chars().next().unwrap_or(' ');
    let mut at = 0;
    std::iter::from_fn(move || {
        let mut unspaced = false;
        let start = loop {
            let (start, byte) = (at, *bytes.get(at)?);
            if byte.is_ascii() {
                at += 1;
                if byte.is_ascii_alphanumeric() {
                    break start;
                }
            } else {
                let c = char_at(at);
                at += c.len_utf8();
                if c.is_alphanumeric() {
                    unspaced = is_unspaced(c);
                    break start;
                }
            }
        };
        while let Some(&byte) = bytes.get(at) {
            if byte.is_ascii() {
                let joins =
                    byte == b'_' && bytes.get(at + 1).is_some_and(u8::is_ascii_alphanumeric);
                if unspaced || !(byte.is_ascii_alphanumeric() || joins) {
                    break;
                }
                at += 1;
            } else {
                let c = char_at(at);
                let is_letter = !unspaced && is_word_char(c) && !is_unspaced(c);
                if !is_letter && !is_combining_mark(c) {
                    break;
                }
                at += c.len_utf8();
            }
        }
        Some(ByteSpan::from(start..at))
    })
}

/// Whether two words could be forms of one another, going by their first two letters.
pub(crate) fn starts_alike(a: &str, b: &str) -> bool {
    let start = |word: &str| {
        let letters = word.nfd().filter(|c| c.is_alphanumeric());
        letters
            .flat_map(char::to_lowercase)
            .take(2)
            .collect::<String>()
    };
    start(a) == start(b)
}
