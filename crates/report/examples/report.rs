//! Writes the report of a saved comparison, with its words repeated up to a given number.
//!
//! Usage: `report FOLDER PAGE [WORDS]`. bench/report.py uses it to measure a large report.

use std::time::Instant;

use anyhow::{Result, bail};
use sensedrift_pipeline::result::Comparison;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, page, words @ ..] = &arguments[..] else {
        bail!("usage: report FOLDER PAGE [WORDS]");
    };
    let mut comparison = Comparison::load(folder.as_ref())?;
    let known = comparison.words.len();
    for index in known..words.first().map_or(Ok(0), |words| words.parse())? {
        let mut word = comparison.sample.words[index % known].clone();
        word.name += &(index / known).to_string();
        comparison.sample.words.push(word);
        comparison
            .words
            .push(comparison.words[index % known].clone());
    }
    let started = Instant::now();
    let html = sensedrift_report::page(&comparison).unwrap_or_default();
    let (words, seconds) = (comparison.words.len(), started.elapsed().as_secs_f64());
    println!(
        "{words} words: {:.1} MB, made in {seconds:.2} s",
        html.len() as f64 / 1e6
    );
    Ok(std::fs::write(page, html)?)
}
