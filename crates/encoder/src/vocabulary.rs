//! A tokeniser's vocabulary, which for Unigram is quick to load.
//!
//! The library builds a trie with a hash table in each node, which for XLM-R's 250,000 pieces
//! takes most of the time and memory of loading the model. But a word's segmentation depends only
//! on the pieces that occur in it. So each new word is given to a library model of just those.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use compact_str::CompactString;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use tokenizers::models::TrainerWrapper;
use tokenizers::models::unigram::Unigram;
use tokenizers::{Model, ModelWrapper, Result, Token};

/// How many words' segmentations are kept, and up to how many bytes a word.
const KEPT_WORDS: usize = 50_000;
const KEPT_BYTES: usize = 64;

pub(crate) enum Vocabulary {
    Unigram(LazyUnigram),
    Other(Box<ModelWrapper>),
}

pub(crate) struct LazyUnigram {
    /// Each piece's id and score. Short strings are held inline, which saves an allocation each.
    pieces: HashMap<CompactString, (u32, f64)>,
    size: usize,
    longest: usize,
    lowest_score: f64,
    unknown: (String, u32, f64),
    kept: RwLock<HashMap<Box<str>, Vec<Token>>>,
}

/// Other kinds of model, and byte fallback, do not fit this form.
#[derive(Deserialize)]
struct StoredUnigram {
    vocab: Vec<(CompactString, f64)>,
    unk_id: u32,
    #[serde(default)]
    byte_fallback: bool,
}

impl<'de> Deserialize<'de> for Vocabulary {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let json = <&RawValue>::deserialize(deserializer)?.get();
        match serde_json::from_str(json).ok().and_then(LazyUnigram::new) {
            Some(unigram) => Ok(Self::Unigram(unigram)),
            None => serde_json::from_str(json)
                .map(Self::Other)
                .map_err(D::Error::custom),
        }
    }
}

impl LazyUnigram {
    fn new(
        StoredUnigram {
            vocab,
            unk_id,
            byte_fallback,
        }: StoredUnigram,
    ) -> Option<Self> {
        let (unknown, score) = vocab.get(unk_id as usize).filter(|_| !byte_fallback)?;
        Some(Self {
            unknown: (unknown.to_string(), unk_id, *score),
            size: vocab.len(),
            longest: vocab.iter().map(|(piece, _)| piece.len()).max()?,
            lowest_score: vocab.iter().map(|&(_, score)| score).reduce(f64::min)?,
            pieces: (vocab.into_iter().enumerate())
                .map(|(id, (piece, score))| (piece, (id as u32, score)))
                .collect(),
            kept: RwLock::default(),
        })
    }

    fn tokenize(&self, word: &str) -> Result<Vec<Token>> {
        if let Some(tokens) = self
            .kept
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .get(word)
        {
            return Ok(tokens.clone());
        }
        let tokens = self.segment(word)?;
        if word.len() <= KEPT_BYTES {
            let mut kept = self.kept.write().unwrap_or_else(PoisonError::into_inner);
            if kept.len() == KEPT_WORDS {
                kept.clear();
            }
            kept.insert(word.into(), tokens.clone());
        }
        Ok(tokens)
    }

    fn segment(&self, word: &str) -> Result<Vec<Token>> {
        let (unknown, unknown_id, unknown_score) = &self.unknown;
        let mut present = BTreeMap::from([(*unknown_id, (unknown.clone(), *unknown_score))]);
        for (start, _) in word.char_indices() {
            let ends = start + 1..=word.len().min(start + self.longest);
            for piece in ends.filter_map(|end| word.get(start..end)) {
                if let Some(&(id, score)) = self.pieces.get(piece) {
                    present.insert(id, (piece.into(), score));
                }
            }
        }
        let (ids, mut pieces): (Vec<_>, Vec<_>) = present.into_iter().unzip();
        // An unknown character's penalty follows from the lowest score. Nothing matches this piece.
        pieces.push((String::new(), self.lowest_score));
        let model = Unigram::from(pieces, ids.binary_search(unknown_id).ok(), false)?;
        let mut tokens = model.tokenize(word)?;
        tokens
            .iter_mut()
            .for_each(|token| token.id = ids[token.id as usize]);
        tokens.shrink_to_fit();
        Ok(tokens)
    }
}

impl Model for Vocabulary {
    type Trainer = TrainerWrapper;

    fn tokenize(&self, word: &str) -> Result<Vec<Token>> {
        match self {
            Self::Unigram(model) => model.tokenize(word),
            Self::Other(model) => model.tokenize(word),
        }
    }

    fn token_to_id(&self, piece: &str) -> Option<u32> {
        match self {
            Self::Unigram(model) => model.pieces.get(piece).map(|&(id, _)| id),
            Self::Other(model) => model.token_to_id(piece),
        }
    }

    fn id_to_token(&self, wanted: u32) -> Option<String> {
        let mut pieces = self.get_vocab().into_iter();
        pieces.find_map(|(piece, id)| (id == wanted).then_some(piece))
    }

    fn get_vocab(&self) -> HashMap<String, u32> {
        match self {
            Self::Unigram(model) => (model.pieces.iter())
                .map(|(piece, &(id, _))| (piece.to_string(), id))
                .collect(),
            Self::Other(model) => model.get_vocab(),
        }
    }

    fn get_vocab_size(&self) -> usize {
        match self {
            Self::Unigram(model) => model.size,
            Self::Other(model) => model.get_vocab_size(),
        }
    }

    fn save(&self, _: &Path, _: Option<&str>) -> Result<Vec<PathBuf>> {
        Err("a vocabulary is only ever read".into())
    }

    fn get_trainer(&self) -> TrainerWrapper {
        match self {
            Self::Unigram(_) => Unigram::default().get_trainer().into(),
            Self::Other(model) => model.get_trainer(),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), ..Default::default() })]

        /// Whole scores and few letters make ties, repeated pieces and unknown characters common.
        #[test]
        fn segments_as_the_whole_library_model_does(
            vocab in prop::collection::vec(("[abä語]{1,3}", -30..0), 3..25),
            words in prop::collection::vec("[abä語x]{0,12}", 20),
        ) {
            let json = serde_json::json!({"type": "Unigram", "unk_id": 2, "vocab": vocab}).to_string();
            let ours: Vocabulary = serde_json::from_str(&json).unwrap();
            let whole: Unigram = serde_json::from_str(&json).unwrap();
            prop_assert!(matches!(ours, Vocabulary::Unigram(_)));
            for word in words.iter().chain(&words) {
                prop_assert_eq!(ours.tokenize(word).unwrap(), whole.tokenize(word).unwrap());
            }
        }
    }
}
