//! The top of a ranking, as a table for the terminal.

use std::io::{self, Write};
use std::path::Path;

use indicatif::HumanCount;

use super::layout::Align::{Left, Right};
use super::layout::{inert, write_columns};
use crate::Comparison;
use crate::compare::{Figures, WordResult};
use crate::session::counted;

const SHOWN: usize = 20;

/// The best words, each with its largest change, and where to read on.
pub(super) fn write(
    out: &mut impl Write,
    comparison: &Comparison,
    folder: &Path,
) -> io::Result<()> {
    let order = comparison.words_by_change();
    let rows = order.iter().take(SHOWN).enumerate().map(|(rank, &word)| {
        let (name, result) = (&comparison.sample.words[word].name, &comparison.words[word]);
        let rank = result.main_figures().map(|_| (rank + 1).to_string());
        (
            rank.unwrap_or_default(),
            name.as_str(),
            word,
            result.main_pair(),
        )
    });
    write_rows(out, comparison, rows)?;

    let figures = || comparison.words.iter().filter_map(WordResult::main_figures);
    let scored = figures().count() as u64;
    let changed = HumanCount(figures().filter(|figures| figures.changed).count() as u64);
    let words = counted(scored, "word");
    match (scored, order.len() as u64 - scored) {
        (0, _) => write!(out, "\nNo word could be scored")?,
        (_, 0) => write!(out, "\n{changed} of {words} changed")?,
        (_, more) => write!(
            out,
            "\n{changed} of {words} changed, and {} more could not be scored",
            HumanCount(more)
        )?,
    }
    writeln!(
        out,
        ".{}",
        if order.len() > SHOWN {
            " All are in scores.tsv."
        } else {
            ""
        }
    )?;
    let (report, folder) = (
        folder.join("report.html"),
        inert(&folder.display().to_string()),
    );
    writeln!(
        out,
        "Open {}, or run: sensedrift show {folder} WORD",
        inert(&report.display().to_string())
    )
}

/// Each row is a rank and a name to print, either of which may be empty, then a word and a pair.
pub(super) fn write_rows<'a>(
    out: &mut impl Write,
    comparison: &Comparison,
    rows: impl Iterator<Item = (String, &'a str, usize, usize)>,
) -> io::Result<()> {
    let run = &comparison.run;
    let cells = |(rank, name, word, pair): (String, &str, usize, usize)| {
        let result = &comparison.words[word].pairs[pair];
        let periods = run.pairs[pair].periods.map(|period| {
            if run.pairs.len() > 1 {
                &*run.periods[period].name
            } else {
                ""
            }
        });
        let mut cells = vec![rank, name.into()];
        cells.extend(periods.map(String::from));
        cells.extend(
            result
                .figures
                .as_ref()
                .map(figure_cells)
                .unwrap_or_default(),
        );
        cells.extend([
            format!("{} / {}", result.uses[0], result.uses[1]),
            result.note(),
        ]);
        cells
    };
    let header = [
        ("", Right),
        ("word", Left),
        ("old", Left),
        ("new", Left),
        ("score", Right),
        ("95% interval", Right),
        ("changed", Left),
        ("uses", Right),
        ("note", Left),
    ];
    write_columns(out, &header, &rows.map(cells).collect::<Vec<_>>())
}

fn figure_cells(figures: &Figures) -> [String; 3] {
    let interval = format!("{:.2} to {:.2}", figures.score_low, figures.score_high);
    [
        format!("{:.2}", figures.score),
        interval,
        if figures.changed { "yes" } else { "no" }.into(),
    ]
}
