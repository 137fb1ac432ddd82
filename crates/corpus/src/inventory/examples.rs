//! Finding the word in an example.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{Example, Row};
use crate::error::Result;
use crate::options::ReadOptions;
use crate::sample::{ByteSpan, Form, Word};
use crate::skips::Skips;
use crate::targets::Finder;
use crate::text::{Spelling, starts_alike, word_spans};
use crate::uses::locate;

/// An ending may make a form so many letters longer than its lemma.
const LONGEST_ENDING: usize = 8;

pub(super) struct Locator<'a> {
    language: Option<&'a str>,
    spelling: &'a Spelling,
    options: &'a ReadOptions,
    words: &'a [Word],
    /// False for a source whose examples often have a synonym instead of the word.
    expects_word: bool,
    /// Made when it is first needed, as it may have to download a dictionary.
    finder: Option<Finder>,
}

impl<'a> Locator<'a> {
    pub fn new(
        language: Option<&'a str>,
        spelling: &'a Spelling,
        options: &'a ReadOptions,
        words: &'a [Word],
        expects_word: bool,
    ) -> Self {
        Self {
            language,
            spelling,
            options,
            words,
            expects_word,
            finder: None,
        }
    }

    /// The example, if the row has offsets that mark a word.
    pub fn marked(&self, word: &Word, row: &Row) -> Option<Example> {
        // Offsets count the space that keeps a cell from being a formula, even once it is lost.
        let spaced = format!(" {}", row.readings.first()?);
        let mut readings: Vec<&str> = row.readings.iter().map(String::as_str).collect();
        readings.extend(
            spaced[1..]
                .starts_with(['=', '+', '-', '@'])
                .then_some(&*spaced),
        );
        let found = locate(&readings, row.offsets?, &word.lemma).ok()?;
        let (text, span) = self.spelling.modernise_around(&found.context, found.span);
        let margin = (text.len() - text.trim_start().len()).min(span.start as usize);
        let end = text.trim_end().len().max(span.end as usize);
        (span.start < span.end).then(|| Example {
            text: text[margin..end].to_owned(),
            span: ByteSpan::from(span.start as usize - margin..span.end as usize - margin),
        })
    }

    /// The example of a row that does not say where the word at `index` is.
    pub fn search(
        &mut self,
        index: usize,
        row: &Row,
        skips: &mut Skips,
    ) -> Result<Option<Example>> {
        let word = &self.words[index];
        let text = self.spelling.modernise(&row.readings[0]).replace('\n', " ");
        let text = text.trim();
        let own = row
            .form
            .as_deref()
            .map(|form| self.spelling.modernise(form));
        // Where a table's offsets slipped, any word may be among the forms.
        let all: u64 = word.counts.iter().sum();
        let is_sure = |form: &&Form| {
            let count: u64 = form.counts.iter().sum();
            starts_alike(&form.text, &word.lemma) || (count > 2 && 20 * count >= all)
        };
        let forms = word.forms.iter().filter(is_sure).map(|form| &*form.text);
        let mut span = find_form(text, own.as_deref())
            .or_else(|| find_form(text, forms.chain([&*word.lemma])));
        if span.is_none() {
            span = self.finder()?.find(index, text).first().copied();
        }
        if span.is_none() && self.expects_word {
            span = most_like(text, &word.lemma);
            if let Some(span) = span {
                skips.add(
                    "examples of senses in which the most similar word was taken for the target",
                    format!("{} ({} for {})", row.place, &text[span.range()], word.name),
                );
            }
        }
        if span.is_none() {
            let example = format!("{} ({})", row.place, word.name);
            skips.add("examples of senses that lack their word", example);
        }
        Ok(span.map(|span| Example {
            text: text.to_owned(),
            span,
        }))
    }

    fn finder(&mut self) -> Result<&Finder> {
        let finder = match self.finder.take() {
            Some(finder) => finder,
            None => {
                let names: Vec<&str> = self.words.iter().map(|word| &*word.name).collect();
                Finder::new(&names, self.language, self.options)?
            }
        };
        Ok(self.finder.insert(finder))
    }
}

/// The first word of the text that is one of the forms, in any letter case.
fn find_form<'f>(text: &str, forms: impl IntoIterator<Item = &'f str>) -> Option<ByteSpan> {
    let bare = |form: &str| {
        form.trim_matches(|c: char| c.is_ascii_punctuation())
            .to_lowercase()
    };
    let forms: Vec<String> = forms.into_iter().map(bare).collect();
    word_spans(text).find(|span| forms.contains(&text[span.range()].to_lowercase()))
}

/// In lower case, with no accents or stress marks, no letter doubled, and one letter for those
/// that early printers used for one another.
fn letters(word: &str) -> Vec<char> {
    let bare = word
        .nfd()
        .filter(|&c| c.is_alphanumeric() && !is_combining_mark(c));
    let merged = bare.flat_map(char::to_lowercase).map(|c| match c {
        'c' | 'q' => 'k',
        'v' | 'w' => 'u',
        'j' | 'y' => 'i',
        other => other,
    });
    let mut letters: Vec<char> = merged.collect();
    letters.dedup();
    letters
}

/// The word that starts most like the lemma, if any has its stem but for a letter in four.
fn most_like(text: &str, lemma: &str) -> Option<ByteSpan> {
    let (parts, lemma) = (word_spans(lemma).count(), letters(lemma));
    let stem = lemma[..(2 * lemma.len()).div_ceil(3).max(lemma.len().min(4))].to_vec();
    let allowed = stem.len().saturating_sub(1) / 4;
    let rank = |span: ByteSpan| {
        let token = letters(&text[span.range()]);
        if token.len() > lemma.len() + LONGEST_ENDING.min(2 * lemma.len()) {
            return None;
        }
        let lengths = stem.len() - allowed..=(stem.len() + allowed).min(token.len());
        let distance =
            |length: usize| strsim::generic_levenshtein(&stem, &token[..length].to_vec());
        let edits = lengths
            .map(distance)
            .min()
            .filter(|&edits| edits <= allowed)?;
        Some((edits, strsim::generic_levenshtein(&lemma, &token), span))
    };
    // A compound may be written as one word or as its parts.
    let words: Vec<ByteSpan> = word_spans(text).collect();
    let runs = (1..=parts).flat_map(|length| words.windows(length));
    let spans = runs.map(|run| ByteSpan {
        start: run[0].start,
        end: run[run.len() - 1].end,
    });
    spans.filter_map(rank).min().map(|(.., span)| span)
}
