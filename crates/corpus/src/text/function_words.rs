//! Articles, pronouns, prepositions and the like.

use foldhash::HashSet;

use super::case::Case;
use super::codes::language_code;

/// Function words and numbers that the stop lists lack: on each line a language, then words.
const MORE: &str = include_str!("function_words.txt");
/// The nouns and other content words that the stop lists hold, in the same layout. One with a
/// capital is a content word only when it is written so.
const CONTENT: &str = include_str!("content_words.txt");

/// Tells articles, pronouns, prepositions and the like from the words that carry content.
#[derive(Clone, Debug, Default)]
pub struct FunctionWords {
    words: HashSet<&'static str>,
    content: HashSet<&'static str>,
    case: Case,
}

impl FunctionWords {
    /// Those of a language, by its code or name. An unknown language has none.
    pub fn of(language: Option<&str>) -> Self {
        let code = language.and_then(language_code).unwrap_or_default();
        let code = if code == "nn" { "no" } else { &code };
        let listed = stop_words::lookup(code).unwrap_or_default().iter();
        let content: HashSet<&str> = words_for(code, CONTENT).collect();
        let words = listed.map(|word| word.trim()).chain(words_for(code, MORE));
        Self {
            words: words.filter(|word| !content.contains(word)).collect(),
            content,
            case: Case::of(Some(code)),
        }
    }

    /// In any letter case, but for a German noun such as Weg.
    pub fn contains(&self, word: &str) -> bool {
        self.words.contains(&*self.case.lower(word)) && !self.content.contains(word)
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }
}

fn words_for<'a>(code: &'a str, lines: &'static str) -> impl Iterator<Item = &'static str> + 'a {
    let own = lines
        .lines()
        .filter_map(move |line| line.strip_prefix(code)?.strip_prefix(' '));
    own.flat_map(str::split_whitespace)
}
