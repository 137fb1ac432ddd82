//! What to look for in a corpus, and how to recognise it.
//!
//! A `lexicon` says which words a form may belong to, by a `dictionary` or by the stemmer in
//! `morphology`. A `target` is made from a word list (`listed`) or from the corpus's `vocabulary`
//! (`discovery`), and the `matcher` finds it in sentences.

mod dictionary;
pub(crate) mod discovery;
mod english;
mod families;
mod finder;
mod groups;
pub(crate) mod homographs;
pub(crate) mod lexicon;
pub(crate) mod listed;
pub(crate) mod matcher;
mod morphology;
pub(crate) mod rivals;
mod tables;
pub(crate) mod target;
mod token_cache;
pub(crate) mod vocabulary;

pub(crate) use finder::Finder;
