//! A first look at a corpus, which settles how all of it is read.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Chunk, Corpus};
use crate::error::{Error, Result};
use crate::formats::Body;
use crate::input::{Input, Source};
use crate::listing::Listing;
use crate::options::ReadOptions;
use crate::periods::Periods;
use crate::selection::Exclusions;
use crate::text::case::{capitalises_nouns, has_capital, is_cased};
use crate::text::columns::{Columns, name_columns};
use crate::text::language::detect_language;
use crate::text::spelling::Spelling;
use crate::text::words::word_spans;
use crate::watch::Watch;
use crate::word_list::lemma_of;

/// How many files of each input are looked at.
const FILES: usize = 12;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Traits {
    pub language: Option<String>,
    /// Every file has tokens. If only some have, all are matched as plain text, and so alike.
    pub tokenised: bool,
    pub lemmatised: bool,
    /// As in German, where case tells Essen from essen but not a noun from a name.
    pub capital_nouns: bool,
    /// Targets are tagged in the text itself, as in SemEval's English corpora (`plane_nn`).
    pub inline_tags: bool,
    /// For each input, the columns of its files with a token on each line.
    pub columns: Vec<Vec<String>>,
    /// See [`Sample::choices`](crate::Sample::choices).
    pub choices: Vec<String>,
}

/// The start of a file.
struct Opening {
    input: usize,
    chunks: Vec<Chunk>,
}

impl Opening {
    /// The lines of a file with a token on each, while its columns are unknown.
    fn lines(&self) -> Vec<&str> {
        let tokens = self.chunks.iter().flat_map(|chunk| match &chunk.body {
            Body::Tokens(sentences) => &sentences[..],
            _ => &[],
        });
        let lines = tokens.flatten().filter(|token| token.is_line);
        lines.map(|token| &*token.form).collect()
    }
}

impl Corpus {
    pub fn survey(
        listing: Listing,
        inputs: &[Input],
        options: &ReadOptions,
        watch: &Watch,
    ) -> Result<Self> {
        let mut corpus = Self::new(listing, options)?;
        let mut openings = corpus.openings(inputs, watch)?;
        let has_lines = corpus.settle_columns(&openings, inputs, watch)?;
        if has_lines {
            openings = corpus.openings(inputs, watch)?;
        }
        let chunks: Vec<Chunk> = openings
            .into_iter()
            .flat_map(|opening| opening.chunks)
            .collect();
        corpus.settle_periods(&chunks, inputs, watch)?;
        corpus.traits.observe(&chunks, options)?;
        let named = Columns::named(&options.token_columns);
        let is_for_conll = |named: &Columns| named.id.is_some() && corpus.traits.tokenised;
        if !has_lines && named.is_some_and(|named| !is_for_conll(&named)) {
            return Err(Error::Invalid(
                "--token-columns is for files with a token on each line, and none was found; for CoNLL, name its id column too".into(),
            ));
        }
        corpus.spelling = Spelling::new(corpus.traits.language.as_deref(), options)?;
        corpus.exclusions =
            Exclusions::read(options, corpus.traits.language.as_deref(), &corpus.spelling)?;
        Ok(corpus)
    }

    /// Gives each input one set of columns. True if that changes how its files are read.
    fn settle_columns(
        &mut self,
        openings: &[Opening],
        inputs: &[Input],
        watch: &Watch,
    ) -> Result<bool> {
        let named = self.options.token_columns.clone();
        if !named.is_empty() && Columns::named(&named).is_none() {
            return Err(Error::Invalid(
                "--token-columns must name one column word, as in word,pos,lemma".into(),
            ));
        }
        // A document's period may hang on a number in one of the columns.
        let mut unplaced = Vec::new();
        if openings.is_empty() {
            let periods =
                std::mem::replace(&mut self.periods, Periods::Inputs(self.input_names.clone()));
            unplaced = self.openings(inputs, watch)?;
            self.periods = periods;
        }
        let mut has_lines = false;
        for (input, name) in self.input_names.iter().enumerate() {
            let own = openings
                .iter()
                .chain(&unplaced)
                .filter(|opening| opening.input == input);
            let files: Vec<Vec<&str>> = own
                .map(Opening::lines)
                .filter(|lines| !lines.is_empty())
                .collect();
            let found = name_columns(&files);
            if !files.is_empty() {
                has_lines = true;
                if named.len() > found.len() {
                    let (named, found) = (named.len(), found.len());
                    return Err(Error::in_file(
                        name,
                        format!(
                            "--token-columns names {named} columns, and the tokens have {found}"
                        ),
                    ));
                } else if named.is_empty() {
                    let found = found.join(",");
                    self.traits.choices.push(format!(
                        "The columns of {name} are read as {found}; --token-columns names others."
                    ));
                }
            }
            self.traits.columns.push(if named.is_empty() {
                found
            } else {
                named.clone()
            });
        }
        Ok(has_lines)
    }

    /// The start of a few files from all over each input.
    fn openings(&self, inputs: &[Input], watch: &Watch) -> Result<Vec<Opening>> {
        let mut openings = Vec::new();
        for sources in self.sources.chunk_by(|a, b| a.input == b.input) {
            let mut sources: Vec<&Source> = sources.iter().collect();
            sources.sort_by_cached_key(|source| xxh3_64(source.name.as_bytes()));
            let (mut files, mut bytes) = (0, 0);
            for source in sources {
                let read = self.read_source(source, inputs, watch, &mut |batch, _| {
                    files += usize::from(!batch.is_empty());
                    bytes += batch.iter().map(|chunk| chunk.bytes).sum::<u64>();
                    let opening = Opening {
                        input: source.input,
                        chunks: batch,
                    };
                    openings.extend(Some(opening).filter(|opening| !opening.chunks.is_empty()));
                    Err(Error::Cancelled)
                });
                match read {
                    Ok(_) | Err(Error::Cancelled) => watch.check()?,
                    Err(error) => return Err(error),
                }
                if files >= FILES && bytes >= 20_000 {
                    break;
                }
            }
        }
        Ok(openings)
    }
}

impl Traits {
    pub fn token_columns(&self, input: usize) -> &[String] {
        self.columns.get(input).map_or(&[], Vec::as_slice)
    }

    fn observe(&mut self, chunks: &[Chunk], options: &ReadOptions) -> Result<()> {
        let (mut tokens, mut lemmas) = (0, 0);
        let mut text_of = |chunk: &Chunk| match &chunk.body {
            Body::Text(text) | Body::Wrapped(text) => {
                text[..text.floor_char_boundary(1 << 16)].to_owned()
            }
            Body::Tokens(sentences) => {
                let forms = sentences.iter().flatten().map(|token| {
                    tokens += 1;
                    lemmas += usize::from(token.lemma.is_some());
                    &*token.form
                });
                forms.collect::<Vec<_>>().join(" ")
            }
        };
        let texts: Vec<String> = chunks.iter().map(&mut text_of).collect();
        self.language = options.language()?;
        if self.language.is_none() {
            self.language = detect_language(&texts);
            self.choices.push(match &self.language {
                Some(code) => format!("The language was detected as {code}; --lang sets another."),
                None => {
                    "No language that can be detected fits the text; name it with --lang.".into()
                }
            });
        }
        let cased = texts.iter().filter(|text| is_cased(text));
        let (mut words, mut capitals) = (0, 0);
        for word in cased.flat_map(|text| words_of(text)) {
            words += 1;
            capitals += usize::from(has_capital(word));
        }
        self.capital_nouns = capitalises_nouns(self.language.as_deref()) && 6 * capitals > words;
        self.tokenised = chunks
            .iter()
            .all(|chunk| matches!(chunk.body, Body::Tokens(_)));
        self.lemmatised = self.tokenised && 2 * lemmas > tokens;
        self.inline_tags = texts
            .iter()
            .flat_map(|text| words_of(text))
            .any(|word| (word.ends_with("_nn") || word.ends_with("_vb")) && lemma_of(word) != word);
        Ok(())
    }
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    word_spans(text).map(|span| &text[span.range()])
}
