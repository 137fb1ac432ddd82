//! Gathering the tokens of annotated formats into sentences.

use std::mem::take;

use super::{BLOCK_BYTES, Body, Heading, Sink};
use crate::Result;

/// Longer sentences are cut, so that passages stay short.
const SENTENCE_TOKENS: usize = 250;

#[derive(Clone, Debug, Default)]
pub(crate) struct Token {
    pub form: String,
    pub lemma: Option<String>,
    pub tag: Option<String>,
    /// Whether a space follows, if the format says.
    pub space_after: Option<bool>,
}

impl Token {
    pub(super) fn new(form: &str, lemma: Option<&str>, tag: Option<&str>) -> Self {
        let given = |cell: &&str| !["", "_", "|", "<unknown>", "--"].contains(cell);
        // Taggers list alternatives, as in Sie|sie and |aktiv|.
        let lemma = lemma
            .map(str::trim)
            .filter(given)
            .and_then(|lemma| lemma.split('|').find(given));
        Self {
            form: form.trim().to_owned(),
            lemma: lemma.map(String::from),
            tag: tag.map(str::trim).filter(given).map(String::from),
            space_after: None,
        }
    }
}

/// Passes sentences on in blocks.
pub(super) struct Sentences<'a> {
    pub sink: &'a mut dyn Sink,
    /// Whether the file marks where sentences end. If not, full stops do.
    pub marked: bool,
    sentence: Vec<Token>,
    block: Vec<Vec<Token>>,
    bytes: usize,
}

impl<'a> Sentences<'a> {
    pub fn new(sink: &'a mut dyn Sink) -> Self {
        Self {
            sink,
            marked: false,
            sentence: Vec::new(),
            block: Vec::new(),
            bytes: 0,
        }
    }

    pub fn begin(&mut self, heading: Heading) -> Result<()> {
        self.flush()?;
        self.sink.begin(heading).map(drop)
    }

    pub fn push(&mut self, token: Token) -> Result<()> {
        if token.form.is_empty() {
            return Ok(());
        }
        let is_abbreviation =
            |last: &Token| last.form.len() <= 2 && !last.form.starts_with(char::is_lowercase);
        let ends = match &*token.form {
            "." => !self.sentence.last().is_some_and(is_abbreviation),
            form => ["!", "?", "。"].contains(&form),
        };
        self.bytes += token.form.len() + 1;
        self.sentence.push(token);
        if (ends && !self.marked) || self.sentence.len() >= SENTENCE_TOKENS {
            self.end_sentence()?;
        }
        Ok(())
    }

    /// No space follows the last token.
    pub fn glue(&mut self) {
        let ended = self.block.last_mut().and_then(|tokens| tokens.last_mut());
        if let Some(last) = self.sentence.last_mut().or(ended) {
            last.space_after = Some(false);
        }
    }

    pub fn end_sentence(&mut self) -> Result<()> {
        if self.bytes >= BLOCK_BYTES {
            return self.flush();
        }
        self.block
            .extend(Some(take(&mut self.sentence)).filter(|sentence| !sentence.is_empty()));
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        self.bytes = 0;
        self.end_sentence()?;
        if self.block.is_empty() {
            return Ok(());
        }
        self.sink.push(Body::Tokens(take(&mut self.block)))
    }
}
