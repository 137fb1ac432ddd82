//! Modern letters and spellings in place of historical ones.

use std::borrow::Cow;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::case::{Case, has_capital};
use super::words::word_spans;
use crate::sample::ByteSpan;

/// Text with its accents composed.
pub fn nfc(text: &str) -> String {
    if text.is_ascii() {
        text.to_owned()
    } else {
        text.nfc().collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spelling {
    /// In German and Latin, æ and m̃ are a printer's habits. Elsewhere they may be letters.
    expands: bool,
    case: Case,
    /// By lower-case variant.
    variants: HashMap<String, String>,
}

impl Spelling {
    /// Without the user's variants.
    pub fn of(language: Option<&str>) -> Self {
        Self {
            expands: matches!(language, Some("de" | "la")),
            case: Case::of(language),
            variants: HashMap::default(),
        }
    }

    pub fn add_variant(&mut self, old: &str, new: &str) -> Result<(), String> {
        let old = self.case.lower(&self.letters(old));
        if word_spans(&old).next() != Some(ByteSpan::from(0..old.len()))
            && old.split(['\'', '’', '-']).count() != 2
        {
            return Err(format!("the variant {old:?} is not one word"));
        }
        self.variants.insert(old, self.letters(new).into_owned());
        Ok(())
    }

    /// Also makes every kind of space a plain one, and drops invisible characters. Keeps `\n`.
    pub fn modernise<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let text = self.letters(text);
        if self.variants.is_empty() {
            text
        } else {
            self.replace_variants(&text).into()
        }
    }

    /// Modernises a context on one line, and says where its target has moved to.
    pub fn modernise_around(&self, text: &str, target: ByteSpan) -> (String, ByteSpan) {
        let target = target.range();
        let mut modern = self.modernise(&text[..target.start]).into_owned();
        let start = modern.len();
        modern.push_str(&self.modernise(&text[target.clone()]));
        let span = ByteSpan::from(start..modern.len());
        modern.push_str(&self.modernise(&text[target.end..]));
        (modern.replace('\n', " "), span)
    }

    fn letters<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let is_plain = |byte: u8| (b' '..=b'~').contains(&byte) | (byte == b'\n');
        if text
            .bytes()
            .fold(true, |plain, byte| plain & is_plain(byte))
        {
            return text.into();
        }
        let mut modern = String::with_capacity(text.len());
        let mut composed = true;
        let mut rest = text;
        while let Some(at) = rest.bytes().position(|byte| !is_plain(byte)) {
            modern.push_str(&rest[..at]);
            let mut chars = rest[at..].chars();
            let c = chars.next().unwrap_or(' ');
            rest = chars.as_str();
            match c {
                'ſ' => modern.push('s'),
                'ꝛ' => modern.push('r'),
                'æ' if self.expands => modern.push_str("ae"),
                'Æ' if self.expands => modern.push_str("Ae"),
                '\u{303}' if self.expands && modern.ends_with('m') => modern.push('m'),
                // A small e above a vowel is the old umlaut.
                '\u{364}' if modern.ends_with(['a', 'o', 'u', 'A', 'O', 'U']) => {
                    modern.push('\u{308}');
                    composed = false;
                }
                '\u{FB00}'..='\u{FB06}' => modern.extend([c].into_iter().nfkc()),
                '\u{AD}' | '\u{200B}' | '\u{2060}' | '\u{FEFF}' => composed = false,
                _ if c.is_whitespace() || c.is_control() => modern.push(' '),
                _ => {
                    composed &= c < '\u{300}' || is_nfc_quick([c].into_iter()) == IsNormalized::Yes;
                    modern.push(c);
                }
            }
        }
        modern.push_str(rest);
        if composed {
            modern.into()
        } else {
            nfc(&modern).into()
        }
    }

    fn replace_variants(&self, text: &str) -> String {
        let mut modern = String::with_capacity(text.len());
        let mut done = 0;
        let mut words = word_spans(text).map(ByteSpan::range).peekable();
        while let Some(word) = words.next() {
            // "lov'd" and "to-day" are two words to the tokeniser.
            let joined = words
                .peek()
                .filter(|next| ["'", "’", "-"].contains(&&text[word.end..next.start]));
            let mut ends = joined.map(|next| next.end).into_iter().chain([word.end]);
            let found = ends.find_map(|end| {
                Some((
                    end,
                    self.variants
                        .get(&self.case.lower(&text[word.start..end]))?,
                ))
            });
            if let Some((end, new)) = found.filter(|_| word.start >= done) {
                modern.push_str(&text[done..word.start]);
                match has_capital(&text[word.start..]) {
                    true => modern.push_str(&self.case.capitalise(new)),
                    false => modern.push_str(new),
                }
                done = end;
            }
        }
        modern + &text[done..]
    }
}
