//! From the sentences that were kept to the sample.

use foldhash::HashMap;
use rayon::prelude::*;

use super::counts::Counts;
use super::draw::{draw, rank};
use super::partial::{BACKGROUND, Kept, PartialSample, suits_background};
use super::plan::{Scan, Shard};
use super::reservoir::{Ticket, choose};
use crate::corpus::{Census, Corpus};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::periods::group_key;
use crate::sample::{
    Annotation, ByteSpan, Document, Origin, Passage, Period, Sample, Use, UseDetails, Word,
};
use crate::selection::balance::{Strata, count_lone};
use crate::selection::{Groups, Labels, number_strata};
use crate::targets::homographs::Homographs;
use crate::targets::matcher::{Matcher, Memo};
use crate::text::language::detect_language;
use crate::text::tags::WordClass;
use crate::watch::Watch;

/// The fewest background sentences in a period that has them.
const LEAST_BACKGROUND: usize = 150;

/// What documents' labels stand for in the sample. Both are empty unless an option asks for them.
#[derive(Default)]
struct Numbering {
    groups: Groups,
    strata: HashMap<u64, u32>,
}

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
        let (mut sentences, mut sizes) = (Vec::new(), Vec::new());
        for (index, period) in sample.periods.iter_mut().enumerate() {
            let part = partial
                .periods
                .remove(&group_key(&period.name))
                .unwrap_or_default();
            period.words = Some(part.words.iter().map(|(_, words)| words).sum());
            sizes.extend(
                part.words
                    .into_iter()
                    .map(|(labels, words)| (labels, index, words)),
            );
            part.forms
                .into_iter()
                .for_each(|tally| counts[tally.target].add(index, tally));
            sentences.push(part.sentences);
        }
        let numbering = self.number_labels(&mut sample, &partial.census, &sizes)?;
        let skips = &mut partial.census.skips;
        let mut by_stratum = Vec::new();
        let lexicon = self.lexicon(&Watch::default())?;
        let homographs = Homographs::new(&lexicon, &corpus.options, &corpus.spelling)?;
        for (target, mut counts) in targets.iter_mut().zip(counts) {
            counts.settle_doubts(target, lexicon.case, skips);
            by_stratum.push(counts.by_stratum());
            sample.words.push(Word {
                group_counts: counts.by_group(&numbering.groups),
                ..counts.into_word(target, lexicon.case, &homographs)
            });
        }
        let lone = self.draw_uses(
            &mut sample,
            &mut sentences,
            &self.matcher(&targets, &lexicon),
        );
        for ((word, lone), counts) in sample.words.iter().zip(lone).zip(by_stratum) {
            count_lone(
                skips,
                &word.name,
                lone.iter().filter_map(|stratum| counts.get(stratum)).sum(),
            );
        }
        self.add_passages(&mut sample, sentences, &numbering);
        corpus.exclusions.report(&partial.excluded, skips);
        sample.left_out = (self.left_out.iter().cloned())
            .chain(skips.take_files())
            .collect();
        sample.drop_unused();
        sample
            .choices
            .extend(corpus.conclude(&partial.census, &mut sample.periods)?);
        sample.skipped = partial.census.skips.into_list();
        Ok(sample)
    }

    /// The periods in order, each with its documents counted. None may be empty.
    pub(super) fn periods(&self, census: &Census) -> Result<Vec<Period>> {
        self.corpus.selection.check(&census.seen)?;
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

    /// Gives the sample its groups. `sizes` has labels, each with a period and running words in it.
    fn number_labels(
        &self,
        sample: &mut Sample,
        census: &Census,
        sizes: &[(Labels, usize, u64)],
    ) -> Result<Numbering> {
        let (options, mut numbering) = (&self.corpus.options, Numbering::default());
        if options.by.is_some() {
            let sizes = sizes
                .iter()
                .map(|&(labels, period, words)| (labels.group, period, words));
            let groups = Groups::new(
                &census.seen,
                sizes.clone().map(|(group, _, words)| (group, words)),
            );
            let words = groups.tabulate(sample.periods.len(), sizes);
            sample.groups =
                groups.describe(|group| words[group].iter().copied().map(Some).collect());
            numbering.groups = groups;
        }
        if let Some(column) = &options.balance {
            let strata = sizes
                .iter()
                .map(|(labels, period, _)| (labels.stratum, *period));
            numbering.strata = number_strata(column, strata)?;
        }
        Ok(numbering)
    }

    /// Gives the sample its uses and background, which point into each period's `sentences` in
    /// turn. Returns the strata that `--balance` left out of each word.
    fn draw_uses(
        &self,
        sample: &mut Sample,
        sentences: &mut [Vec<Kept>],
        matcher: &Matcher,
    ) -> Vec<Vec<u64>> {
        let (periods, max_uses) = (sample.periods.len(), self.max_uses());
        let mut ranked: Vec<Strata<Use>> = vec![Strata::new(); sample.words.len()];
        let mut first = 0;
        for (period, sentences) in sentences.iter_mut().enumerate() {
            // Passages go in order of priority, so that not even their order depends on the files'.
            sentences.par_sort_unstable_by(|a, b| {
                a.ticket()
                    .cmp(&b.ticket())
                    .then_with(|| a.place().cmp(&b.place()))
            });
            sentences.dedup_by_key(|kept| (kept.ticket(), kept.origin.labels.stratum));
            let (candidates, background) =
                find_again(sentences, first, matcher, ranked.len(), &self.corpus);
            ranked
                .par_iter_mut()
                .zip(candidates)
                .for_each(|(strata, uses)| {
                    for (stratum, uses) in rank(&uses, sentences, first, max_uses) {
                        strata
                            .entry(stratum)
                            .or_insert_with(|| vec![Vec::new(); periods])[period] = uses;
                    }
                });
            self.add_background(sample, period, sentences, first, background);
            first += sentences.len() as u32;
        }
        let options = &self.corpus.options;
        let balanced = options.balance.as_ref().map(|_| (max_uses, options.seed));
        let add = |(word, strata): (&mut Word, Strata<Use>)| {
            let (uses, lone) = draw(strata, &word.name, balanced);
            word.uses = uses;
            lone
        };
        sample.words.par_iter_mut().zip(ranked).map(add).collect()
    }

    /// `background` holds the passages that are fit for it.
    fn add_background(
        &self,
        sample: &mut Sample,
        period: usize,
        sentences: &[Kept],
        first: u32,
        mut background: Vec<u32>,
    ) {
        let ticket_of = |passage: u32| sentences[(passage - first) as usize].ticket();
        background.dedup_by_key(|passage| ticket_of(*passage));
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
    }

    fn add_passages(&self, sample: &mut Sample, sentences: Vec<Vec<Kept>>, numbering: &Numbering) {
        let mut documents: HashMap<(usize, String, Option<String>, Labels), u32> =
            HashMap::default();
        let mut sampled = vec![false; sentences.iter().map(Vec::len).sum()];
        let uses = sample.words.iter().flat_map(|word| &word.uses);
        for &passage in uses
            .map(|word_use| &word_use.passage)
            .chain(&sample.background)
        {
            sampled[passage as usize] = true;
        }
        let sentences = (sentences.into_iter().enumerate())
            .flat_map(|(period, sentences)| sentences.into_iter().map(move |kept| (period, kept)));
        for ((period, kept), is_sampled) in sentences.zip(sampled) {
            // Which other sentences were kept depends on the shards, and must leave no trace.
            if !is_sampled {
                sample.passages.push(Passage::default());
                continue;
            }
            let origin = &kept.origin;
            let key = (
                period,
                origin.name.clone(),
                origin.date.clone(),
                origin.labels,
            );
            let document = *documents
                .entry(key)
                .or_insert_with_key(|(_, name, date, labels)| {
                    sample.documents.push(Document {
                        name: name.clone(),
                        date: date.clone(),
                        period: period as u32,
                        fields: origin.fields.clone(),
                        group: numbering.groups.index(labels.group),
                        stratum: numbering.strata.get(&labels.stratum).copied(),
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
        let phrases = corpus.exclusions.find(sentence.text);
        let found = matcher.find(&sentence, &mut memo).iter();
        for found in found.filter(|found| !phrases.hold(found.span)) {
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
