//! Writing uses in the form of Word Usage Graphs and DURel.

use std::io::{self, Write};

use super::cells::{one_line, safe_cell};
use super::columns::has_role;
use crate::sample::{ByteSpan, Sample, Use, Word};
use crate::table::name_key;

const COLUMNS: [&str; 9] = [
    "lemma",
    "pos",
    "date",
    "grouping",
    "identifier",
    "description",
    "context",
    "indexes_target_token",
    "indexes_target_sentence",
];

/// Writes a tab-separated, unquoted table with a use a line. Give it a buffered writer.
pub struct UsesWriter<W> {
    out: W,
    fields: Vec<FieldColumn>,
    /// Makes the replacements that DURel makes after an upload, where they would move the target.
    for_durel: bool,
}

/// The column for one of the documents' fields.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct FieldColumn {
    /// The field's name, with `source_` before it if a table of uses gives that name a meaning.
    pub header: String,
    /// For [`Fields::get`](crate::Fields::get).
    pub name: String,
}

impl Sample {
    /// A column for each field that any document has, to stand beside the nine standard columns
    /// and those in `taken`.
    pub fn field_columns(&self, taken: &[&str]) -> Vec<FieldColumn> {
        let mut keys: foldhash::HashSet<String> = COLUMNS
            .iter()
            .chain(taken)
            .map(|name| name_key(name))
            .collect();
        let column = |name: String| {
            let plain = name.replace('"', "'");
            let mut headers = [plain.clone(), format!("source_{plain}")]
                .into_iter()
                .chain((2..).map(|n| format!("source_{n}_{}", plain.replace('.', "_"))));
            let header = headers.find(|header| !has_role(header) && keys.insert(name_key(header)));
            FieldColumn {
                header: header.unwrap_or_default(),
                name,
            }
        };
        self.column_names().into_iter().map(column).collect()
    }
}

/// A context as it is written.
pub(super) struct Context<'a> {
    text: &'a str,
    for_durel: bool,
    cell: String,
}

impl<'a> Context<'a> {
    pub fn new(text: &'a str, for_durel: bool) -> Self {
        let cell = safe_cell(&one_line(text, for_durel)).into_owned();
        Self {
            text,
            for_durel,
            cell,
        }
    }

    /// Where a part of the text is in the cell, in characters.
    pub fn offsets(&self, span: ByteSpan) -> [u32; 2] {
        let length = |end: usize| one_line(&self.text[..end], self.for_durel).chars().count();
        let shift = self.cell.chars().count() - length(self.text.len());
        [span.start, span.end].map(|at| (shift + length(at as usize)) as u32)
    }
}

impl<W: Write> UsesWriter<W> {
    /// Writes the header: the nine standard columns, then `extra_columns`.
    pub fn new(out: W, extra_columns: &[&str]) -> io::Result<Self> {
        Self::with_fields(out, extra_columns, Vec::new())
    }

    /// As [`UsesWriter::new`], and then `fields`, from [`Sample::field_columns`], which are filled
    /// from each use's document.
    pub fn with_fields(
        out: W,
        extra_columns: &[&str],
        fields: Vec<FieldColumn>,
    ) -> io::Result<Self> {
        let mut writer = Self {
            out,
            fields,
            for_durel: false,
        };
        let own = writer.fields.iter().map(|field| &*field.header);
        write_row(
            &mut writer.out,
            COLUMNS.iter().chain(extra_columns).copied().chain(own),
        )?;
        Ok(writer)
    }

    pub(super) fn for_durel(self) -> Self {
        Self {
            for_durel: true,
            ..self
        }
    }

    /// Writes a use, with a cell for each extra column.
    pub fn write(
        &mut self,
        sample: &Sample,
        word: &Word,
        word_use: &Use,
        extra_cells: &[&str],
    ) -> io::Result<()> {
        let document = sample.document_of(word_use);
        let context = Context::new(&sample.passage_of(word_use).text, self.for_durel);
        let sentence = word_use
            .details
            .as_ref()
            .and_then(|details| details.sentence);
        let whole = [0, context.cell.chars().count() as u32];
        let offsets = |[start, end]: [u32; 2]| format!("{start}:{end}");
        let pos = word_use
            .details
            .as_ref()
            .and_then(|details| details.pos.as_deref());
        // DURel wants a space where a standard cell has no value.
        let cells: [&str; 9] = [
            &word.name,
            pos.unwrap_or(" "),
            document.date.as_deref().unwrap_or(" "),
            &sample.periods[document.period as usize].name,
            &sample.identifier_of(word, word_use),
            &document.name,
            &context.cell,
            &offsets(context.offsets(word_use.span)),
            &offsets(sentence.map_or(whole, |sentence| context.offsets(sentence))),
        ];
        let fields = self
            .fields
            .iter()
            .map(|field| document.fields.get(&field.name).unwrap_or(" "));
        write_row(
            &mut self.out,
            cells.iter().chain(extra_cells).copied().chain(fields),
        )
    }

    /// Flushes, and gives the writer back.
    pub fn finish(mut self) -> io::Result<W> {
        self.out.flush()?;
        Ok(self.out)
    }
}

fn write_row<'a>(out: &mut impl Write, cells: impl Iterator<Item = &'a str>) -> io::Result<()> {
    writeln!(
        out,
        "{}",
        cells.map(safe_cell).collect::<Vec<_>>().join("\t")
    )
}
