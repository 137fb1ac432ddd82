//! The texts of the uses, each stored once however many words it has, and their sources.

use std::collections::HashMap;

use rayon::prelude::*;
use sensedrift_corpus::{Document, Use};
use sensedrift_pipeline::result::{citation, sentence};
use serde::Serialize;

use crate::contents::Material;
use crate::page::{self, short};
use crate::paths::Paths;

pub(crate) const IN_BLOCK: usize = 1024;

/// Numbered in the order that they are first needed, so that the top words open few blocks.
pub(crate) struct Passages<'a> {
    material: &'a Material<'a>,
    order: Vec<u32>,
    numbers: HashMap<u32, usize>,
}

#[derive(Default, Serialize)]
struct Block<'a> {
    documents: Vec<Cited<'a>>,
    /// A text, an index into `documents`, and its position there.
    passages: Vec<(&'a str, usize, u64)>,
}

#[derive(Serialize)]
struct Cited<'a> {
    name: &'a str,
    source: String,
    date: Option<&'a str>,
    year: Option<f64>,
    period: u32,
    group: Option<u32>,
    fields: Vec<(&'a str, &'a str)>,
}

/// A sentence that the overview shows without opening a block.
#[derive(Serialize)]
pub(crate) struct Quote<'a> {
    before: String,
    target: String,
    after: String,
    #[serde(flatten)]
    cited: Cited<'a>,
}

impl<'a> Cited<'a> {
    fn new(document: &'a Document, paths: &Paths) -> Self {
        let fields = document.fields.iter();
        Self {
            name: paths.hide(&document.name),
            source: citation(document, paths.hide(&document.name)),
            date: document.date.as_deref(),
            year: document.year().map(short),
            period: document.period,
            group: document.group,
            fields: fields
                .map(|(name, value)| (name, paths.hide(value)))
                .collect(),
        }
    }
}

impl<'a> Quote<'a> {
    pub fn new(material: &Material<'a>, word_use: &Use) -> Self {
        let sample = &material.comparison.sample;
        let [before, target, after] = sentence(sample, word_use);
        Self {
            before,
            target,
            after,
            cited: Cited::new(sample.document_of(word_use), &material.paths),
        }
    }
}

impl<'a> Passages<'a> {
    /// `needed` are indices into the sample's passages, and may repeat.
    pub fn of(material: &'a Material<'a>, needed: impl Iterator<Item = u32>) -> Self {
        let (mut order, mut numbers) = (Vec::new(), HashMap::new());
        for passage in needed {
            numbers.entry(passage).or_insert_with(|| {
                order.push(passage);
                order.len() - 1
            });
        }
        Self {
            material,
            order,
            numbers,
        }
    }

    pub fn number_of(&self, word_use: &Use) -> usize {
        self.numbers[&word_use.passage]
    }

    pub fn blocks(&self) -> impl ParallelIterator<Item = String> {
        let blocks = self.order.par_chunks(IN_BLOCK).enumerate();
        blocks.map(|(number, passages)| {
            page::block(
                &format!("passages-{number}"),
                &page::json(&self.block(passages)),
            )
        })
    }

    fn block(&self, passages: &[u32]) -> Block<'a> {
        let sample = &self.material.comparison.sample;
        let (mut block, mut numbers) = (Block::default(), HashMap::new());
        for passage in passages
            .iter()
            .map(|&index| &sample.passages[index as usize])
        {
            let document = *numbers.entry(passage.document).or_insert_with(|| {
                let document = &sample.documents[passage.document as usize];
                block
                    .documents
                    .push(Cited::new(document, &self.material.paths));
                block.documents.len() - 1
            });
            block
                .passages
                .push((&passage.text, document, passage.position));
        }
        block
    }
}
