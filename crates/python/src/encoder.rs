//! A loaded model, for vectors of the caller's own spans.

use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use sensedrift_corpus::CharSpan;
use sensedrift_encoder::{ByteRange, Passage, Request};
use sensedrift_pipeline::model::Model;
use sensedrift_pipeline::session::Session;
use sensedrift_pipeline::settings::Settings;

use crate::call::Call;
use crate::options::{self, Keyword};

#[pyclass(frozen, module = "sensedrift._native")]
pub struct Encoder {
    loaded: Arc<Loaded>,
    settings: Settings,
}

struct Loaded {
    encoder: sensedrift_encoder::Encoder,
    request: Request,
    width: usize,
}

type Spans = Vec<(i64, i64)>;

#[pymethods]
impl Encoder {
    #[new]
    fn new(py: Python, keywords: Vec<Keyword>, progress: bool) -> PyResult<Self> {
        let settings = Settings {
            no_cache: true,
            ..options::parse(keywords)?
        };
        let call = Call::new(py, settings.clone(), progress)?;
        let loaded = call.run(py, |session| session.install(|| Loaded::new(session)))?;
        Ok(Self {
            loaded: Arc::new(loaded),
            settings,
        })
    }

    #[getter]
    fn width(&self) -> usize {
        self.loaded.width
    }

    /// A row of 32-bit floats for each span, in order.
    fn embed<'py>(
        &self,
        py: Python<'py>,
        texts: Vec<(String, Spans)>,
        progress: bool,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let (call, loaded) = (
            Call::new(py, self.settings.clone(), progress)?,
            self.loaded.clone(),
        );
        let values = call.run(py, move |session| {
            session.install(|| loaded.embed(session, &texts))
        })?;
        Ok(PyByteArray::new(py, bytemuck::cast_slice(&values)))
    }
}

impl Loaded {
    fn new(session: &Session) -> Result<Self> {
        let (settings, checkpoint) = (&session.settings, Model::open(session)?.checkpoint);
        let request = settings.request(vec![
            settings.layers.clone().unwrap_or(checkpoint.usual_layers()),
        ]);
        let load = settings.load(&request);
        Ok(Self {
            encoder: sensedrift_encoder::Encoder::load(&checkpoint, load)?,
            width: checkpoint.width(),
            request,
        })
    }

    fn embed(&self, session: &Session, texts: &[(String, Spans)]) -> Result<Vec<f32>> {
        let (mut passages, mut first_rows, mut rows) = (Vec::new(), Vec::new(), 0);
        for (index, (text, spans)) in texts.iter().enumerate() {
            let targets = spans.iter().map(|&span| {
                byte_range(text, span).with_context(|| {
                    let length = text.chars().count();
                    format!("text {index} has {length} characters, and {span:?} is no span of it")
                })
            });
            passages.push(Passage {
                text,
                targets: targets.collect::<Result<_>>()?,
                bystanders: Vec::new(),
            });
            first_rows.push(rows);
            rows += spans.len();
        }

        let mut values = vec![0.0; rows * self.width];
        let (mut done, mut dropped) = (0, Vec::new());
        let passage = |index: usize| passages[index].clone();
        self.encoder
            .stream(texts.len(), passage, &self.request, |index, encoded| {
                let rows = values[first_rows[index] * self.width..].chunks_exact_mut(self.width);
                for ((row, vector), &span) in rows.zip(encoded.vectors).zip(&texts[index].1) {
                    match vector {
                        Some(vector) => row.copy_from_slice(&vector),
                        None => dropped.push((index, span)),
                    }
                }
                done += 1;
                session
                    .monitor
                    .progress("Encoding", done, texts.len() as u64);
                match session.check_cancelled() {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(_) => ControlFlow::Break(()),
                }
            })?;
        session.check_cancelled()?;
        let (index, span) = dropped.iter().min().copied().unwrap_or_default();
        ensure!(
            dropped.is_empty(),
            "span {span:?} of text {index} holds nothing that the model's tokeniser keeps"
        );
        Ok(values)
    }
}

fn byte_range(text: &str, (start, end): (i64, i64)) -> Option<ByteRange> {
    let span = CharSpan {
        start: start.try_into().ok()?,
        end: end.try_into().ok()?,
    };
    let bytes = span.to_bytes(text)?.range();
    (!bytes.is_empty()).then_some(ByteRange {
        start: bytes.start,
        end: bytes.end,
    })
}
