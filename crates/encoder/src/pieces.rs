//! Splits text into the model's pieces, and finds the pieces of a span.

use std::ops::Range;
use std::path::Path;

use serde::Deserialize;
use tokenizers::models::wordpiece::WordPiece;
use tokenizers::normalizers::BertNormalizer;
use tokenizers::pre_tokenizers::bert::BertPreTokenizer;
use tokenizers::{
    DecoderWrapper, Model, NormalizerWrapper, PostProcessorWrapper, PreTokenizerWrapper,
    TokenizerImpl,
};

use crate::error::{Error, Result};
use crate::request::ByteRange;
use crate::vocabulary::Vocabulary;

/// What some models expect on either side of a target.
pub(crate) const MARKERS: [&str; 2] = ["<t>", "</t>"];

type Tokenizer = TokenizerImpl<
    Vocabulary,
    NormalizerWrapper,
    PreTokenizerWrapper,
    PostProcessorWrapper,
    DecoderWrapper,
>;

pub(crate) struct Splitter {
    tokenizer: Tokenizer,
    pub opening: u32,
    pub closing: u32,
    /// Ids that steer the model, which text must never produce.
    reserved: Vec<u32>,
}

/// The part of `tokenizer_config.json` that sets BERT's normaliser.
#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct BertOptions {
    do_lower_case: Option<bool>,
    strip_accents: Option<bool>,
    tokenize_chinese_chars: Option<bool>,
    tokenizer_class: Option<String>,
}

impl BertOptions {
    /// Unless told, transformers lower-cases. For a cased model that would be silently wrong, so
    /// the caller says what the model's other files suggest.
    fn normalizer(&self, clean_text: bool, uncased: bool) -> BertNormalizer {
        let chinese = self.tokenize_chinese_chars.unwrap_or(true);
        BertNormalizer::new(
            clean_text,
            chinese,
            self.strip_accents,
            self.do_lower_case.unwrap_or(uncased),
        )
    }

    /// transformers' generic classes take `tokenizer.json` as it is, and BERT's override it.
    fn overrides(&self) -> bool {
        !matches!(
            self.tokenizer_class.as_deref(),
            Some("PreTrainedTokenizerFast" | "TokenizersBackend")
        )
    }
}

/// A text as pieces, without the opening and closing ones.
#[derive(Default)]
pub(crate) struct Pieces {
    pub ids: Vec<u32>,
    bytes: Vec<ByteRange>,
}

/// A range of indices into [`Pieces::ids`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PieceRange {
    pub start: usize,
    pub end: usize,
}

impl PieceRange {
    pub fn indices(self) -> Range<usize> {
        self.start..self.end
    }
}

impl Splitter {
    pub fn from_json(path: &Path, options: Option<&BertOptions>) -> Result<Self> {
        let build = || {
            let mut tokenizer: Tokenizer = serde_json::from_slice(&std::fs::read(path)?)?;
            if let Some(options) = options.filter(|options| options.overrides())
                && let Some(NormalizerWrapper::BertNormalizer(stored)) = tokenizer.get_normalizer()
            {
                let normalizer = options.normalizer(stored.clean_text, stored.lowercase);
                tokenizer.with_normalizer(Some(normalizer))?;
            }
            Self::new(tokenizer)
        };
        build().map_err(|error| Error::damaged(path, error))
    }

    pub fn from_vocabulary(path: &Path, options: &BertOptions) -> Result<Self> {
        let build = || {
            let model = WordPiece::from_file(&path.to_string_lossy()).build()?;
            let normalizer = options.normalizer(true, model.token_to_id("A").is_none());
            let mut tokenizer = Tokenizer::new(Vocabulary::Other(Box::new(model.into())));
            tokenizer.with_normalizer(Some(normalizer))?;
            tokenizer.with_pre_tokenizer(Some(BertPreTokenizer));
            Self::new(tokenizer)
        };
        build().map_err(|error| Error::damaged(path, error))
    }

    fn new(mut tokenizer: Tokenizer) -> tokenizers::Result<Self> {
        tokenizer.with_truncation(None)?.with_padding(None);
        tokenizer.set_encode_special_tokens(true);
        let id = |piece| tokenizer.token_to_id(piece);
        let named = |opening, closing| id(opening).zip(id(closing));
        let (opening, closing) = match *tokenizer.encode("", true)?.get_ids() {
            [opening, closing] => (opening, closing),
            _ => named("[CLS]", "[SEP]")
                .or_else(|| named("<s>", "</s>"))
                .ok_or("it has no pieces that open and close a text")?,
        };
        let others = ["<pad>", "<mask>", "[PAD]", "[MASK]"]
            .into_iter()
            .filter_map(id);
        let markers = MARKERS.into_iter().filter_map(id);
        let reserved = others.chain(markers).chain([opening, closing]).collect();
        Ok(Self {
            tokenizer,
            opening,
            closing,
            reserved,
        })
    }

    /// A marker's own piece, or else the pieces that spell it.
    pub fn marker(&self, marker: &str) -> Result<Vec<u32>> {
        match self.tokenizer.token_to_id(marker) {
            Some(id) => Ok(vec![id]),
            None => Ok(self.split(marker)?.ids),
        }
    }

    pub fn split(&self, text: &str) -> Result<Pieces> {
        let failed = |error| Error::BadRequest(format!("the tokeniser failed: {error}"));
        let encoding = self.tokenizer.encode(text, false).map_err(failed)?;
        let mut pieces = Pieces::default();
        for (index, &id) in encoding.get_ids().iter().enumerate() {
            let (start, end) = encoding.get_offsets()[index];
            if self.reserved.contains(&id) {
                // Unigram vocabularies hold `<s>` as an ordinary piece too: spell it out instead.
                let spelling = &encoding.get_tokens()[index];
                let (bracket, rest) = spelling.split_at(spelling.ceil_char_boundary(1));
                for part in [bracket, rest] {
                    let tokens = self.tokenizer.get_model().tokenize(part).map_err(failed)?;
                    pieces.ids.extend(tokens.iter().map(|token| token.id));
                }
            } else {
                pieces.ids.push(id);
            }
            pieces
                .bytes
                .resize(pieces.ids.len(), ByteRange { start, end });
        }
        Ok(pieces)
    }
}

impl Pieces {
    /// The pieces that overlap `span`; none if the tokeniser dropped all of it.
    pub fn covering(&self, span: ByteRange) -> Option<PieceRange> {
        let start = self.bytes.partition_point(|piece| piece.end <= span.start);
        let end = self.bytes.partition_point(|piece| piece.start < span.end);
        (start < end && span.start < span.end).then_some(PieceRange { start, end })
    }
}

#[cfg(test)]
mod tests {
    use sensedrift_download::hub::Repository;

    use super::Splitter;

    #[test]
    fn xlm_roberta_gets_the_pieces_that_the_library_alone_gives() {
        let model = Repository::new("FacebookAI/xlm-roberta-base", None).unwrap();
        let file = model.get("tokenizer.json", &|_, _| ()).unwrap().unwrap();
        let ours = Splitter::from_json(&file, None).unwrap().tokenizer;
        let mut theirs = tokenizers::Tokenizer::from_file(file).unwrap();
        theirs.set_encode_special_tokens(true);
        let text = "Das Ackergeräth stand… Cafe\u{301} ﬁn 😀𓀀𓀁x <unk>a<s> 语言的意义会随时间改变。\
                    Слова меняют значение ภาษาไทยไม่เว้นวรรค 1,000.5 aaaaaaaaaaaaaaaaaaaaaaa";
        assert_eq!(
            ours.encode(text, true).unwrap(),
            theirs.encode(text, true).unwrap()
        );
    }
}
