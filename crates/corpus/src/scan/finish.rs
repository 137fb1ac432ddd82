//! From the sentences that were kept to the sample.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::counts::Counts;
use super::partial::{BACKGROUND, Kept, PartialSample, suits_background};
use super::plan::{Scan, Shard};
use super::reservoir::{Ticket, choose};
use crate::corpus::{Census, Corpus};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::periods::group_key;
use crate::sample::{
    Annotation, ByteSpan, Document, Origin, Passage, Period, Sample, Use, UseDetails,
};
use crate::targets::homographs::Homographs;
use crate::targets::matcher::{Matcher, Memo};
use crate::text::language::detect_language;
use crate::text::tags::WordClass;
use crate::watch::Watch;

/// The fewest background sentences in a period that has them.
const LEAST_BACKGROUND: usize = 150;

impl Scan {
    pub(crate) fn run(mut self, inputs: &[Input], watch: &Watch) -> Result<Sample> {
        self.choose_words_here(inputs, watch)?;
        self.finish(self.sample(Shard::WHOLE, inputs, watch)?)
    }

    /// The sample, given the merged parts of all shards.
    pub fn finish(&self, mut partial: PartialSample) -> Result<Sample> {
        let (mut targets, corpus) = (self.targets()?.to_vec(), &self.corpus);
        partial.census.skips.merge(self.skips.clone());
        let mut sample = Sample {
            origin: if self.is_discovery() {
                Origin::Discovery
            } else {
                Origin::WordList
            },
            min_uses: self.min_uses(),
            periods: self.periods(&partial.census)?,
            choices: self.choices.clone(),
            ..Sample::default()
        };
        let mut counts = vec![Counts::new(sample.periods.len()); targets.len()];
        let mut sentences = Vec::new();
        for (index, period) in sample.periods.iter_mut().enumerate() {
            let part = partial
                .periods
                .remove(&group_key(&period.name))
                .unwrap_or_default();
            period.words = Some(part.words);
            part.forms
                .into_iter()
                .for_each(|tally| counts[tally.target].add(index, tally));
            sentences.push(part.sentences);
        }
        let lexicon = self.lexicon(&Watch::default())?;
        let homographs = Homographs::new(&lexicon, &corpus.options, &corpus.spelling)?;
        for (target, mut counts) in targets.iter_mut().zip(counts) {
            counts.settle_doubts(target, lexicon.case, &mut partial.census.skips);
            sample
                .words
                .push(counts.into_word(target, lexicon.case, &homographs));
        }
        let matcher = self.matcher(&targets, &lexicon);
        for (period, sentences) in sentences.into_iter().enumerate() {
            self.add_period(&mut sample, period, sentences, &matcher);
        }
        sample.drop_unused();
        sample
            .choices
            .extend(corpus.conclude(&partial.census, &mut sample.periods)?);
        sample.skipped = partial.census.skips.into_list();
        Ok(sample)
    }

    /// The periods in order, each with its documents counted. None may be empty.
    pub(super) fn periods(&self, census: &Census) -> Result<Vec<Period>> {
        let mut documents: HashMap<String, u64> = HashMap::default();
        census
            .documents
            .iter()
            .for_each(|(name, count)| *documents.entry(group_key(name)).or_default() += count);
        let nothing = |place: String| {
            let causes = census.skips.explanation();
            let is_unplaced = causes.contains("with no date") || causes.contains("with no group");
            let advice = if is_unplaced {
                "\nDates and groups come from file names, --date-column, --group-column or --metadata."
            } else {
                ""
            };
            Error::Invalid(format!("no text was found {place}{causes}{advice}"))
        };
        let names = self
            .corpus
            .periods
            .order(census.documents.keys().map(String::as_str));
        if names.is_empty() {
            return Err(nothing("in any period".into()));
        }
        let period = |name: String| {
            let documents = *documents
                .get(&group_key(&name))
                .ok_or_else(|| nothing(format!("for the period {name}")))?;
            Ok(Period {
                name,
                documents,
                words: None,
                language: self.corpus.traits.language.clone(),
            })
        };
        names.into_iter().map(period).collect()
    }

    /// Passages go in order of priority, so that not even their order depends on the files'.
    fn add_period(
        &self,
        sample: &mut Sample,
        period: usize,
        mut sentences: Vec<Kept>,
        matcher: &Matcher,
    ) {
        sentences.par_sort_unstable_by(|a, b| {
            a.ticket()
                .cmp(&b.ticket())
                .then_with(|| a.place().cmp(&b.place()))
        });
        sentences.dedup_by_key(|kept| kept.ticket());
        let first = sample.passages.len() as u32;
        let tickets: Vec<Ticket> = sentences.iter().map(Kept::ticket).collect();
        let (candidates, background) =
            find_again(&sentences, first, matcher, sample.words.len(), &self.corpus);
        let ticket_of = |passage: u32| tickets[(passage - first) as usize];
        sample
            .words
            .par_iter_mut()
            .zip(candidates)
            .for_each(|(word, uses)| {
                let by_sentence: Vec<&[Use]> =
                    uses.chunk_by(|a, b| a.passage == b.passage).collect();
                let tickets: Vec<Ticket> = by_sentence
                    .iter()
                    .map(|uses| ticket_of(uses[0].passage))
                    .collect();
                let chosen = choose(&tickets, self.max_uses())
                    .into_iter()
                    .flat_map(|index| by_sentence[index]);
                let mut chosen: Vec<Use> = chosen.take(self.max_uses()).cloned().collect();
                chosen.sort_by_key(|word_use| (word_use.passage, word_use.span));
                word.uses.reserve_exact(chosen.len());
                word.uses.extend(chosen);
            });
        let tickets: Vec<Ticket> = background
            .iter()
            .map(|&passage| ticket_of(passage))
            .collect();
        let share = (BACKGROUND / sample.periods.len()).max(LEAST_BACKGROUND);
        let mut chosen: Vec<u32> = choose(&tickets, BACKGROUND)
            .into_iter()
            .take(share)
            .map(|index| background[index])
            .collect();
        chosen.sort_unstable();
        if self.corpus.options.lang.is_none() && self.corpus.traits.language.is_some() {
            let texts: Vec<&str> = chosen
                .iter()
                .map(|passage| &*sentences[(passage - first) as usize].passage)
                .collect();
            let language = &mut sample.periods[period].language;
            *language = detect_language(&texts).or(language.take());
        }
        sample.background.extend(chosen);
        self.add_passages(sample, period, sentences);
    }

    fn add_passages(&self, sample: &mut Sample, period: usize, sentences: Vec<Kept>) {
        let mut documents: HashMap<(String, Option<String>), u32> = HashMap::default();
        let first = sample.passages.len() as u32;
        let uses = sample.words.iter().flat_map(|word| {
            word.uses
                .iter()
                .rev()
                .map(|word_use| word_use.passage)
                .take_while(|&passage| passage >= first)
        });
        let sampled: HashSet<u32> = uses.chain(sample.background.iter().copied()).collect();
        for (kept, passage) in sentences.into_iter().zip(first..) {
            // Which other sentences were kept depends on the shards, and must leave no trace.
            if !sampled.contains(&passage) {
                sample.passages.push(Passage::default());
                continue;
            }
            let origin = &kept.origin;
            let key = (origin.name.clone(), origin.date.clone());
            let document = *documents.entry(key).or_insert_with_key(|(name, date)| {
                sample.documents.push(Document {
                    name: name.clone(),
                    date: date.clone(),
                    period: period as u32,
                    fields: origin.fields.clone(),
                });
                sample.documents.len() as u32 - 1
            });
            // The rows of one document may differ.
            let fields = &mut sample.documents[document as usize].fields;
            fields.retain(|name, value| origin.fields.get(name) == Some(value));
            let annotation = kept.tags.map(|tags| {
                let classes: Vec<WordClass> =
                    tags.words.iter().filter_map(|word| word.class).collect();
                let names = classes
                    .iter()
                    .filter(|&&class| class == WordClass::Name)
                    .count() as u32;
                Box::new(Annotation {
                    names: (!classes.is_empty()).then_some(names),
                    lemmas: self.corpus.traits.lemmatised.then_some(tags.lemmas),
                })
            });
            let text = if kept.passage.contains('\n') {
                kept.passage.replace('\n', " ")
            } else {
                kept.passage
            };
            sample.passages.push(Passage {
                text,
                document,
                position: kept.position,
                annotation,
            });
        }
    }
}

/// Each target's uses in the sentences, and the sentences fit for the background, numbered from `first`.
fn find_again(
    sentences: &[Kept],
    first: u32,
    matcher: &Matcher,
    targets: usize,
    corpus: &Corpus,
) -> (Vec<Vec<Use>>, Vec<u32>) {
    let mut uses = vec![Vec::new(); targets];
    let mut background = Vec::new();
    let (mut memo, mut words) = (Memo::default(), Vec::new());
    for (kept, passage) in sentences.iter().zip(first..) {
        let sentence = kept.as_sentence(&mut words);
        background.extend(suits_background(&sentence).then_some(passage));
        for found in matcher.find(&sentence, &mut memo) {
            let mut details = sentence.tags.map(|tags| {
                let (first, last) = (&tags.words[found.words.0], &tags.words[found.words.1]);
                Box::new(UseDetails {
                    pos: last
                        .class
                        .and_then(WordClass::universal_tag)
                        .map(String::from),
                    lemma_span: corpus.traits.lemmatised.then_some(ByteSpan {
                        start: first.lemma.start,
                        end: last.lemma.end,
                    }),
                    ..UseDetails::default()
                })
            });
            if corpus.options.neighbours {
                details.get_or_insert_default().sentence = Some(kept.sentence);
            }
            let span = ByteSpan::from(
                sentence.start + found.span.start as usize
                    ..sentence.start + found.span.end as usize,
            );
            uses[found.target].push(Use {
                passage,
                span,
                details,
            });
        }
    }
    (uses, background)
}
