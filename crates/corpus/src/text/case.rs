//! Letter case.

use serde::{Deserialize, Serialize};

/// The hyphens that may stand inside a word.
pub(crate) const HYPHENS: [char; 4] = ['-', '\u{2010}', '\u{2011}', '\u{2E17}'];

/// How a language pairs capitals with small letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Case {
    /// As in Turkish, where I is the capital of ı, and İ of i.
    dotless: bool,
}

impl Case {
    pub fn of(language: Option<&str>) -> Self {
        Self {
            dotless: matches!(language, Some("tr" | "az" | "crh" | "gag")),
        }
    }

    pub fn lower(self, text: &str) -> String {
        if self.dotless {
            text.replace('I', "ı").replace('İ', "i").to_lowercase()
        } else if text.is_ascii() {
            text.to_ascii_lowercase()
        } else {
            // Unicode's own mapping leaves a combining dot, which no word list has.
            text.replace('İ', "i").to_lowercase()
        }
    }

    /// In lower case and without hyphens: the shape in which forms are compared.
    pub fn fold(self, word: &str) -> String {
        let mut folded = self.lower(word);
        if folded.contains(HYPHENS) {
            folded.retain(|c| !HYPHENS.contains(&c));
        }
        folded
    }

    pub fn capitalise(self, word: &str) -> String {
        let mut letters = word.chars();
        match letters.next() {
            Some('i') if self.dotless => ['İ'].into_iter().chain(letters).collect(),
            Some(first) => first.to_uppercase().chain(letters).collect(),
            None => String::new(),
        }
    }
}

pub(crate) fn has_capital(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}

/// Whether the language gives every noun a capital.
pub(crate) fn capitalises_nouns(language: Option<&str>) -> bool {
    matches!(language, Some("de" | "lb"))
}

/// Whether case carries information in a text, as it does not in one that was put all in lower or
/// upper case. A stray heading or placeholder does not make it so.
pub(crate) fn is_cased(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(4000)];
    let (lower, upper, titles) = match start.is_ascii() {
        true => count_cases(
            start
                .bytes()
                .map(|byte| (byte.is_ascii_lowercase(), byte.is_ascii_uppercase())),
        ),
        false => count_cases(start.chars().map(|c| (c.is_lowercase(), c.is_uppercase()))),
    };
    // Prose has a capital at least every hundred words.
    10 * lower > upper && 500 * titles >= lower
}

/// The small letters, the capitals, and the small letters that follow a capital.
fn count_cases(letters: impl Iterator<Item = (bool, bool)>) -> (u32, u32, u32) {
    let (mut lower, mut upper, mut titles) = (0, 0, 0);
    let mut after_capital = false;
    for (is_lower, is_upper) in letters {
        lower += u32::from(is_lower);
        upper += u32::from(is_upper);
        titles += u32::from(after_capital & is_lower);
        after_capital = is_upper;
    }
    (lower, upper, titles)
}
