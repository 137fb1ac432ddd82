//! `sensedrift compare --method ...`.

use std::io::Write;

use anyhow::Result;
use sensedrift_analysis::labelling::Labelling;
use sensedrift_corpus::Input;

use super::RunArgs;
use crate::compare::{FORMAT, input_name};
use crate::papers::{Corpora, Grid, TypeComparison, TypeMethod, TypeOptions};
use crate::{Output, Session};

const SHOWN_WORDS: usize = 20;
const SHOWN_NEIGHBOURS: usize = 3;
/// Options that would have no effect.
const ENCODER_OPTIONS: [&str; 11] = [
    "model",
    "layers",
    "preprocess",
    "space",
    "head",
    "window",
    "measure",
    "precision",
    "pooling",
    "device",
    "max_uses",
];

#[derive(clap::Args)]
#[group(id = "type_based")]
#[command(next_help_heading = "Type-based methods")]
pub struct Args {
    /// Compare whole corpora with one of these, instead of encoding uses
    #[arg(long, value_enum, conflicts_with_all = ENCODER_OPTIONS)]
    pub method: Option<TypeMethod>,

    /// What counts as changed: top:7, threshold:0.4 or deviations:1 (above the mean)
    #[arg(
        long,
        value_name = "RULE",
        default_value = "deviations:1",
        requires = "method"
    )]
    label: Labelling,

    #[command(flatten)]
    options: TypeOptions,
}

impl Args {
    /// Also returns the corpora and the contents of `run.json`, which saving needs.
    pub fn compare(
        &self,
        method: TypeMethod,
        session: &Session,
        inputs: &[Input],
    ) -> Result<(TypeComparison, Corpora, serde_json::Value)> {
        let options = self.options.resolve(method)?;
        let corpora = Corpora::read(session, inputs)?;
        let comparison = corpora.compare(session, method, options, self.label)?;
        let record = serde_json::json!({
            "format_version": FORMAT,
            "sensedrift": env!("CARGO_PKG_VERSION"),
            "inputs": inputs.iter().map(input_name).collect::<Vec<_>>(),
            "method": method,
            "method_settings": options,
            "label": self.label,
            "settings": session.settings.read,
            "threads": rayon::current_num_threads(),
            "periods": corpora.periods,
            "skipped": corpora.skipped,
        });
        Ok((comparison, corpora, record))
    }
}

pub(super) fn run(
    method: TypeMethod,
    args: &Args,
    run: &RunArgs,
    out: &mut impl Write,
) -> Result<()> {
    Output::check(&run.out, "compare", &["scores.tsv", "run.json"])?;
    let session = run.session();
    let comparison = session.install(|| {
        let (comparison, corpora, record) = args.compare(method, &session, &run.inputs())?;
        comparison.save(&corpora, &record, &run.out)?;
        Ok(comparison)
    })?;
    Ok(writeln!(
        out,
        "{}\nWrote the results to {}.",
        ranking(&comparison),
        run.out.display()
    )?)
}

fn ranking(comparison: &TypeComparison) -> Grid {
    let mut columns = vec!["word", "old", "new", "score", "changed"];
    columns.push(if comparison.neighbours.is_empty() {
        "note"
    } else {
        "neighbours"
    });
    let mut grid = Grid::new("Most changed first", &columns, [""; 0]);
    for row in comparison.scores.iter().take(SHOWN_WORDS) {
        let near = |period: &String| {
            let list = comparison
                .neighbours
                .iter()
                .find(|list| list.word == row.word && list.period == *period)?;
            Some(
                list.nearest
                    .iter()
                    .take(SHOWN_NEIGHBOURS)
                    .map(|(word, _)| &**word)
                    .collect::<Vec<_>>()
                    .join(", "),
            )
        };
        let remark = match row.periods.each_ref().map(near) {
            [Some(old), Some(new)] if row.note.is_empty() => format!("{old} → {new}"),
            _ => row.note.clone(),
        };
        let score = row
            .score
            .map(|score| format!("{score:.6}"))
            .unwrap_or_default();
        let changed = row
            .changed
            .map_or("", |changed| if changed { "yes" } else { "no" });
        grid.push(
            &[
                &row.word,
                &row.periods[0],
                &row.periods[1],
                &score,
                changed,
                &remark,
            ],
            [],
        );
    }
    grid
}
