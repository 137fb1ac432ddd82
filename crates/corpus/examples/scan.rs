//! Reads inputs as `sensedrift` would, and prints what was found and how fast.

use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use sensedrift_corpus::{Input, ReadOptions, Watch, read};

#[derive(Parser)]
struct Arguments {
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    options: ReadOptions,
    /// Also print every use
    #[arg(long)]
    uses: bool,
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
    let running: u64 = sample
        .periods
        .iter()
        .filter_map(|period| period.words)
        .sum();
    let uses: usize = sample.words.iter().map(|word| word.uses.len()).sum();
    let bytes: usize = sample
        .passages
        .iter()
        .map(|passage| passage.text.len())
        .sum();
    eprintln!(
        "seconds={seconds:.3} running_words={running} words={} uses={uses} passages={} passage_bytes={bytes}",
        sample.words.len(),
        sample.passages.len(),
    );
    sample
        .periods
        .iter()
        .for_each(|period| println!("{period:?}"));
    sample
        .skipped
        .iter()
        .for_each(|skipped| eprintln!("{skipped:?}"));
    for word in &sample.words {
        let forms: Vec<&str> = word.forms.iter().map(|form| &*form.text).collect();
        println!(
            "{}\t{:?}\t{:.2?}\t{}",
            word.name,
            word.counts,
            word.name_shares,
            forms.join(" ")
        );
        for word_use in word.uses.iter().filter(|_| arguments.uses) {
            let (period, form) = (sample.period_of(word_use), sample.form_of(word_use));
            println!("  {period}\t{form}\t{}", sample.passage_of(word_use).text);
        }
    }
}
