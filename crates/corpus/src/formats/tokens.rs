//! Gathering the tokens of annotated formats into sentences.

use std::mem::take;

use super::sink::{Body, CHUNK_BYTES, Heading, Sink};
use super::token::Token;
use crate::error::Result;
use crate::text::lemmas::lemmas_in;

/// Longer sentences are cut, so that passages stay short.
const SENTENCE_TOKENS: usize = 250;

/// So many `@` in a row stand for text that was removed, as in COHA.
const REDACTED_RUN: usize = 3;

/// Passes sentences on in chunks.
pub(super) struct Sentences<'a> {
    pub sink: &'a mut dyn Sink,
    /// Whether the file marks where sentences end. If not, full stops do.
    pub marked: bool,
    sentence: Vec<Token>,
    chunk: Vec<Vec<Token>>,
    bytes: usize,
}

impl<'a> Sentences<'a> {
    pub fn new(sink: &'a mut dyn Sink) -> Self {
        Self {
            sink,
            marked: false,
            sentence: Vec::new(),
            chunk: Vec::new(),
            bytes: 0,
        }
    }

    pub fn begin(&mut self, heading: Heading) -> Result<()> {
        self.flush()?;
        self.sink.begin(heading).map(drop)
    }

    pub fn push(&mut self, mut token: Token) -> Result<()> {
        if token.form.is_empty() {
            return Ok(());
        }
        if token.form != "@" {
            self.cut_redaction()?;
        }
        if let Some(cell) = token.lemma.take() {
            let mut lemmas = lemmas_in(&cell, &token.form).into_iter();
            token.lemma = lemmas.next();
            token.other_lemmas = lemmas.collect();
        }
        let is_abbreviation =
            |last: &Token| last.form.len() <= 2 && !last.form.starts_with(char::is_lowercase);
        let ends = match &*token.form {
            "." => !self.sentence.last().is_some_and(is_abbreviation),
            form => ["!", "?", "。"].contains(&form),
        };
        // A run of `@` is not cut in two.
        let room = if token.form == "@" {
            SENTENCE_TOKENS
        } else {
            0
        };
        self.bytes += token.form.len() + 1;
        self.sentence.push(token);
        if (ends && !self.marked) || self.sentence.len() >= SENTENCE_TOKENS + room {
            self.end_sentence()?;
        }
        Ok(())
    }

    /// No space follows the last token.
    pub fn glue(&mut self) {
        let ended = self.chunk.last_mut().and_then(|tokens| tokens.last_mut());
        if let Some(last) = self.sentence.last_mut().or(ended) {
            last.space_after = Some(false);
        }
    }

    /// The words on the two sides of removed text do not belong together.
    fn cut_redaction(&mut self) -> Result<()> {
        match self.drop_redaction() {
            true => self.end_sentence(),
            false => Ok(()),
        }
    }

    fn drop_redaction(&mut self) -> bool {
        let run = self
            .sentence
            .iter()
            .rev()
            .take_while(|token| token.form == "@")
            .count();
        if run >= REDACTED_RUN {
            self.sentence.truncate(self.sentence.len() - run);
            let before = self
                .sentence
                .iter()
                .rev()
                .take(4)
                .rev()
                .map(|token| &*token.form);
            let example = before.chain(["@ @ @"]).collect::<Vec<_>>().join(" ");
            self.sink
                .skip("runs of @ that stand for removed text", example);
        }
        run >= REDACTED_RUN
    }

    pub fn end_sentence(&mut self) -> Result<()> {
        self.drop_redaction();
        if self.bytes >= CHUNK_BYTES {
            return self.flush();
        }
        self.chunk
            .extend(Some(take(&mut self.sentence)).filter(|sentence| !sentence.is_empty()));
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        self.bytes = 0;
        self.end_sentence()?;
        if self.chunk.is_empty() {
            return Ok(());
        }
        self.sink.push(Body::Tokens(take(&mut self.chunk)))
    }
}
