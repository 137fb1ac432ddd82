//! Reads inputs as `sensedrift` would, and prints what was found and how fast.

use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use sensedrift_corpus::{Input, ReadOptions, Sample, Watch, read};

#[derive(Parser)]
struct Arguments {
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    options: ReadOptions,
    /// Print no words or uses
    #[arg(long)]
    summary: bool,
}

fn main() {
    let arguments = Arguments::parse();
    let inputs: Vec<Input> = arguments.inputs.into_iter().map(Input::Path).collect();
    let start = Instant::now();
    let sample = read(&inputs, &arguments.options, &Watch::default()).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        std::process::exit(1)
    });
    let seconds = start.elapsed().as_secs_f64();
    let running = sample
        .periods
        .iter()
        .filter_map(|period| period.words)
        .sum::<u64>() as f64
        / 1e6;
    let uses: usize = sample.words.iter().map(|word| word.uses.len()).sum();
    eprintln!(
        "{running:.1}M words in {seconds:.2} s, {:.1}M a second; peak memory {}; {} targets, {uses} uses, {} passages",
        running / seconds,
        peak_memory().unwrap_or("unknown".into()),
        sample.words.len(),
        sample.passages.len(),
    );
    sample
        .skipped
        .iter()
        .for_each(|skipped| eprintln!("{skipped:?}"));
    if !arguments.summary {
        print_words(&sample);
    }
}

fn print_words(sample: &Sample) {
    sample
        .periods
        .iter()
        .for_each(|period| println!("{period:?}"));
    for word in &sample.words {
        let forms: Vec<&str> = word.forms.iter().map(|form| &*form.text).collect();
        println!(
            "{}\t{:?}\t{:.2?}\t{}",
            word.name,
            word.counts,
            word.name_shares,
            forms.join(" ")
        );
        for word_use in &word.uses {
            let (period, form) = (sample.period_of(word_use), sample.form_of(word_use));
            println!("  {period}\t{form}\t{}", sample.passage_of(word_use).text);
        }
    }
}

/// Known on Linux only.
fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(format!("{} MB", kilobytes.parse::<u64>().ok()? / 1000))
}
