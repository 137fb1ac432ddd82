//! Text whose words are tagged with senses, from which a head is trained.

mod semcor;
mod tagged;
mod wordnet;

use std::path::Path;

use crate::error::{Error, Result};
use crate::input::Input;
use crate::options::ReadOptions;
use crate::sample::Sample;
use crate::watch::Watch;

pub(crate) use tagged::read_text;
pub use tagged::{SenseTag, Tagged, TaggedText};
pub(crate) use wordnet::synset_examples;

/// Reads SemCor, WordNet's database folder, or use tables with a `cluster` or `sense` column.
pub fn read(path: &Path, options: &ReadOptions, watch: &Watch) -> Result<Tagged> {
    let semcor_files = semcor::files(path);
    let tagged = if !semcor_files.is_empty() {
        semcor::read(path, &semcor_files)?
    } else if path.join("data.noun").is_file() {
        wordnet::read(path)?
    } else {
        from_sample(&crate::read::read(
            &[Input::Path(path.into())],
            options,
            watch,
        )?)
    };
    if tagged.texts.is_empty() {
        let expected = "it has no senses: give SemCor, WordNet's dict folder, or use tables with a sense column";
        return Err(Error::in_file(path.display(), expected));
    }
    Ok(tagged)
}

fn from_sample(sample: &Sample) -> Tagged {
    let mut tagged = Tagged {
        texts: Vec::new(),
        notice: None,
        untagged: 0,
    };
    for (word, word_use) in sample
        .words
        .iter()
        .flat_map(|word| word.uses.iter().map(move |u| (word, u)))
    {
        let Some(sense) = word_use
            .details
            .as_ref()
            .and_then(|details| details.gold_cluster)
        else {
            tagged.untagged += 1;
            continue;
        };
        let passage = sample.passage_of(word_use);
        let tag = SenseTag {
            span: word_use.span,
            lemma: word.name.clone(),
            sense: sense.to_string(),
            class: None,
        };
        tagged.texts.push(TaggedText {
            text: passage.text.clone(),
            document: passage.document.to_string(),
            tags: vec![tag],
        });
    }
    tagged
}
