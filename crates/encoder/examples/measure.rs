//! Measures `fast`: its speed on one thread, and with `--accuracy` its agreement with `exact`.
//!
//! `measure MODEL LAYERS SENTENCES [--accuracy] [--adapter DIR]`, with a sentence on each line of
//! the file. The middle word of each is its target.

use std::error::Error;
use std::time::Instant;
use std::{env, fs};

use sensedrift_encoder::{
    Adapter, ByteRange, Checkpoint, Encoder, Load, Passage, Precision, Request, Window,
};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().collect();
    let [_, model, layers, sentences, options @ ..] = &arguments[..] else {
        return Err("write: measure MODEL LAYERS SENTENCES [--accuracy] [--adapter DIR]".into());
    };
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build_global()?;
    let mut checkpoint = Checkpoint::open(model, None)?;
    if let Some(option) = options.windows(2).find(|pair| pair[0] == "--adapter") {
        checkpoint = checkpoint.with_adapter(Adapter::open(&option[1])?)?;
    }
    let text = fs::read_to_string(sentences)?;
    let passages: Vec<_> = text.lines().filter_map(middle_word).collect();
    let request = Request {
        layer_sets: vec![layers.parse()?],
        window: Window::Full,
    };

    let run = |precision| -> Result<Vec<Vec<f32>>, Box<dyn Error>> {
        let load = Load {
            precision,
            depth: Some(request.depth()),
            ..Load::default()
        };
        let start = Instant::now();
        let encoder = Encoder::load(&checkpoint, load)?;
        let loading = start.elapsed();
        let encoded = encoder.encode(&passages, &request)?;
        let encoding = start.elapsed() - loading;
        let pieces: usize = encoded.iter().map(|passage| passage.pieces).sum();
        println!(
            "{}: loading {loading:.2?}, {pieces} pieces in {encoding:.2?}",
            load.arithmetic()
        );
        Ok(encoded
            .into_iter()
            .flat_map(|passage| passage.vectors)
            .flatten()
            .collect())
    };
    let fast = run(Precision::Fast)?;
    if options.iter().any(|option| option == "--accuracy") {
        let cosine = standardised_cosine(&fast, &run(Precision::Exact)?);
        println!("mean standardised cosine {cosine:.5}");
    }
    Ok(())
}

fn middle_word(text: &str) -> Option<Passage<'_>> {
    let words: Vec<_> = text.split_whitespace().collect();
    let word = words.get(words.len() / 2)?;
    let start = word.as_ptr().addr() - text.as_ptr().addr();
    let targets = vec![ByteRange {
        start,
        end: start + word.len(),
    }];
    Some(Passage {
        text,
        targets,
        ..Passage::default()
    })
}

fn standardised_cosine(fast: &[Vec<f32>], exact: &[Vec<f32>]) -> f32 {
    let count = exact.len() as f32;
    let mut sums = vec![[0.0f32; 3]; exact.len()];
    for column in 0..exact.first().map_or(0, Vec::len) {
        let values = || exact.iter().map(|row| row[column]);
        let mean = values().sum::<f32>() / count;
        let variance = values().map(|value| (value - mean).powi(2)).sum::<f32>() / count;
        for ((fast, exact), sums) in fast.iter().zip(exact).zip(&mut sums) {
            let (a, b) = (fast[column] - mean, exact[column] - mean);
            for (sum, term) in sums.iter_mut().zip([a * b, a * a, b * b]) {
                *sum += term / variance;
            }
        }
    }
    sums.iter()
        .map(|[ab, aa, bb]| ab / (aa * bb).sqrt())
        .sum::<f32>()
        / count
}
