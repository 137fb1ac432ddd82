//! `train-head`: from sense-tagged text to a head for the chosen model.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result};
use sensedrift_analysis::Vectors;
use sensedrift_analysis::labels::number_labels;
use sensedrift_analysis::space::{self, LabelledUse, Standardiser};
use sensedrift_corpus::sense_tagged::{self, SenseTag, TaggedText};
use sensedrift_encoder::{LayerSet, Passage, Request};

use crate::head::{Head, HeadInfo};
use crate::model::Model;
use crate::session::Session;
use crate::vectors::byte_range;
use crate::wording::counted;

/// Trains on all `sources`. Without `steps`, each use is seen about ten times.
pub fn train_head(session: &Session, sources: &[PathBuf], steps: Option<usize>) -> Result<Head> {
    session.install(|| {
        let settings = &session.settings;
        let read = |path: &PathBuf| {
            session.watching(|watch| sense_tagged::read(path, &settings.read, watch))
        };
        let tagged = sources.iter().map(read).collect::<Result<Vec<_>>>()?;
        let mut model = Model::open(session)?;
        // The top layer leans towards the word that was masked in pre-training.
        let below_top = LayerSet::top(2, (model.checkpoint.depth() - 1).max(1));
        let layers = settings.layers.clone().unwrap_or(below_top);
        let request = settings.request(vec![layers.clone()]);

        let (mut vectors, mut uses) = (Vectors::zeros(0, model.checkpoint.width()), Vec::new());
        for (path, source) in sources.iter().zip(&tagged) {
            let (mut found, tags) = encode(&mut model, &source.texts, &request)?;
            let total: usize = source.texts.iter().map(|text| text.tags.len()).sum();
            session.monitor.say(&format!(
                "{}: {}; {} left out, with no single word and sense.",
                path.display(),
                counted(tags.len() as u64, "tagged use"),
                source.untagged + (total - tags.len()) as u64,
            ));
            // Each source is standardised on itself, as the user's texts will be.
            Standardiser::fit(&found).apply(&mut found);
            found.rows().for_each(|row| vectors.push(row));
            uses.extend(tags);
        }

        let steps = steps.unwrap_or((uses.len() / 64).clamp(200, 10_000));
        let weights = space::train_head(
            &vectors,
            &numbered(&uses),
            steps,
            settings.read.seed,
            |step| {
                session
                    .monitor
                    .progress("Training", step as u64, steps as u64);
                session
                    .check_cancelled()
                    .map_or(ControlFlow::Break(()), ControlFlow::Continue)
            },
        );
        session.check_cancelled()?;
        let info = HeadInfo {
            model: settings.model_name().into(),
            model_signature: model.checkpoint.signature()?,
            adapter: model.adapter_id(),
            layers,
            training_uses: uses.len(),
            notices: tagged
                .iter()
                .filter_map(|source| source.notice.clone())
                .collect(),
        };
        Ok(Head {
            info,
            weights: weights.context("no word has two senses, so there is nothing to learn")?,
        })
    })
}

type TaggedUse<'a> = (&'a TaggedText, &'a SenseTag);

/// The vectors of the tagged words that the tokeniser kept, in order, and those words.
fn encode<'a>(
    model: &mut Model,
    texts: &'a [TaggedText],
    request: &Request,
) -> Result<(Vectors, Vec<TaggedUse<'a>>)> {
    let passage = |index: usize| {
        let targets = texts[index]
            .tags
            .iter()
            .map(|tag| byte_range(tag.span))
            .collect();
        Passage {
            text: &texts[index].text,
            targets,
            bystanders: Vec::new(),
        }
    };
    let (mut vectors, mut uses) = (Vectors::zeros(0, model.checkpoint.width()), Vec::new());
    for (text, encoded) in
        texts
            .iter()
            .zip(model.encode_all("Encoding", texts.len(), passage, request)?)
    {
        for (tag, vector) in text
            .tags
            .iter()
            .zip(encoded)
            .filter_map(|(tag, vector)| Some((tag, vector?)))
        {
            vectors.push(&vector);
            uses.push((text, tag));
        }
    }
    Ok((vectors, uses))
}

fn numbered(uses: &[TaggedUse]) -> Vec<LabelledUse> {
    let lemmas = number_labels(uses.iter().map(|(_, tag)| &tag.lemma));
    let senses = number_labels(uses.iter().map(|(_, tag)| (&tag.lemma, &tag.sense)));
    let documents = number_labels(uses.iter().map(|(text, _)| &text.document));
    let label = |at: usize| LabelledUse {
        lemma: lemmas[at],
        sense: senses[at],
        class: uses[at].1.class,
        document: documents[at],
    };
    (0..uses.len()).map(label).collect()
}
