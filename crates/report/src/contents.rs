//! Lays a comparison out in blocks that fit the page.

use rayon::prelude::*;
use sensedrift_pipeline::result::{Comparison, Ranked};
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use crate::budget::{self, Coverage, Level};
use crate::detail::Detail;
use crate::overview::{self, Overview};
use crate::page;
use crate::passages::{self, Passages};
use crate::paths::Paths;
use crate::uses::{self, Uses};

const WORDS_IN_BLOCK: usize = 8;
/// With more words than this even small blocks are packed, as they add up.
const PLAIN_WORDS: usize = 100;
/// The bytes of JSON that a byte of a block holds. It errs high, as the plan only ever shrinks.
const PACKING: f64 = 6.0;

/// Where the script finds things.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Layout {
    /// Tells this report's drafts from another's in the browser's storage.
    id: String,
    coverage: Coverage,
    words_in_block: usize,
    passages_in_block: usize,
}

/// What every part of a page is made from.
pub(crate) struct Material<'a> {
    pub comparison: &'a Comparison,
    /// Each word over the whole span, best first.
    pub order: Vec<Ranked<'a>>,
    pub period_labels: Vec<String>,
    pub paths: Paths,
}

/// A page whose data stays within `limit`, unless the words' scores alone exceed it.
pub(crate) fn html(comparison: &Comparison, limit: usize) -> String {
    let material = Material {
        comparison,
        order: comparison.word_ranking(),
        period_labels: comparison.period_labels(),
        paths: Paths::of(&comparison.run.settings, &comparison.run.inputs),
    };
    let overview = page::plain("overview", &page::json(&Overview::new(&material)));
    let mut blocks = vec![
        page::block("pairs", &page::json(&overview::pairs(&material))),
        page::block("left-out", &page::json(&overview::left_out(&material))),
    ];
    let weight = |blocks: &[String]| blocks.iter().map(String::len).sum::<usize>();
    let room = limit.saturating_sub(overview.len() + weight(&blocks));
    let summaries: Vec<Summary> = (material.order.par_iter())
        .map(|row| Summary::new(&material, row.word))
        .collect();
    // How well the texts compress is known only afterwards.
    let mut unpacked = PACKING * room as f64;
    let coverage = loop {
        let (coverage, cost) = plan(&material, &summaries, unpacked as usize);
        let words = word_blocks(&material, &summaries, coverage);
        if weight(&words) <= room {
            blocks.extend(words);
            break coverage;
        }
        unpacked = 0.97 * cost as f64 * room as f64 / weight(&words) as f64;
    };
    let mut id = Xxh3::new();
    blocks.iter().for_each(|block| id.update(block.as_bytes()));
    let layout = Layout {
        id: format!("{:016x}", id.digest()),
        coverage,
        words_in_block: WORDS_IN_BLOCK,
        passages_in_block: passages::IN_BLOCK,
    };
    let layout = page::plain("layout", &page::json(&layout));
    page::assemble(&[overview, layout], &blocks)
}

/// A word's page without its sentences.
struct Summary {
    word: usize,
    json: String,
    /// The uses that it quotes.
    examples: Vec<usize>,
}

impl Summary {
    fn new(material: &Material, word: usize) -> Self {
        let detail = Detail::new(material, word);
        Self {
            word,
            json: page::json(&detail),
            examples: detail.examples(),
        }
    }

    fn uses_at(&self, level: Level, comparison: &Comparison) -> Vec<usize> {
        uses::kept(&comparison.sample.words[self.word], &self.examples, level)
    }
}

/// How much of each word fits into `room` bytes of JSON, and about how many that takes.
fn plan(material: &Material, summaries: &[Summary], room: usize) -> (Coverage, usize) {
    let (comparison, sample) = (material.comparison, &material.comparison.sample);
    let mut is_paid = vec![false; sample.passages.len()];
    budget::fill(summaries.len(), room, |rank, level| {
        let summary = &summaries[rank];
        if level == Level::Summary {
            return summary.json.len();
        }
        let uses = &sample.words[summary.word].uses;
        let cost = |index: usize| {
            let word_use = &uses[index];
            match std::mem::replace(&mut is_paid[word_use.passage as usize], true) {
                true => uses::BYTES,
                false => uses::BYTES + sample.passage_of(word_use).text.len(),
            }
        };
        summary
            .uses_at(level, comparison)
            .into_iter()
            .map(cost)
            .sum()
    })
}

fn word_blocks(material: &Material, summaries: &[Summary], coverage: Coverage) -> Vec<String> {
    let (comparison, sample) = (material.comparison, &material.comparison.sample);
    let kept: Vec<(&Summary, Vec<usize>)> = (summaries.iter().enumerate())
        .map_while(|(rank, word)| Some((word, word.uses_at(coverage.level_of(rank)?, comparison))))
        .collect();
    let passages = Passages::of(
        material,
        kept.iter().flat_map(|(summary, uses)| {
            (uses.iter()).map(|&index| sample.words[summary.word].uses[index].passage)
        }),
    );
    let entry = |(summary, kept): &(&Summary, Vec<usize>)| {
        let uses = Uses::new(material, summary.word, kept, &passages);
        format!("[{},{}]", summary.json, page::json(&uses))
    };
    let block = match kept.len() {
        ..=PLAIN_WORDS => page::block,
        _ => page::packed,
    };
    let words = kept.par_chunks(WORDS_IN_BLOCK).enumerate();
    let words = words.map(|(number, words)| {
        let entries: Vec<String> = words.iter().map(entry).collect();
        block(
            &format!("words-{number}"),
            &format!("[{}]", entries.join(",")),
        )
    });
    words.chain(passages.blocks()).collect()
}
