//! The result of comparing uses.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use sensedrift::Settings;
use sensedrift::compare::WordResult;
use sensedrift_corpus::{Word, nfc};
use serde_json::{Value, json};

use crate::call::Call;

/// Whatever has structure goes to Python as JSON.
#[pyclass(frozen, module = "sensedrift._native")]
pub struct Comparison(pub Arc<sensedrift::Comparison>);

#[pymethods]
impl Comparison {
    fn scores(&self) -> (Vec<String>, Vec<Vec<String>>) {
        let table = self.0.scores();
        (table.header, table.rows)
    }

    fn run(&self) -> String {
        json!(self.0.run).to_string()
    }

    fn save(&self, py: Python, folder: PathBuf) -> PyResult<()> {
        let comparison = self.0.clone();
        Call::silent(Settings::default()).run(py, move |session| {
            session.install(|| comparison.save(&folder))
        })
    }

    fn report_html(&self, py: Python) -> PyResult<String> {
        let comparison = self.0.clone();
        let report = move || Ok(comparison.report_html());
        Call::silent(Settings::default()).run(py, |session| session.install(report))
    }

    fn senses(&self, word: &str) -> PyResult<String> {
        let senses = (1..).zip(&self.find(word)?.1.senses);
        let describe = |(number, sense): (u32, &sensedrift::compare::Sense)| {
            let periods = self.0.run.periods.iter().map(|period| period.name.clone());
            json!({
                "number": number,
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
    fn find(&self, name: &str) -> PyResult<(&Word, &WordResult)> {
        let (name, mut words) = (nfc(name), self.0.sample.words.iter().zip(&self.0.words));
        let found = words.find(|(word, _)| word.name == name);
        found.ok_or_else(|| PyKeyError::new_err(name))
    }
}
