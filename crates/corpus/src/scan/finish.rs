//! From the sentences that were kept to the sample.

use std::collections::BTreeMap;

use foldhash::HashMap;
use rayon::prelude::*;

use super::Scan;
use super::partial::{BACKGROUND, FormTally, Kept, PartialSample, PeriodPart, suits_background};
use super::reservoir::{Ticket, choose};
use crate::corpus::Census;
use crate::periods::group_key;
use crate::targets::{Matcher, Memo, Target};
use crate::text::{WordClass, detect_language};
use crate::{
    Annotation, ByteSpan, Document, Error, Form, Origin, Passage, Period, Result, Sample, Use,
    UseDetails, Word,
};

/// The fewest background sentences in a period that has them.
const LEAST_BACKGROUND: usize = 150;

impl Scan {
    /// The sample, given the merged parts of all shards.
    pub fn finish(&self, mut partial: PartialSample) -> Result<Sample> {
        let targets = self.targets()?;
        partial.census.skips.merge(self.skips.clone());
        let periods = self.periods(&partial.census)?;
        let word = |target: &Target| Word {
            name: target.name.clone(),
            lemma: target.lemma.clone(),
            ..Word::default()
        };
        let mut sample = Sample {
            origin: if self.is_discovery() {
                Origin::Discovery
            } else {
                Origin::WordList
            },
            words: targets.iter().map(word).collect(),
            min_uses: self.min_uses(),
            periods,
            ..Sample::default()
        };
        let matcher = Matcher::new(targets, &self.corpus);
        let mut tallies = vec![Vec::new(); targets.len()];
        for period in 0..sample.periods.len() {
            let PeriodPart {
                words,
                forms,
                sentences,
            } = partial
                .periods
                .remove(&group_key(&sample.periods[period].name))
                .unwrap_or_default();
            sample.periods[period].words = Some(words);
            forms
                .into_iter()
                .for_each(|tally| tallies[tally.target].push((period, tally)));
            self.add_period(&mut sample, period, sentences, &matcher);
        }
        for (word, tallies) in sample.words.iter_mut().zip(tallies) {
            add_counts(word, tallies, sample.periods.len());
        }
        sample.drop_unused();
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
        let (candidates, background) = find_again(
            &sentences,
            first,
            matcher,
            sample.words.len(),
            self.corpus.traits.lemmatised,
        );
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
        if self.corpus.options.lang.is_none() {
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
        for kept in sentences {
            let key = (kept.origin.name.clone(), kept.origin.date.clone());
            let document = *documents.entry(key).or_insert_with_key(|(name, date)| {
                sample.documents.push(Document {
                    name: name.clone(),
                    date: date.clone(),
                    period: period as u32,
                });
                sample.documents.len() as u32 - 1
            });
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
    lemmatised: bool,
) -> (Vec<Vec<Use>>, Vec<u32>) {
    let mut uses = vec![Vec::new(); targets];
    let mut background = Vec::new();
    let (mut memo, mut words) = (Memo::default(), Vec::new());
    for (kept, passage) in sentences.iter().zip(first..) {
        let sentence = kept.as_sentence(&mut words);
        background.extend(suits_background(&sentence).then_some(passage));
        for found in matcher.find(&sentence, &mut memo) {
            let details = sentence.tags.map(|tags| {
                let (first, last) = (&tags.words[found.words.0], &tags.words[found.words.1]);
                Box::new(UseDetails {
                    pos: last
                        .class
                        .and_then(WordClass::universal_tag)
                        .map(String::from),
                    lemma_span: lemmatised.then_some(ByteSpan {
                        start: first.lemma.start,
                        end: last.lemma.end,
                    }),
                    ..UseDetails::default()
                })
            });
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

/// Forms that differ in case alone are one form, spelt as it most often is.
fn add_counts(word: &mut Word, tallies: Vec<(usize, FormTally)>, periods: usize) {
    let mut forms: BTreeMap<String, (BTreeMap<String, u64>, Vec<u64>)> = BTreeMap::new();
    let mut names = vec![(0, 0); periods];
    word.counts = vec![0; periods];
    for (period, tally) in tallies {
        word.counts[period] += tally.all;
        names[period] = (
            names[period].0 + tally.names,
            names[period].1 + tally.judged,
        );
        let (spellings, counts) = forms
            .entry(tally.form.to_lowercase())
            .or_insert_with(|| (BTreeMap::new(), vec![0; periods]));
        *spellings.entry(tally.form).or_default() += tally.judged;
        counts[period] += tally.all;
    }
    word.name_shares = names
        .into_iter()
        .map(|(names, judged)| names as f32 / u64::max(judged, 1) as f32)
        .collect();
    let usual = |(spellings, counts): (BTreeMap<String, u64>, _)| {
        Some((
            spellings.into_iter().max_by_key(|(_, count)| *count)?.0,
            counts,
        ))
    };
    word.forms = Form::sorted(forms.into_values().filter_map(usual));
}
