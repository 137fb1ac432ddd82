//! Writing uses in the form of Word Usage Graphs and DURel.

use std::io::{self, Write};

use crate::{ByteSpan, CharSpan, Sample, Use, Word};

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
}

/// Text for an unquoted cell. One character replaces one, so offsets still hold.
pub(super) fn one_line(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'),
        " ",
    )
}

/// A cell that a spreadsheet will not run as a formula.
fn inert(text: &str) -> String {
    let first_word = text.split(' ').next().unwrap_or_default();
    let is_formula = text.starts_with('=')
        || (text.starts_with(['+', '-', '@'])
            && first_word.contains(['(', '|', '!', '+', '*'])
            && first_word.len() > 2);
    if is_formula {
        format!(" {}", one_line(text))
    } else {
        one_line(text)
    }
}

/// A context as it is written, and its target there.
pub(super) fn context_cell(text: &str, target: ByteSpan) -> (String, CharSpan) {
    let cell = inert(text);
    let shift = (cell.chars().count() - text.chars().count()) as u32;
    let CharSpan { start, end } = target.to_chars(text);
    (
        cell,
        CharSpan {
            start: start + shift,
            end: end + shift,
        },
    )
}

impl<W: Write> UsesWriter<W> {
    /// Writes the header: the nine standard columns, then `extra_columns`.
    pub fn new(out: W, extra_columns: &[&str]) -> io::Result<Self> {
        let mut writer = Self { out };
        writer.write_row(COLUMNS.iter().chain(extra_columns))?;
        Ok(writer)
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
        let (text, target) = context_cell(&sample.passage_of(word_use).text, word_use.span);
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
            &text,
            &format!("{}:{}", target.start, target.end),
            &format!("0:{}", text.chars().count()),
        ];
        self.write_row(cells.iter().chain(extra_cells))
    }

    /// Flushes, and gives the writer back.
    pub fn finish(mut self) -> io::Result<W> {
        self.out.flush()?;
        Ok(self.out)
    }

    fn write_row<'a>(&mut self, cells: impl Iterator<Item = &'a &'a str>) -> io::Result<()> {
        let cells: Vec<String> = cells.map(|cell| inert(cell)).collect();
        writeln!(self.out, "{}", cells.join("\t"))
    }
}
