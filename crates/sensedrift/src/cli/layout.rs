//! Lays users' text out for a terminal, in any script.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::report::story::isolated;

/// Users' text on one line, with nothing that could steer the terminal.
pub(super) fn inert(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'),
        " ",
    )
}

#[derive(Clone, Copy)]
pub(super) enum Align {
    Left,
    Right,
}

/// Writes rows under a header, leaving out the columns in which every cell is empty.
pub(super) fn write_columns(
    out: &mut impl Write,
    header: &[(&str, Align)],
    rows: &[Vec<String>],
) -> io::Result<()> {
    let mut lines = vec![String::new(); rows.len() + 1];
    for (column, &(title, align)) in header.iter().enumerate() {
        if rows.iter().all(|row| row[column].is_empty()) {
            continue;
        }
        let cells = std::iter::once(title).chain(rows.iter().map(|row| &*row[column]));
        let cells: Vec<String> = cells.map(inert).collect();
        let width = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(&cells) {
            let (padding, cell) = (" ".repeat(width - cell.width()), isolated(cell));
            line.extend(match align {
                Align::Left => [&*cell, &padding, "  "],
                Align::Right => [&*padding, &cell, "  "],
            });
        }
    }
    lines
        .iter()
        .try_for_each(|line| writeln!(out, "{}", line.trim_end()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_in_any_script() {
        let rows = ["手机", "cafe\u{301}", "ספר", "a\u{1b}\u{202e}b"]
            .map(|word| vec![word.into(), String::new(), "1".into()]);
        let mut out = Vec::new();
        write_columns(
            &mut out,
            &[
                ("word", Align::Left),
                ("note", Align::Left),
                ("no", Align::Right),
            ],
            &rows,
        )
        .unwrap();
        let expected = "word  no\n手机   1\ncafe\u{301}   1\n\u{2068}ספר\u{2069}    1\na b    1\n";
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }
}
