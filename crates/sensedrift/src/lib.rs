//! The command line. Each command parses its flags, calls the library and prints.

mod arguments;
mod cache;
mod compare;
mod experiments;
mod gold_data;
mod ranking;
mod show;
mod terminal;
mod train_head;
mod uses;

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::Result;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};

use sensedrift_pipeline::compare::{compare, senses};

use arguments::{RunArgs, idle_settings, refuse_idle};
pub use terminal::Terminal;

/// Finds the words that changed meaning between periods, and shows how
#[derive(Parser)]
#[command(
    name = "sensedrift",
    bin_name = "sensedrift",
    version,
    max_term_width = 100
)]
enum Command {
    /// Rank words by how much their meaning changed
    Compare(RunArgs),
    /// Find the senses of words in one corpus, and those that your dictionary lacks
    Senses(RunArgs),
    /// Print the senses and examples of one word from a result
    Show(show::Args),
    /// Write the sampled uses, in the form that DURel takes
    Extract(RunArgs),
    /// Write a vector for each use
    Embed(RunArgs),
    /// Score results against gold data
    Evaluate(gold_data::EvaluateArgs),
    /// Derive senses and change scores from people's judgments
    Gold(gold_data::GoldArgs),
    /// Write results as a SemEval or DIACR-Ita submission
    Submit(gold_data::SubmitArgs),
    /// Test whether clusters follow spelling, position, names or corpus
    Bias(experiments::BiasArgs),
    /// Try layers, preprocessing and measures against gold data
    Sweep(experiments::SweepArgs),
    /// Run the DIACR-Ita paper's submissions and the systems beside them
    DiacrIta(experiments::DiacrItaArgs),
    /// Train a head for the sense space from sense-tagged text
    TrainHead(train_head::Args),
    /// Show or clear the cached vectors
    Cache(cache::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs the program on `arguments`, the first of which is its name, and returns its exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let given = match parser().try_get_matches_from(arguments) {
        Ok(given) => given,
        Err(usage) => {
            let _ = usage.print();
            return usage.exit_code() as u8;
        }
    };
    let is_broken_pipe = |error: &anyhow::Error| {
        error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe)
    };
    match dispatch(&given, &mut io::stdout()) {
        Err(error) if !is_broken_pipe(&error) => {
            let _ = writeln!(
                io::stderr(),
                "error: {}",
                terminal::printable(&format!("{error:#}"))
            );
            1
        }
        _ => 0,
    }
}

fn parser() -> clap::Command {
    Command::command().mut_subcommands(|command| {
        let idle = idle_settings(command.get_name());
        command.mut_args(|arg| match idle.contains(&arg.get_id().as_str()) {
            true => arg.hide(true),
            false => arg,
        })
    })
}

fn dispatch(given: &ArgMatches, out: &mut impl Write) -> Result<()> {
    let (name, options) = given.subcommand().expect("a command is required");
    refuse_idle(name, options)?;
    match Command::from_arg_matches(given)? {
        Command::Compare(args) => args
            .settings
            .check(options)
            .and_then(|()| compare::run(compare, &args, out)),
        Command::Senses(args) => compare::run(senses, &args, out),
        Command::Show(args) => show::run(&args, out),
        Command::Extract(args) => uses::extract(&args, out),
        Command::Embed(args) => uses::embed(&args, out),
        Command::Evaluate(args) => gold_data::evaluate(&args, out),
        Command::Gold(args) => gold_data::gold(&args, out),
        Command::Submit(args) => gold_data::submit(&args, out),
        Command::Bias(args) => experiments::bias(&args, out),
        Command::Sweep(args) => experiments::sweep(&args, out),
        Command::DiacrIta(args) => experiments::diacr_ita(&args, out),
        Command::TrainHead(args) => train_head::run(&args, out),
        Command::Cache(args) => cache::run(&args, out),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut parser(), "sensedrift", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}
