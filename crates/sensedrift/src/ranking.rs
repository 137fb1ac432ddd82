//! The top of a ranking, for the terminal.

use std::io::{self, Write};
use std::path::Path;

use sensedrift_pipeline::result::{Comparison, Ranked};
use sensedrift_pipeline::table::{Kind, Table};
use sensedrift_pipeline::wording::{counted, inert, whole};

const SHOWN: usize = 20;
const SHOWN_NEIGHBOURS: usize = 3;

/// The best words, each with its largest change, and where to read on.
pub(crate) fn write(
    out: &mut impl Write,
    comparison: &Comparison,
    folder: &Path,
) -> io::Result<()> {
    let order = comparison.word_ranking();
    let top = &order[..order.len().min(SHOWN)];
    let ranks = Table::of((1usize..).zip(top))
        .column("", Kind::Count, |(rank, row)| row.figures().map(|_| rank));
    write!(
        out,
        "{}",
        ranks.titled("").beside(brief(comparison, top, &["word"]))
    )?;

    let [scored, changed] = comparison.tally();
    let tally = format!("{} of {} changed", whole(changed), counted(scored, "word"));
    match (scored, order.len() as u64 - scored) {
        (0, _) => write!(out, "\nNo word could be scored.")?,
        (_, 0) => write!(out, "\n{tally}.")?,
        (_, more) => write!(
            out,
            "\n{tally}, and {} more could not be scored.",
            whole(more)
        )?,
    }
    writeln!(
        out,
        "{}",
        if order.len() > SHOWN {
            " All are in scores.tsv."
        } else {
            ""
        }
    )?;
    let [report, folder] =
        [&folder.join("report.html"), folder].map(|path| inert(&path.display().to_string()));
    match comparison.run.method {
        Some(_) => writeln!(out, "The results are in {folder}."),
        None => writeln!(out, "Open {report}, or run: sensedrift show {folder} WORD"),
    }
}

/// The columns that fit a terminal, after the `first`.
pub(crate) fn brief(comparison: &Comparison, rows: &[Ranked], first: &[&str]) -> Table {
    let periods: &[&str] = if comparison.run.pairs.len() > 1 {
        &["old", "new"]
    } else {
        &[]
    };
    let figures = [
        "score",
        "score_low",
        "score_high",
        "changed",
        "n_old",
        "n_new",
        "note",
    ];
    let neighbours = |row: &Ranked| {
        let [old, new] = comparison.run.pairs[row.pair].periods.map(|period| {
            let nearest = comparison.words[row.word]
                .neighbours
                .get(period)
                .filter(|_| row.figures().is_some())?;
            let words = nearest
                .iter()
                .take(SHOWN_NEIGHBOURS)
                .map(|(word, _)| &**word);
            Some(words.collect::<Vec<_>>().join(", "))
        });
        Some(format!("{} → {}", old?, new?))
    };
    let table = comparison.scores(rows.iter().copied());
    let table = table.beside(
        Table::of(rows)
            .column("neighbours", Kind::Text, neighbours)
            .titled(""),
    );
    table.select(&[first, periods, &figures, &["neighbours"]].concat())
}
