//! The columns of a use table.

use crate::options::ReadOptions;
use crate::selection::Selection;
use crate::table::facts::OtherColumns;
use crate::table::names::DATE;
use crate::table::{Row, find_column, list_columns, name_key};
use crate::text::words::{starts_alike, word_spans};
use crate::word_list::lemma_of;

const CONTEXT: &[&str] = &[
    "context",
    "sentence_token",
    "sentence",
    "text",
    "example",
    "usage",
    "use",
    "passage",
    "snippet",
    "quotation",
    "quote",
];
const WORD: &[&str] = &[
    "lemma",
    "target",
    "word",
    "target_word",
    "target_lemma",
    "headword",
    "lexeme",
];
/// The target as its context spells it.
pub(crate) const FORM: &[&str] = &["form", "word_form", "target_form", "orth", "token"];
const GROUP: &[&str] = &[
    "grouping",
    "period",
    "group",
    "corpus",
    "time_period",
    "era",
    "epoch",
];
pub(crate) const OFFSETS: &[&str] = &[
    "indexes_target_token",
    "indices_target_token",
    "target_offsets",
    "target_span",
];
/// A corpus may have columns of these names too.
const PLAIN_OFFSETS: &[&str] = &[
    "offsets", "offset", "span", "indexes", "indices", "position",
];
const START: &[&str] = &[
    "start",
    "begin",
    "target_start",
    "start_char",
    "char_start",
    "start_index",
    "start_offset",
];
const END: &[&str] = &[
    "end",
    "stop",
    "target_end",
    "end_char",
    "char_end",
    "end_index",
    "end_offset",
];
const TOKEN: &[&str] = &["target_index"];
pub(crate) const IDENTIFIER: &[&str] = &["identifier", "id", "usage_id", "use_id", "instance_id"];
const DOCUMENT: &[&str] = &["document", "doc", "document_id", "doc_id"];
const CLUSTER: &[&str] = &["cluster", "gold_cluster", "sense", "sense_id"];
pub(super) const LEMMAS: &[&str] = &["context_lemmatized", "sentence_lemma"];
pub(super) const LEMMA_TOKEN: &[&str] = &[
    "indexes_target_token_lemmatized",
    "indexes_target_token_tokenized",
    "target_index",
];

/// The names that mark a header row.
pub(super) fn known() -> Vec<&'static str> {
    [
        CONTEXT,
        WORD,
        GROUP,
        OFFSETS,
        TOKEN,
        START,
        END,
        &["identifier"],
    ]
    .concat()
}

/// Whether a column of this name, beside the nine standard ones, would be read as more than a field.
pub(super) fn has_role(name: &str) -> bool {
    let header = [name.to_owned()];
    is_annotation(name)
        || [DOCUMENT, CLUSTER, LEMMAS, LEMMA_TOKEN]
            .iter()
            .any(|names| find_column(&header, names).is_some())
}

/// Data sets repeat each context as tokens, lemmas and tags.
fn is_annotation(name: &str) -> bool {
    ["context", "indexestarget", "indicestarget"]
        .iter()
        .any(|start| name_key(name).starts_with(start))
}

/// How a table says where the target is.
#[derive(Clone, Copy)]
pub(super) enum Position {
    /// `start:end`, in characters.
    Offsets(usize),
    StartAndEnd(usize, usize),
    /// As `Offsets` where a cell holds two numbers, and otherwise something else.
    Hint(usize),
    /// Among the tokens between spaces, from 0.
    Token(usize),
}

pub(super) struct Columns {
    pub context: usize,
    /// Without one, a word is found by its forms.
    pub position: Option<Position>,
    pub form: Option<usize>,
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
    pub others: OtherColumns,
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
        let start_and_end = column(START).zip(column(END)).filter(|_| word.is_some());
        let position = (column(OFFSETS).map(Position::Offsets))
            .or(column(TOKEN).map(Position::Token))
            .or(start_and_end.map(|(start, end)| Position::StartAndEnd(start, end)));
        if position.is_none()
            && (word.is_none() || column(CONTEXT).is_none() || options.text_column.is_some())
        {
            return Ok(None);
        }
        let mut columns = Self {
            context: chosen(&options.text_column, CONTEXT)?.ok_or_else(|| missing(CONTEXT[0]))?,
            position: position.or(column(PLAIN_OFFSETS).map(Position::Hint)),
            form: column(FORM),
            word,
            pos: column(&["pos"]),
            date: chosen(&options.date_column, &DATE)?,
            group: chosen(&options.group_column, GROUP)?,
            identifier: column(IDENTIFIER),
            document: column(DOCUMENT),
            cluster: column(CLUSTER),
            lemmas: column(LEMMAS),
            lemma_token: column(LEMMA_TOKEN),
            tags: column(&["context_pos"]),
            sentence: column(&["indexes_target_sentence", "indices_target_sentence"]),
            others: OtherColumns::default(),
        };
        let (first, second) = match columns.position {
            Some(Position::StartAndEnd(start, end)) => (Some(start), Some(end)),
            Some(Position::Offsets(column) | Position::Token(column) | Position::Hint(column)) => {
                (Some(column), None)
            }
            None => (None, None),
        };
        let group = columns.group;
        let taken = [
            Some(columns.context),
            first,
            second,
            word,
            group,
            columns.pos,
            columns.date,
            columns.identifier,
            columns.document,
            columns.cluster,
            columns.lemmas,
        ];
        let selection = Selection::of(options).map_err(|error| error.to_string())?;
        columns.others = OtherColumns::new(header, |column| {
            let is_wanted =
                selection.names(&header[column]) || (options.is_pooled() && group == Some(column));
            !is_wanted && (taken.contains(&Some(column)) || is_annotation(&header[column]))
        });
        Ok(Some(columns))
    }

    /// Whether the first rows are uses. A corpus may have a `target` beside its `text`, too.
    pub fn suit(&self, rows: &[Row]) -> bool {
        let has_word = |row: &&Row| {
            let (word, context) = (
                lemma_of(row.value(self.word).unwrap_or_default()),
                row.get(self.context),
            );
            word.contains(char::is_alphabetic)
                && (context.contains(word)
                    || word_spans(context).any(|span| starts_alike(&context[span.range()], word)))
        };
        let with_text = rows
            .iter()
            .filter(|row| !row.get(self.context).is_empty())
            .count();
        let is_named_position = !matches!(self.position, None | Some(Position::Hint(_)));
        is_named_position || 2 * rows.iter().filter(has_word).count() > with_text
    }
}
