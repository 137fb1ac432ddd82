//! How often a target occurs, in which forms, and how often as a name.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::corpus::{Sentence, Traits};
use crate::sample::{Form, Word};
use crate::selection::{Groups, Labels};
use crate::skips::Skips;
use crate::targets::homographs::Homographs;
use crate::targets::matcher::{Found, Standing};
use crate::targets::rivals::take_turns;
use crate::targets::target::{Key, Target};
use crate::text::case::Case;

/// So many doubtful uses in a period, if they are one in so many, could pass for a sense.
const DOUBTFUL_USES: u64 = 3;
const DOUBTFUL_PART: u64 = 20;

/// The occurrences of one spelling of a target in one period, under one set of labels.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct FormTally {
    pub target: usize,
    labels: Labels,
    standing: Standing,
    form: String,
    all: u64,
    /// Where it can be told from a name.
    judged: u64,
    names: u64,
    /// Where neither a capital nor a tagger settles the word, though elsewhere they do.
    doubtful: u64,
    /// The lemma sets that a tagger gave it.
    lemmas: Vec<String>,
}

impl FormTally {
    pub fn new(found: &Found, form: &str, labels: Labels) -> Self {
        Self {
            target: found.target,
            standing: found.standing,
            labels,
            form: form.to_owned(),
            ..Self::default()
        }
    }

    pub fn count(&mut self, sentence: &Sentence, found: &Found, traits: &Traits) {
        let (first, last) = found.words;
        let is_name = sentence.is_name(first, traits);
        self.all += 1;
        self.judged += u64::from(is_name.is_some());
        self.names += u64::from(is_name == Some(true));
        match (sentence.lemma(first), sentence.other_lemmas(first)) {
            (None, _) => {
                self.doubtful += u64::from(traits.capital_nouns && !sentence.case_tells(first))
            }
            (Some(lemma), others) if first == last && !others.is_empty() => {
                self.doubtful += 1;
                for lemma in others.iter().map(String::as_str).chain([lemma]) {
                    if self.lemmas.iter().all(|known| known != lemma) {
                        self.lemmas.push(lemma.to_owned());
                    }
                }
            }
            _ => {}
        }
    }
}

/// All the tallies of a target, each with its period.
#[derive(Clone)]
pub(super) struct Counts {
    periods: usize,
    tallies: Vec<(usize, FormTally)>,
}

impl Counts {
    pub fn new(periods: usize) -> Self {
        Self {
            periods,
            tallies: Vec::new(),
        }
    }

    pub fn add(&mut self, period: usize, tally: FormTally) {
        self.tallies.push((period, tally));
    }

    fn by_period(&self, count: impl Fn(&FormTally) -> u64) -> Vec<u64> {
        let mut sums = vec![0; self.periods];
        self.tallies
            .iter()
            .for_each(|(period, tally)| sums[*period] += count(tally));
        sums
    }

    /// Makes the rival spellings forms of the target if the counts show one word. Other doubtful
    /// forms are dropped and reported.
    pub fn settle_doubts(&mut self, target: &mut Target, case: Case, skips: &mut Skips) {
        target.has_doubts = false;
        let [own, rival] = [Standing::Own, Standing::Rival].map(|standing| {
            self.by_period(|tally| tally.all * u64::from(tally.standing == standing))
        });
        let is_one_word = take_turns(&own, &rival);
        let (mut joined, mut dropped) = (BTreeSet::new(), BTreeSet::new());
        self.tallies.retain(|(_, tally)| match tally.standing {
            Standing::Own => true,
            Standing::Rival if is_one_word => {
                joined.insert(case.fold(&tally.form));
                true
            }
            _ => {
                dropped.insert(case.lower(&tally.form));
                false
            }
        });
        if !joined.is_empty() {
            target
                .phrases
                .push(vec![joined.into_iter().map(Key::Form).collect()]);
        }
        if !dropped.is_empty() {
            let forms = Vec::from_iter(dropped).join(", ");
            let reason = "words with a possible form that was taken for another word";
            skips.add(reason, format!("{}: {forms}", target.name));
        }
    }

    pub fn by_group(&self, groups: &Groups) -> Vec<Vec<u64>> {
        let counts = self.tallies.iter();
        groups.tabulate(
            self.periods,
            counts.map(|(period, tally)| (tally.labels.group, *period, tally.all)),
        )
    }

    pub fn by_stratum(&self) -> BTreeMap<u64, u64> {
        let mut sums = BTreeMap::new();
        for (_, tally) in &self.tallies {
            *sums.entry(tally.labels.stratum).or_default() += tally.all;
        }
        sums
    }

    /// The target with its counts, and as yet no uses.
    pub fn into_word(self, target: &Target, case: Case, homographs: &Homographs) -> Word {
        let mut word = Word {
            name: target.name.clone(),
            lemma: target.lemma.clone(),
            counts: self.by_period(|tally| tally.all),
            name_shares: self.name_shares(),
            ..Word::default()
        };
        // Forms that differ in case alone are one form.
        let mut forms: BTreeMap<String, Counts> = BTreeMap::new();
        for (period, tally) in self.tallies {
            let form = forms.entry(case.lower(&tally.form));
            form.or_insert_with(|| Counts::new(self.periods))
                .add(period, tally);
        }
        word.forms = forms
            .values()
            .map(|form| form.as_form(target, case, homographs))
            .collect();
        Form::sort(&mut word.forms);
        word
    }

    /// A period that cannot tell is to show no shift, and so takes the nearest one's share.
    fn name_shares(&self) -> Vec<f32> {
        let all = self.by_period(|tally| tally.all);
        let (names, judged) = (
            self.by_period(|tally| tally.names),
            self.by_period(|tally| tally.judged),
        );
        let share = |period: usize| {
            let telling = (0..self.periods).filter(|&other| judged[other] > 0 && all[period] > 0);
            let nearest = telling.min_by_key(|other| other.abs_diff(period));
            nearest.map_or(0.0, |other| names[other] as f32 / judged[other] as f32)
        };
        (0..self.periods).map(share).collect()
    }

    /// Spelt as it most often is.
    fn as_form(&self, target: &Target, case: Case, homographs: &Homographs) -> Form {
        let mut spellings: BTreeMap<&str, u64> = BTreeMap::new();
        for (_, tally) in &self.tallies {
            *spellings.entry(&tally.form).or_default() += tally.judged;
        }
        let usual = spellings.into_iter().max_by_key(|(_, count)| *count);
        let text = usual.unwrap_or_default().0.to_owned();
        let counts = self.by_period(|tally| tally.all);
        let doubtful = self.by_period(|tally| tally.doubtful);
        let is_doubtful = doubtful.iter().zip(&counts).any(|(&doubtful, &all)| {
            doubtful >= DOUBTFUL_USES.min(all).max(1) && DOUBTFUL_PART * doubtful >= all
        });
        let tagged = self.tallies.iter().flat_map(|(_, tally)| &tally.lemmas);
        let tagged =
            tagged.filter(|lemma| is_doubtful && case.fold(lemma) != case.fold(&target.lemma));
        Form {
            homograph: tagged
                .min()
                .cloned()
                .or_else(|| homographs.of(target, &text, !is_doubtful)),
            text,
            counts,
        }
    }
}
