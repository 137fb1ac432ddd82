//! A first look at a corpus, which settles how all of it is read.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Block, Corpus, Metadata};
use crate::formats::Body;
use crate::input::Source;
use crate::listing::Listing;
use crate::periods::Periods;
use crate::text::{Spelling, detect_language};
use crate::{Error, Input, ReadOptions, Result, Watch, lemma_of, word_spans};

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
    columns: Vec<Vec<String>>,
}

impl Corpus {
    pub fn survey(
        listing: Listing,
        inputs: &[Input],
        options: &ReadOptions,
        watch: &Watch,
    ) -> Result<Self> {
        let asked = Periods::from_options(options)?;
        let mut corpus = Self {
            options: options.clone(),
            metadata: Metadata::read(&listing.sources, options)?,
            sources: listing.sources,
            periods: asked
                .clone()
                .unwrap_or(Periods::Inputs(listing.input_names.clone())),
            input_names: listing.input_names,
            traits: Traits::default(),
            spelling: Spelling::default(),
        };
        let blocks = corpus.first_blocks(inputs, watch)?;
        if asked.is_none()
            && inputs.len() == 1
            && 2 * blocks.iter().filter(|block| block.origin.has_group).count() > blocks.len()
        {
            corpus.periods = Periods::Groups;
        }
        corpus.traits = Traits::of(&blocks, options)?;
        corpus.spelling = Spelling::new(corpus.traits.language.as_deref(), options)?;
        Ok(corpus)
    }

    /// The start of a few files from all over each input.
    fn first_blocks(&self, inputs: &[Input], watch: &Watch) -> Result<Vec<Block>> {
        let mut blocks = Vec::new();
        for sources in self.sources.chunk_by(|a, b| a.input == b.input) {
            let mut sources: Vec<&Source> = sources.iter().collect();
            sources.sort_by_cached_key(|source| xxh3_64(source.name.as_bytes()));
            let (mut files, mut bytes) = (0, 0);
            for source in sources {
                let read = self.read_source(source, inputs, watch, &mut |batch, _| {
                    files += usize::from(!batch.is_empty());
                    bytes += batch.iter().map(|block| block.bytes).sum::<u64>();
                    blocks.extend(batch);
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
        Ok(blocks)
    }
}

impl Traits {
    pub fn token_columns(&self, input: usize) -> &[String] {
        self.columns.get(input).map_or(&[], Vec::as_slice)
    }

    fn of(blocks: &[Block], options: &ReadOptions) -> Result<Self> {
        let (mut tokens, mut lemmas) = (0, 0);
        let mut text_of = |block: &Block| match &block.body {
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
        let texts: Vec<String> = blocks.iter().map(&mut text_of).collect();
        let language = options.language()?.or_else(|| detect_language(&texts));
        let words = || {
            texts
                .iter()
                .flat_map(|text| word_spans(text).map(|span| &text[span.range()]))
        };
        let capitals = words()
            .filter(|word| word.starts_with(char::is_uppercase))
            .count();
        let tokenised = blocks
            .iter()
            .all(|block| matches!(block.body, Body::Tokens(_)));
        Ok(Self {
            tokenised,
            lemmatised: tokenised && 2 * lemmas > tokens,
            capital_nouns: matches!(language.as_deref(), Some("de" | "lb"))
                && 6 * capitals > words().count(),
            inline_tags: words().any(|word| {
                (word.ends_with("_nn") || word.ends_with("_vb")) && lemma_of(word) != word
            }),
            language,
            columns: Vec::new(),
        })
    }
}
