//! What `compare` found.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use sensedrift_analysis::findings::{Sense, WordResult};
use sensedrift_corpus::{Word, nfc};
use sensedrift_pipeline::result;
use sensedrift_pipeline::settings::Settings;
use serde_json::{Value, json};

use crate::call::Call;

/// Whatever has structure goes to Python as JSON.
#[pyclass(frozen, module = "sensedrift._native")]
pub struct Comparison(pub Arc<result::Comparison>);

#[pymethods]
impl Comparison {
    fn table(&self, name: &str) -> Option<String> {
        Some(json!(self.0.table(name)?).to_string())
    }

    fn table_names(&self) -> Vec<&'static str> {
        self.0.table_names()
    }

    fn words(&self) -> Vec<&str> {
        self.0.word_ranking().iter().map(|row| row.name).collect()
    }

    fn neighbours(&self, word: &str) -> PyResult<Vec<Vec<(String, f32)>>> {
        Ok(self.find(word)?.1.neighbours.clone())
    }

    fn run(&self) -> String {
        json!(self.0.run).to_string()
    }

    fn save(&self, py: Python, folder: PathBuf) -> PyResult<()> {
        let comparison = self.0.clone();
        Call::silent(Settings::default()).run(py, move |session| {
            session.install(|| {
                comparison.save(
                    result::Comparison::output(&folder)?,
                    sensedrift_report::page(&comparison),
                )
            })
        })
    }

    fn report_html(&self, py: Python) -> PyResult<Option<String>> {
        let comparison = self.0.clone();
        let report = move || Ok(sensedrift_report::page(&comparison));
        Call::silent(Settings::default()).run(py, |session| session.install(report))
    }

    fn senses(&self, word: &str) -> PyResult<String> {
        let word = self.index_of(word)?;
        let senses = self.0.words[word].senses.iter().enumerate();
        let describe = |(number, sense): (usize, &Sense)| {
            let periods = self.0.run.periods.iter().map(|period| period.name.clone());
            json!({
                "number": number + 1,
                "name": sense.name,
                "label": self.0.sense_label(word, number),
                "synonyms": sense.synonyms,
                "first": sense.first,
                "counts": periods.zip(sense.counts.iter().copied()).collect::<Value>(),
                "context_words": sense.context_words,
                "typical": sense.typical,
            })
        };
        Ok(senses.map(describe).collect::<Value>().to_string())
    }

    fn uses(&self, word: &str) -> PyResult<String> {
        let (sample, (word, result)) = (&self.0.sample, self.find(word)?);
        let uses = word.uses.iter().enumerate().map(|(index, word_use)| {
            let found = result.uses.get(index).copied().flatten();
            let (text, document) = (
                &sample.passage_of(word_use).text,
                sample.document_of(word_use),
            );
            let span = word_use.span.to_chars(text);
            json!({
                "identifier": sample.identifier_of(word, word_use),
                "period": sample.periods[document.period as usize].name,
                "document": document.name,
                "date": document.date,
                "year": self.0.year_of(word_use),
                "confidence": found.and_then(|found| found.confidence),
                "fields": document.fields.iter().collect::<Value>(),
                "context": text,
                "start": span.start,
                "end": span.end,
                "sense": found.map(|found| found.sense + 1),
                "typicality": found.map(|found| found.typicality),
                "novelty": found.map(|found| found.novelty),
            })
        });
        Ok(uses.collect::<Value>().to_string())
    }
}

impl Comparison {
    fn index_of(&self, name: &str) -> PyResult<usize> {
        let name = nfc(name);
        let found = self
            .0
            .sample
            .words
            .iter()
            .position(|word| word.name == name);
        found.ok_or_else(|| PyKeyError::new_err(name))
    }

    fn find(&self, name: &str) -> PyResult<(&Word, &WordResult)> {
        let index = self.index_of(name)?;
        Ok((&self.0.sample.words[index], &self.0.words[index]))
    }
}
