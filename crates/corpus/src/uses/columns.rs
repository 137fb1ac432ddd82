//! The columns of a use table.

use crate::ReadOptions;
use crate::table::{find_column, list_columns};

const CONTEXT: &[&str] = &["context", "sentence_token", "sentence", "text"];
const WORD: &[&str] = &["lemma", "target", "word", "target_word"];
const GROUP: &[&str] = &["grouping", "period", "group", "corpus"];
const OFFSETS: &[&str] = &["indexes_target_token", "indices_target_token"];
const TOKEN: &[&str] = &["target_index"];

/// The names that mark a header row.
pub(super) fn known() -> Vec<&'static str> {
    [
        CONTEXT,
        WORD,
        GROUP,
        OFFSETS,
        TOKEN,
        &["identifier", "start", "end"],
    ]
    .concat()
}

/// How a table says where the target is.
#[derive(Clone, Copy)]
pub(super) enum Position {
    /// `start:end`, in characters.
    Offsets(usize),
    StartAndEnd(usize, usize),
    /// Among the tokens between spaces, from 0.
    Token(usize),
}

pub(super) struct Columns {
    pub context: usize,
    pub position: Position,
    pub word: Option<usize>,
    pub pos: Option<usize>,
    pub date: Option<usize>,
    pub group: Option<usize>,
    pub identifier: Option<usize>,
    pub document: Option<usize>,
    pub cluster: Option<usize>,
    pub lemmas: Option<usize>,
    /// The target's index among the lemmas.
    pub lemma_token: Option<usize>,
    pub tags: Option<usize>,
    /// The target's sentence, as `start:end` in characters.
    pub sentence: Option<usize>,
}

impl Columns {
    /// `None` if this is no use table, and a message if it is one that lacks a column.
    pub fn find(header: &[String], options: &ReadOptions) -> Result<Option<Self>, String> {
        let column = |names: &[&str]| find_column(header, names);
        let missing = |name: &str| {
            format!(
                "this table of uses has no column {name:?}; {}",
                list_columns(header)
            )
        };
        let chosen = |option: &Option<String>, usual: &[&str]| match option {
            Some(name) => column(&[name]).map(Some).ok_or_else(|| missing(name)),
            None => Ok(column(usual)),
        };
        let word = column(WORD);
        let start_and_end = column(&["start"])
            .zip(column(&["end"]))
            .filter(|_| word.is_some());
        let position = (column(OFFSETS).map(Position::Offsets))
            .or(column(TOKEN).map(Position::Token))
            .or(start_and_end.map(|(start, end)| Position::StartAndEnd(start, end)));
        let Some(position) = position else {
            let looks_like_uses =
                word.is_some() && column(&CONTEXT[..2]).is_some() && options.text_column.is_none();
            return if looks_like_uses {
                Err(missing(OFFSETS[0]))
            } else {
                Ok(None)
            };
        };
        Ok(Some(Self {
            context: chosen(&options.text_column, CONTEXT)?.ok_or_else(|| missing(CONTEXT[0]))?,
            position,
            word,
            pos: column(&["pos"]),
            date: chosen(&options.date_column, &["date", "year"])?,
            group: chosen(&options.group_column, GROUP)?,
            identifier: column(&["identifier", "id"]),
            document: column(&["document"]),
            cluster: column(&["cluster", "gold_cluster", "sense"]),
            lemmas: column(&["context_lemmatized", "sentence_lemma"]),
            lemma_token: column(&[
                "indexes_target_token_lemmatized",
                "indexes_target_token_tokenized",
                "target_index",
            ]),
            tags: column(&["context_pos"]),
            sentence: column(&["indexes_target_sentence"]),
        }))
    }
}
