//! Finding listed words in single contexts, as a use table without offsets needs.

use super::lexicon::{Lexicon, Method};
use super::listed::Builder;
use super::matcher::{Matcher, Memo};
use super::target::Target;
use crate::corpus::{Sentence, Traits};
use crate::error::Result;
use crate::options::ReadOptions;
use crate::sample::ByteSpan;
use crate::text::case::{capitalises_nouns, is_cased};
use crate::text::spelling::Spelling;
use crate::text::words::word_spans;
use crate::watch::Watch;
use crate::word_list::ListedWord;

pub(crate) struct Finder {
    lexicon: Lexicon,
    targets: Vec<Target>,
    choice: String,
}

impl Finder {
    /// May download the dictionary.
    pub fn new(words: &[&str], language: Option<&str>, options: &ReadOptions) -> Result<Self> {
        let method = Method::of(options);
        let lexicon = Lexicon::open(language, method == Method::Dictionary, &Watch::default())?;
        let traits = Traits {
            capital_nouns: capitalises_nouns(language),
            ..Traits::default()
        };
        let listed = |name: &&str| ListedWord {
            name: name.to_string(),
            forms: Vec::new(),
        };
        let words: Vec<ListedWord> = words.iter().map(listed).collect();
        let spelling = Spelling::new(language, options)?;
        Ok(Self {
            targets: Builder::new(&lexicon, &traits, &spelling, options)?.targets(&words),
            choice: lexicon.choice(method),
            lexicon,
        })
    }

    /// The places of one of the words in a modernised text. A doubtful form counts if there is
    /// no other, since the text is known to hold a use.
    pub fn find(&self, word: usize, text: &str) -> Vec<ByteSpan> {
        let words: Vec<ByteSpan> = word_spans(text).collect();
        let sentence = Sentence {
            passage: text,
            start: 0,
            text,
            words: &words,
            tags: None,
            position: 0,
            is_cased: is_cased(text),
        };
        let mut memo = Memo::default();
        let matcher = Matcher::new(&self.targets[word..=word], &self.lexicon, false);
        let found = matcher.find(&sentence, &mut memo);
        let best = found.iter().map(|found| found.standing).min();
        let wanted = found.iter().filter(|found| Some(found.standing) == best);
        wanted.map(|found| found.span).collect()
    }

    /// For [`Sample::choices`](crate::Sample::choices).
    pub fn choices(&self) -> Vec<String> {
        vec![self.choice.clone()]
    }
}
