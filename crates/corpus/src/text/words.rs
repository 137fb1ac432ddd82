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

/// Appends [`word_spans`]. Most sentences are plain ASCII, where the ends of words can be found
/// 64 bytes at a time, with no branch for the processor to mispredict at each.
pub(crate) fn add_word_spans(text: &str, words: &mut Vec<ByteSpan>) {
    if !text.is_ascii() || memchr::memchr(b'_', text.as_bytes()).is_some() {
        return words.extend(word_spans(text));
    }
    let mut open = None;
    for (block, offset) in text.as_bytes().chunks(64).zip((0..).step_by(64)) {
        let mut padded = [0; 64];
        padded[..block.len()].copy_from_slice(block);
        let flags = padded.map(|byte| {
            u8::from(((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10))
        });
        // The product gathers the lowest bit of eight bytes in its highest byte.
        let gather =
            |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let letters = flags
            .as_chunks()
            .0
            .iter()
            .rfold(0, |mask, eight| mask << 8 | gather(eight));
        let mut edges = letters ^ (letters << 1 | u64::from(open.is_some()));
        while edges != 0 {
            let at = offset + edges.trailing_zeros();
            edges &= edges - 1;
            match open.take() {
                Some(start) => words.push(ByteSpan { start, end: at }),
                None => open = Some(at),
            }
        }
    }
    words.extend(open.map(|start| ByteSpan::from(start as usize..text.len())));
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

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn plain_text_has_the_same_words_by_blocks() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        for length in (0..200).cycle().take(5000) {
            let letter = |_| char::from(random.random_range(0..128));
            let text = String::from_iter((0..length).map(letter)).replace('_', "a");
            let mut words = Vec::new();
            add_word_spans(&text, &mut words);
            assert_eq!(words, Vec::from_iter(word_spans(&text)), "{text:?}");
        }
    }
}
