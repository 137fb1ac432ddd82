//! The vectors of a sample's uses, as the model gave them.

use anyhow::Result;
use sensedrift_analysis::Vectors;
use sensedrift_corpus::{ByteSpan, Sample, Skipped, Skips};
use sensedrift_encoder::{ByteRange, Passage, Pooling, Request};

use super::background::{self, Background, Job};
use super::store::Store;
use crate::model::Model;
use crate::reading::comparable;
use crate::wording::counted;

/// What an encoding is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Vectors for every use.
    Vectors,
    /// As `Vectors`, and with the background that senses need in any space.
    Senses,
    /// As `Senses`, without the words that are too rare to be compared.
    Comparison,
}

pub(crate) fn byte_range(span: ByteSpan) -> ByteRange {
    ByteRange {
        start: span.start as usize,
        end: span.end as usize,
    }
}

/// The model's vectors for a sample. A row holds those of all layer sets, end to end.
pub struct SampleVectors {
    store: Store,
    /// Each word's first row, and then the number of rows.
    first_rows: Vec<usize>,
    /// The uses that were sent to the model and got no vector.
    pub dropped: Vec<Skipped>,
}

impl SampleVectors {
    /// Encodes the uses that `purpose` needs, and a background if asked.
    pub(crate) fn encode(
        model: &mut Model,
        sample: &Sample,
        request: &Request,
        purpose: Purpose,
        with_background: bool,
    ) -> Result<(Self, Background)> {
        let wanted = match purpose {
            Purpose::Comparison => comparable(sample),
            _ => vec![true; sample.words.len()],
        };
        let mut jobs: Vec<Job> = (0..sample.passages.len())
            .map(|passage| Job {
                passage,
                targets: Vec::new(),
                background: Vec::new(),
            })
            .collect();
        let mut first_rows = vec![0];
        for (word, &wanted) in sample.words.iter().zip(&wanted) {
            let first = first_rows[first_rows.len() - 1];
            for (row, word_use) in (first..).zip(&word.uses).filter(|_| wanted) {
                jobs[word_use.passage as usize]
                    .targets
                    .push((word_use.span, row));
            }
            first_rows.push(first + word.uses.len());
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
        let mut store = Store::new(first_rows[sample.words.len()], width, model.spill_folder())?;
        let mut background = Vec::new();
        let passage = |index: usize| {
            let Job {
                passage,
                targets,
                background,
            } = &jobs[index];
            let text = &sample.passages[*passage].text;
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
        model.encode(
            "Encoding",
            jobs.len(),
            passage,
            request,
            |index, encoded| {
                let (job, mut vectors) = (&jobs[index], encoded.vectors.iter());
                for (&(_, row), vector) in job.targets.iter().zip(&mut vectors) {
                    vector
                        .as_ref()
                        .map(|vector| store.write(row, vector))
                        .transpose()?;
                }
                let found = job.background.iter().zip(vectors);
                background.extend(
                    found.filter_map(|(&span, vector)| Some((job.passage, span, vector.clone()?))),
                );
                Ok(())
            },
        )?;
        let mut dropped = Skips::default();
        for ((word, &first), _) in sample
            .words
            .iter()
            .zip(&first_rows)
            .zip(wanted)
            .filter(|(_, wanted)| *wanted)
        {
            for (_, word_use) in (first..)
                .zip(&word.uses)
                .filter(|&(row, _)| !store.has(row))
            {
                let reason = "uses whose target the model's tokeniser drops";
                dropped.add(reason, sample.identifier_of(word, word_use));
            }
        }
        let dropped = dropped.into_list();
        dropped
            .iter()
            .for_each(|skipped| model.session.note(skipped));
        let stored = Self {
            store,
            first_rows,
            dropped,
        };
        Ok((stored, Background::new(sample, background, width)))
    }

    /// The indices of those of a word's uses that have a vector.
    pub fn uses_of(&self, word: usize) -> Vec<usize> {
        let rows = self.first_rows[word]..self.first_rows[word + 1];
        (0..)
            .zip(rows)
            .filter(|&(_, row)| self.store.has(row))
            .map(|(index, _)| index)
            .collect()
    }

    /// A row for each of [`uses_of`](Self::uses_of).
    pub(crate) fn of_word(&self, word: usize) -> Result<Vectors> {
        let all = self
            .store
            .read(self.first_rows[word]..self.first_rows[word + 1])?;
        let uses = self.uses_of(word);
        Ok(if uses.len() == all.len() {
            all
        } else {
            all.select(uses)
        })
    }
}
