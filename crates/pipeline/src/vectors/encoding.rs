//! Sends a sample's passages to the model, all at once or as they turn out to be needed.

use anyhow::Result;
use sensedrift_corpus::{Sample, Skips};
use sensedrift_encoder::{Passage, Pooling, Request};

use super::background::{self, Background, Job};
use super::store::Store;
use super::stored::{Purpose, SampleVectors, byte_range};
use crate::model::Model;
use crate::reading::comparable;
use crate::wording::counted;

/// A passage is always encoded for all its targets, so a use has one vector however it came by it.
pub(crate) struct Encoding<'a> {
    sample: &'a Sample,
    request: &'a Request,
    /// Those not yet done.
    jobs: Vec<Job>,
    /// By row: whether the use was asked of the model, and whether it still may be.
    is_asked: Vec<bool>,
    is_open: Vec<bool>,
    pub stored: SampleVectors,
}

impl<'a> Encoding<'a> {
    /// Plans for the uses that `purpose` needs, and a background if asked.
    pub fn plan(
        model: &Model,
        sample: &'a Sample,
        request: &'a Request,
        purpose: Purpose,
        with_background: bool,
    ) -> Result<Self> {
        let wanted = match purpose {
            Purpose::Comparison => comparable(sample),
            _ => vec![true; sample.words.len()],
        };
        let job = |passage| Job {
            passage,
            targets: Vec::new(),
            background: Vec::new(),
        };
        let mut jobs: Vec<Job> = (0..sample.passages.len()).map(job).collect();
        let (mut first_rows, mut is_open) = (vec![0], Vec::new());
        for (word, &wanted) in sample.words.iter().zip(&wanted) {
            for (row, word_use) in (is_open.len()..).zip(&word.uses).filter(|_| wanted) {
                jobs[word_use.passage as usize]
                    .targets
                    .push((word_use.span, row));
            }
            is_open.resize(is_open.len() + word.uses.len(), wanted);
            first_rows.push(is_open.len());
        }
        let uses: usize = jobs.iter().map(|job| job.targets.len()).sum();
        if with_background && uses > 0 {
            background::plan(sample, &mut jobs);
            if model.checkpoint.pooling() == Pooling::Marked {
                background::thin(sample, &mut jobs);
            }
        }
        jobs.retain(|job| !(job.targets.is_empty() && job.background.is_empty()));
        jobs.iter_mut().for_each(|job| job.targets.sort_unstable());
        model.session.monitor.say(&format!(
            "To encode: {} of {} in {}.",
            counted(uses as u64, "use"),
            counted(
                wanted.iter().filter(|&&wanted| wanted).count() as u64,
                "word"
            ),
            counted(jobs.len() as u64, "passage"),
        ));
        let width = request.layer_sets.len() * model.checkpoint.width();
        let store = Store::new(is_open.len(), width, model.spill_folder())?;
        Ok(Self {
            sample,
            request,
            jobs,
            is_asked: vec![false; is_open.len()],
            is_open,
            stored: SampleVectors {
                store,
                first_rows,
                dropped: Vec::new(),
            },
        })
    }

    /// Encodes the passages that are `needed`. The first call also gives the background.
    pub fn encode(
        &mut self,
        model: &mut Model,
        stage: &str,
        needed: impl Fn(usize) -> bool,
    ) -> Result<Background> {
        let is_due = |job: &mut Job| !job.background.is_empty() || needed(job.passage);
        let jobs: Vec<Job> = self.jobs.extract_if(.., is_due).collect();
        let passage = |index: usize| {
            let Job {
                passage,
                targets,
                background,
            } = &jobs[index];
            let text = &self.sample.passages[*passage].text;
            let background = background.iter().copied().map(byte_range).collect();
            match targets.len() {
                0 => Passage {
                    text,
                    targets: background,
                    bystanders: Vec::new(),
                },
                _ => Passage {
                    text,
                    targets: targets.iter().map(|&(span, _)| byte_range(span)).collect(),
                    bystanders: background,
                },
            }
        };
        let mut background = Vec::new();
        model.encode(
            stage,
            jobs.len(),
            passage,
            self.request,
            |index, encoded| {
                let (job, mut vectors) = (&jobs[index], encoded.vectors.iter());
                let targets = job.targets.iter().zip(&mut vectors);
                for (&(_, row), vector) in targets.filter(|((_, row), _)| self.is_open[*row]) {
                    self.is_asked[row] = true;
                    vector
                        .iter()
                        .try_for_each(|vector| self.stored.store.write(row, vector))?;
                }
                let found = job.background.iter().zip(vectors);
                background.extend(
                    found.filter_map(|(&span, vector)| Some((job.passage, span, vector.clone()?))),
                );
                Ok(())
            },
        )?;
        let width = self.request.layer_sets.len() * model.checkpoint.width();
        Ok(Background::new(self.sample, background, width))
    }

    /// The word gets no more vectors.
    pub fn close(&mut self, word: usize) {
        self.is_open[self.stored.rows_of(word)].fill(false);
    }

    /// For each of a word's uses, whether it was asked of the model.
    pub fn asked(&self, word: usize) -> &[bool] {
        &self.is_asked[self.stored.rows_of(word)]
    }

    /// Notes the uses that got no vector.
    pub fn finish(mut self, model: &Model) -> SampleVectors {
        let mut dropped = Skips::default();
        for (index, word) in self.sample.words.iter().enumerate() {
            let uses = self.stored.rows_of(index).zip(&word.uses);
            for (_, word_use) in
                uses.filter(|&(row, _)| self.is_asked[row] && !self.stored.store.has(row))
            {
                let reason = "uses whose target the model's tokeniser drops";
                dropped.add(reason, self.sample.identifier_of(word, word_use));
            }
        }
        self.stored.dropped = dropped.into_list();
        self.stored
            .dropped
            .iter()
            .for_each(|skipped| model.session.note(skipped));
        self.stored
    }
}
