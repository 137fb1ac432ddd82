//! The top of a ranking, for the terminal.

use std::io::{self, Write};
use std::path::Path;

use sensedrift_analysis::findings::WordResult;
use sensedrift_pipeline::result::{Comparison, Ranked};
use sensedrift_pipeline::table::{Kind, Table};
use sensedrift_pipeline::wording::{counted, inert, listed, whole};

const SHOWN: usize = 20;
const SHOWN_NEIGHBOURS: usize = 3;

/// The best words, each with its verdict, and where to read on.
pub(crate) fn write(
    out: &mut impl Write,
    comparison: &Comparison,
    folder: &Path,
) -> io::Result<()> {
    if comparison.run.senses_only {
        write_senses(out, comparison)?;
    } else {
        write_verdicts(out, comparison)?;
    }
    let [report, folder] =
        [&folder.join("report.html"), folder].map(|path| inert(&path.display().to_string()));
    writeln!(out, "Open {report}, or run: sensedrift show {folder} WORD")
}

fn write_senses(out: &mut impl Write, comparison: &Comparison) -> io::Result<()> {
    let mut table = comparison.inventory(comparison.word_ranking());
    let senses = counted(table.rows.len() as u64, "sense");
    table.rows.truncate(SHOWN);
    write!(
        out,
        "{}",
        table.select(&["word", "sense", "new", "n", "share", "first_year", "label"])
    )?;
    let words = counted(comparison.words.len() as u64, "word");
    writeln!(
        out,
        "\n{senses} of {words} are in inventory.tsv, and their uses in senses.tsv."
    )?;
    if comparison.run.settings.senses.is_some() {
        let count = |holds: fn(&WordResult) -> bool| {
            comparison.words.iter().filter(|word| holds(word)).count() as u64
        };
        let lacking = counted(count(|word| word.uses_lacking_a_sense() > 0), "word");
        write!(out, "Your file lacks a sense of {lacking}")?;
        match count(|word| !word.has_given_senses()) {
            0 => writeln!(out, ".")?,
            absent => writeln!(out, ", and has no entry for {}.", whole(absent))?,
        }
    }
    Ok(())
}

fn write_verdicts(out: &mut impl Write, comparison: &Comparison) -> io::Result<()> {
    let order = comparison.word_ranking();
    let top = &order[..order.len().min(SHOWN)];
    let ranks = Table::of((1usize..).zip(top))
        .column("", Kind::Count, |(rank, row)| row.figures().map(|_| rank));
    write!(out, "{}", ranks.titled("").beside(brief(comparison, top)))?;

    let [scored, changed, came_or_went] = comparison.tally();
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
            " All are in words.tsv."
        } else {
            ""
        }
    )?;
    if came_or_went > 0 {
        let words = order.iter().filter(|row| row.has_event());
        writeln!(
            out,
            "{} appeared or vanished: {}.",
            counted(came_or_went, "word"),
            listed(words.map(|row| row.name))
        )?;
    }
    comparison
        .sample_advice()
        .iter()
        .try_for_each(|advice| writeln!(out, "{advice}"))
}

/// The columns of `words.tsv` that fit a terminal.
pub(crate) fn brief(comparison: &Comparison, rows: &[Ranked]) -> Table {
    let neighbours = |row: &Ranked| {
        let [old, new] = row.result.periods().map(|period| {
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
    let table = comparison.verdicts(rows.iter().copied());
    let table = table.beside(
        Table::of(rows)
            .column("neighbours", Kind::Text, neighbours)
            .titled(""),
    );
    table.select(&[
        "word",
        "score",
        "score_low",
        "score_high",
        "threshold",
        "changed",
        "when",
        "when_low",
        "when_high",
        "shape",
        "n",
        "note",
        "neighbours",
    ])
}
