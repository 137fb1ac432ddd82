//! The uses that a comparison runs on, whatever they were read from.

use serde::{Deserialize, Serialize};

use crate::fields::Fields;

/// Words with their uses, and what was read to get them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub origin: Origin,
    /// Oldest first.
    pub periods: Vec<Period>,
    pub documents: Vec<Document>,
    pub passages: Vec<Passage>,
    pub words: Vec<Word>,
    /// Indices of passages drawn at random from a corpus, the same whatever the targets are.
    /// Empty for use tables, which have no text beyond their uses.
    pub background: Vec<u32>,
    pub skipped: Vec<Skipped>,
    /// What the reader settled by itself, a sentence each: which columns, which dictionary.
    #[serde(default)]
    pub choices: Vec<String>,
    /// The uses that a word needs in a period to be scored there.
    pub min_uses: usize,
    /// Those of `--by`, largest first. Documents with no value form the last, "(none)".
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<Group>,
    /// The words that discovery passed over, commonest first, and then the files and documents
    /// that were not read. At most [`limits::LEFT_OUT`](crate::limits::LEFT_OUT) of each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<LeftOut>,
}

/// The documents that share a value in the column of `--by`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    /// Running words per period; unknown for use tables.
    pub words: Vec<Option<u64>>,
}

/// A word or file that is not in the sample, and why.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeftOut {
    pub kind: LeftOutKind,
    pub name: String,
    /// "too rare", "a name", "outside every period".
    pub reason: String,
    /// A word's occurrences, and 0 for a file.
    pub count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LeftOutKind {
    Word,
    File,
}

/// How the words of a sample were chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    #[default]
    UseTables,
    WordList,
    Discovery,
}

/// A span of time, or any other group of documents.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Period {
    pub name: String,
    /// Documents read, sampled or not.
    pub documents: u64,
    /// Running words; unknown for use tables.
    pub words: Option<u64>,
    /// An ISO 639 code, given or detected.
    pub language: Option<String>,
}

/// A text whose uses are not independent of each other.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub name: String,
    pub date: Option<String>,
    /// Index into [`Sample::periods`].
    pub period: u32,
    /// Its title, its author and whatever else its source says of it.
    #[serde(default, skip_serializing_if = "Fields::is_empty")]
    pub fields: Fields,
    /// Index into [`Sample::groups`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<u32>,
    /// The number of its value under `--balance`. Having no value is one such.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stratum: Option<u32>,
}

/// A sentence or context, with its spelling already modernised.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    pub text: String,
    /// Index into [`Sample::documents`].
    pub document: u32,
    /// Grows with the passage's place in its document.
    pub position: u64,
    pub annotation: Option<Box<Annotation>>,
}

/// What an annotated input says of a passage.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Annotation {
    /// The passage as lemmas, if the input has them.
    pub lemmas: Option<String>,
    /// How many words are tagged as proper names, if the input has POS tags.
    pub names: Option<u32>,
}

/// A target and its uses in all periods.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Word {
    /// The name in results, in NFC (`plane_nn`).
    pub name: String,
    /// The form that stands for the word in running text (`plane`).
    pub lemma: String,
    pub uses: Vec<Use>,
    /// Occurrences per period, before sampling.
    pub counts: Vec<u64>,
    /// The forms matched, commonest first.
    pub forms: Vec<Form>,
    /// Per period, the share of occurrences that look like a proper name. Where that cannot be
    /// told, as in text without capitals, it is the nearest period's share.
    pub name_shares: Vec<f32>,
    /// Occurrences for each of [`Sample::groups`] and each period, before sampling.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub group_counts: Vec<Vec<u64>>,
}

/// One spelling of a word.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Form {
    pub text: String,
    /// Occurrences per period, before sampling.
    pub counts: Vec<u64>,
    /// Another word that is spelt like this too, where the text does not tell them apart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub homograph: Option<String>,
}

/// One occurrence of a word.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Use {
    /// Index into [`Sample::passages`].
    pub passage: u32,
    pub span: ByteSpan,
    pub details: Option<Box<UseDetails>>,
}

/// What a use table or an annotated corpus says of a use.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UseDetails {
    pub identifier: Option<String>,
    pub pos: Option<String>,
    /// The target's place in [`Annotation::lemmas`].
    pub lemma_span: Option<ByteSpan>,
    /// The sense that people gave it. Noise (cluster -1) has none.
    pub gold_cluster: Option<u32>,
    /// Tokens before and after the target in its sentence, if the table marks the sentence.
    pub tokens_around: Option<[u32; 2]>,
    /// The target as the table spells it, if modernising changed that.
    pub original_form: Option<String>,
    /// The target's own sentence, if the passage holds more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sentence: Option<ByteSpan>,
}

/// A range of UTF-8 bytes, on character boundaries.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct ByteSpan {
    pub start: u32,
    pub end: u32,
}

/// Input that was left out or repaired, counted by cause.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    /// Reads after the count: "documents with no date".
    pub reason: String,
    pub count: u64,
    /// The first few, with file and line.
    pub examples: Vec<String>,
}

impl Sample {
    pub fn passage_of(&self, word_use: &Use) -> &Passage {
        &self.passages[word_use.passage as usize]
    }

    pub fn document_of(&self, word_use: &Use) -> &Document {
        &self.documents[self.passage_of(word_use).document as usize]
    }

    pub fn period_of(&self, word_use: &Use) -> usize {
        self.period_of_passage(word_use.passage as usize)
    }

    pub fn period_of_passage(&self, passage: usize) -> usize {
        self.documents[self.passages[passage].document as usize].period as usize
    }

    /// The target as it is written in its passage.
    pub fn form_of(&self, word_use: &Use) -> &str {
        &self.passage_of(word_use).text[word_use.span.range()]
    }

    /// The identifier that the input gave a use, or else one made from its word and place.
    pub fn identifier_of(&self, word: &Word, word_use: &Use) -> String {
        let given = word_use.details.as_ref().and_then(|d| d.identifier.clone());
        given.unwrap_or_else(|| {
            format!(
                "{}-{}-{}-{}-{}",
                word.name,
                self.periods[self.period_of(word_use)].name,
                self.document_of(word_use).name,
                self.passage_of(word_use).position,
                word_use.span.start
            )
        })
    }

    /// Drops the passages and documents that nothing points to, keeping the order of the rest.
    pub fn drop_unused(&mut self) {
        let uses = self.words.iter_mut().flat_map(|word| &mut word.uses);
        let pointers = uses.map(|u| &mut u.passage).chain(&mut self.background);
        keep_referenced(&mut self.passages, pointers.collect());
        let pointers = self.passages.iter_mut().map(|p| &mut p.document);
        keep_referenced(&mut self.documents, pointers.collect());
    }
}

fn keep_referenced<T>(items: &mut Vec<T>, pointers: Vec<&mut u32>) {
    let mut used = vec![false; items.len()];
    for pointer in &pointers {
        used[**pointer as usize] = true;
    }
    let kept_before = used.iter().scan(0, |kept, &is_used| {
        *kept += u32::from(is_used);
        Some(*kept - u32::from(is_used))
    });
    let moved: Vec<u32> = kept_before.collect();
    for pointer in pointers {
        *pointer = moved[*pointer as usize];
    }
    let mut used = used.into_iter();
    items.retain(|_| used.next() == Some(true));
}

impl Form {
    /// Commonest first.
    pub(crate) fn sorted(forms: impl IntoIterator<Item = (String, Vec<u64>)>) -> Vec<Form> {
        let forms = forms.into_iter().map(|(text, counts)| Form {
            text,
            counts,
            homograph: None,
        });
        let mut forms: Vec<Form> = forms.collect();
        Self::sort(&mut forms);
        forms
    }

    pub(crate) fn sort(forms: &mut [Form]) {
        forms.sort_by_cached_key(|f| {
            (
                std::cmp::Reverse(f.counts.iter().sum::<u64>()),
                f.text.clone(),
            )
        });
    }
}

impl Sample {
    /// Whether all indices and spans hold, as they may not in a sample read from a damaged file.
    pub fn is_consistent(&self) -> bool {
        let periods = self.periods.len();
        let is_valid = |word_use: &Use| {
            self.passages
                .get(word_use.passage as usize)
                .is_some_and(|passage| {
                    let lemmas = passage
                        .annotation
                        .as_ref()
                        .and_then(|annotation| annotation.lemmas.as_ref());
                    let lemma_span = word_use
                        .details
                        .as_ref()
                        .and_then(|details| details.lemma_span);
                    let sentence = word_use
                        .details
                        .as_ref()
                        .and_then(|details| details.sentence);
                    passage.text.get(word_use.span.range()).is_some()
                        && sentence.is_none_or(|span| passage.text.get(span.range()).is_some())
                        && lemma_span.is_none_or(|span| {
                            lemmas.is_some_and(|lemmas| lemmas.get(span.range()).is_some())
                        })
                })
        };
        let is_whole = |word: &Word| {
            let mut lengths = word
                .forms
                .iter()
                .map(|form| form.counts.len())
                .chain(word.group_counts.iter().map(Vec::len))
                .chain([word.counts.len(), word.name_shares.len()]);
            lengths.all(|length| length == periods)
                && word.group_counts.len() == self.groups.len()
                && word.uses.iter().all(is_valid)
        };
        self.documents.iter().all(|document| {
            (document.period as usize) < periods
                && document
                    .group
                    .is_none_or(|group| (group as usize) < self.groups.len())
        }) && self.groups.iter().all(|group| group.words.len() == periods)
            && self
                .passages
                .iter()
                .all(|passage| (passage.document as usize) < self.documents.len())
            && self
                .background
                .iter()
                .all(|&passage| (passage as usize) < self.passages.len())
            && self.words.iter().all(is_whole)
    }
}
