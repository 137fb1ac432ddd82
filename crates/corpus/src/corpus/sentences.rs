//! From chunks to clean sentences.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Chunk, Corpus, Traits};
use crate::formats::{Body, Token};
use crate::sample::ByteSpan;
use crate::text::case::{HYPHENS, has_capital, is_cased};
use crate::text::paragraphs::{Layout, single_spaces, unwrap_lines};
use crate::text::sentences::Splitter;
use crate::text::tags::WordClass;
use crate::text::words::{add_word_spans, is_unspaced};

/// Longer tokens are not words, and are cut.
const TOKEN_BYTES: usize = 200;
/// The most words that hyphens make one word of, as in to-morrow-night.
const COMPOUND_PARTS: usize = 3;

/// What an annotated corpus says of a sentence.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tags {
    /// The lemmas of all tokens, with forms where they are missing.
    pub lemmas: String,
    /// The tokens that are not punctuation.
    pub words: Vec<Tagged>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tagged {
    pub span: ByteSpan,
    pub lemma: ByteSpan,
    pub has_lemma: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_lemmas: Vec<String>,
    pub class: Option<WordClass>,
}

pub(crate) struct Sentence<'a> {
    /// The sentence, with its neighbours if they were asked for.
    pub passage: &'a str,
    /// Where `text` starts in `passage`.
    pub start: usize,
    pub text: &'a str,
    pub words: &'a [ByteSpan],
    pub tags: Option<&'a Tags>,
    pub position: u64,
    /// False in a text that is all in lower or upper case.
    pub is_cased: bool,
}

/// The words of a sentence, into `words`.
pub(crate) fn find_words(text: &str, tags: Option<&Tags>, words: &mut Vec<ByteSpan>) {
    words.clear();
    match tags {
        Some(tags) => words.extend(tags.words.iter().map(|word| word.span)),
        None => add_word_spans(text, words),
    }
}

impl Sentence<'_> {
    pub fn word(&self, index: usize) -> &str {
        &self.text[self.words[index].range()]
    }

    pub fn lemma(&self, index: usize) -> Option<&str> {
        let tags = self.tags.filter(|tags| tags.words[index].has_lemma)?;
        Some(&tags.lemmas[tags.words[index].lemma.range()])
    }

    /// The rest of a word's lemma set.
    pub fn other_lemmas(&self, index: usize) -> &[String] {
        self.tags
            .map_or(&[], |tags| &tags.words[index].other_lemmas)
    }

    /// The hyphenated compounds that start with a word, each with its last word.
    #[inline]
    pub fn compounds(&self, first: usize) -> impl Iterator<Item = (usize, &str)> {
        let is_joined = |&last: &usize| {
            // One byte rules out nearly every word.
            let next = self.text.as_bytes().get(self.words[last - 1].end as usize);
            next != Some(&b' ')
                && last < self.words.len()
                && self.gap_before(last).strip_prefix(HYPHENS) == Some("")
        };
        let text = move |last: usize| {
            &self.text[self.words[first].start as usize..self.words[last].end as usize]
        };
        (first + 1..first + COMPOUND_PARTS)
            .take_while(is_joined)
            .map(move |last| (last, text(last)))
    }

    pub fn class(&self, index: usize) -> Option<WordClass> {
        self.tags?.words[index].class
    }

    /// What stands between a word and the one before it.
    pub fn gap_before(&self, index: usize) -> &str {
        &self.text[self.words[index - 1].end as usize..self.words[index].start as usize]
    }

    /// Whether any word would have a capital here.
    pub fn is_opening(&self, index: usize) -> bool {
        index == 0 || !matches!(self.gap_before(index), " " | ", " | "-" | "; " | "'")
    }

    /// Whether a word's first letter says anything about it.
    pub fn case_tells(&self, index: usize) -> bool {
        let word = self.word(index);
        let is_forced =
            || self.is_opening(index) || (word.len() > 1 && !word.contains(char::is_lowercase));
        self.is_cased && !(has_capital(word) && is_forced())
    }

    /// Whether a word looks like a proper name, if that can be told.
    pub fn is_name(&self, index: usize, traits: &Traits) -> Option<bool> {
        if let Some(class) = self.class(index) {
            return Some(class == WordClass::Name);
        }
        let word = self.word(index);
        if !self.is_cased || self.is_opening(index) {
            return None;
        }
        if !has_capital(word) {
            return Some(false);
        }
        if traits.capital_nouns {
            // Common nouns mostly follow an article, or an adjective that agrees with them.
            let before = self.word(index - 1);
            let agrees = before.starts_with(char::is_lowercase)
                && ["e", "en", "er", "es", "em"]
                    .iter()
                    .any(|ending| before.ends_with(ending));
            return Some(
                !agrees
                    && ![
                        "das", "ein", "kein", "sein", "ihr", "mein", "im", "am", "zum", "zur",
                        "vom", "beim", "ins",
                    ]
                    .contains(&&*before.to_lowercase()),
            );
        }
        // A sentence in capitals says nothing.
        self.text.contains(char::is_lowercase).then_some(true)
    }
}

impl Corpus {
    /// Calls `each` for the sentences of a chunk that have a word.
    pub fn sentences(&self, chunk: &Chunk, mut each: impl FnMut(&Sentence)) {
        let mut ranges = Vec::new();
        let mut tags = Vec::new();
        let text = match &chunk.body {
            Body::Text(text) => self.split(text, None, &mut ranges),
            Body::Wrapped(text) => {
                self.split(text, Some(Layout::Wrapped { heading: 0 }), &mut ranges)
            }
            Body::Tokens(sentences) => {
                let mut text = String::new();
                for tokens in sentences {
                    let (sentence, sentence_tags) = self.join(tokens);
                    ranges.push(text.len()..text.len() + sentence.len());
                    tags.extend(self.traits.tokenised.then_some(sentence_tags));
                    text.extend([&sentence, " "]);
                }
                text
            }
        };
        let reach = usize::from(self.options.neighbours);
        // A position stays inside its chunk, even if modernising made the text longer.
        let length = chunk.bytes.max(text.len() as u64);
        let (mut words, is_cased) = (Vec::new(), is_cased(&text));
        for (index, range) in ranges.iter().enumerate() {
            let around = ranges[index.saturating_sub(reach)].start
                ..ranges[(index + reach).min(ranges.len() - 1)].end;
            find_words(&text[range.clone()], tags.get(index), &mut words);
            if !words.is_empty() {
                each(&Sentence {
                    start: range.start - around.start,
                    passage: &text[around],
                    text: &text[range.clone()],
                    words: &words,
                    tags: tags.get(index),
                    position: chunk.offset + range.start as u64 * chunk.bytes / length,
                    is_cased,
                });
            }
        }
    }

    fn split(&self, text: &str, layout: Option<Layout>, ranges: &mut Vec<Range<usize>>) -> String {
        let unwrapped = unwrap_lines(text, layout);
        let text = single_spaces(self.spelling.modernise(&unwrapped).into_owned());
        Splitter::new(self.traits.language.as_deref()).split(&text, ranges);
        text
    }

    fn join(&self, tokens: &[Token]) -> (String, Tags) {
        let (mut text, mut tags) = (String::new(), Tags::default());
        let append = |text: &mut String, part: &str| {
            let start = text.len();
            text.push_str(
                &self
                    .spelling
                    .modernise(&part[..part.floor_char_boundary(TOKEN_BYTES)]),
            );
            ByteSpan::from(start..text.len())
        };
        for (index, token) in tokens.iter().enumerate() {
            if let Some(before) = index.checked_sub(1).map(|before| &tokens[before]) {
                let clings = [",", ".", ";", ":", "!", "?", ")", "]", "”", "'s", "n't"]
                    .contains(&&*token.form)
                    || ["(", "[", "„", "¿", "¡"].contains(&&*before.form)
                    || (before.form.ends_with(is_unspaced) && token.form.starts_with(is_unspaced));
                if before.space_after.unwrap_or(!clings) {
                    text.push(' ');
                }
                tags.lemmas.push(' ');
            }
            let span = append(&mut text, &token.form);
            let lemma = append(
                &mut tags.lemmas,
                token.lemma.as_ref().unwrap_or(&token.form),
            );
            if text[span.range()].contains(char::is_alphanumeric) {
                let has_lemma = token.lemma.is_some() && self.traits.lemmatised;
                tags.words.push(Tagged {
                    span,
                    lemma,
                    has_lemma,
                    other_lemmas: token
                        .other_lemmas
                        .iter()
                        .filter(|_| has_lemma)
                        .map(|lemma| self.spelling.modernise(lemma).into_owned())
                        .collect(),
                    class: token.tag.as_deref().and_then(WordClass::of_tag),
                });
            }
        }
        (text, tags)
    }
}
