//! `sensedrift evaluate`, `gold` and `submit`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use sensedrift_papers::{self as papers, EvaluateOptions, GoldOptions, SubmitOptions};
use sensedrift_pipeline::output::Output;
use sensedrift_pipeline::session::Session;
use sensedrift_pipeline::settings::Settings;

use crate::terminal::Terminal;

#[derive(clap::Args)]
pub(crate) struct EvaluateArgs {
    /// A result folder, a table of scores, or a shared task's answer file or folder
    scores: PathBuf,

    /// A SemEval or DIACR-Ita truth file or folder, or a Word Usage Graph data set or its statistics
    gold: PathBuf,

    #[command(flatten)]
    options: EvaluateOptions,

    /// Print JSON, with every word that was left out
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub(crate) struct GoldArgs {
    /// A Word Usage Graph data set or a DURel folder, with judgments
    dataset: PathBuf,

    /// Where the clusters and statistics go
    #[arg(long, value_name = "DIR", default_value = "sensedrift-out")]
    out: PathBuf,

    #[command(flatten)]
    options: GoldOptions,

    /// How many threads to use [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

#[derive(clap::Args)]
pub(crate) struct SubmitArgs {
    /// A result folder or a table of scores
    scores: PathBuf,

    /// Where the answers go
    #[arg(long, value_name = "DIR", default_value = "sensedrift-out")]
    out: PathBuf,

    #[command(flatten)]
    options: SubmitOptions,
}

pub(crate) fn evaluate(args: &EvaluateArgs, out: &mut impl Write) -> Result<()> {
    let evaluations = papers::evaluate(&args.scores, &args.gold, &args.options)?;
    if args.json {
        return Ok(writeln!(
            out,
            "{}",
            serde_json::to_string_pretty(&evaluations)?
        )?);
    }
    let texts: Vec<String> = evaluations.iter().map(ToString::to_string).collect();
    Ok(write!(out, "{}", texts.join("\n"))?)
}

pub(crate) fn gold(args: &GoldArgs, out: &mut impl Write) -> Result<()> {
    let settings = Settings {
        threads: args.threads,
        ..Settings::default()
    };
    let session = Session::new(settings, std::sync::Arc::new(Terminal::default()));
    let gold = session.install(|| papers::gold(&args.dataset, &args.options))?;
    gold.skipped
        .iter()
        .for_each(|skipped| session.note(skipped));
    save(&args.out, "gold", &gold.files())?;
    writeln!(out, "{}", gold.summary())?;
    let compared: Vec<bool> = gold
        .words
        .iter()
        .filter_map(|word| Some(word.loss <= word.released_loss?))
        .collect();
    if !compared.is_empty() && !args.options.from_clusters {
        let as_good = compared.iter().filter(|as_good| **as_good).count();
        writeln!(
            out,
            "The loss is no higher than the released clusters' for {as_good} of {} words.",
            compared.len()
        )?;
    }
    Ok(writeln!(
        out,
        "Wrote clusters/opt and stats/opt to {}.",
        args.out.display()
    )?)
}

pub(crate) fn submit(args: &SubmitArgs, out: &mut impl Write) -> Result<()> {
    let files = papers::submission(&args.scores, &args.options)?;
    // Named by its file, so that the answers for other languages stay.
    save(&args.out, &format!("submit {}", files[0].0), &files)?;
    files
        .iter()
        .try_for_each(|(name, _)| Ok(writeln!(out, "Wrote {}.", args.out.join(name).display())?))
}

fn save(folder: &Path, command: &str, files: &[(String, String)]) -> Result<()> {
    let output = Output::begin(folder, command, &[])?;
    files
        .iter()
        .try_for_each(|(name, text)| output.write_text(name, text))?;
    output.commit()
}
