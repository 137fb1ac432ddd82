//! Says why a word, or one of its pairs or groups, has no score.

use sensedrift_analysis::findings::{Contrast, WordResult};
use sensedrift_analysis::word::Enough;
use sensedrift_corpus::{Sample, Word};

use crate::reading::uses_by_period;
use crate::wording::{counted, listed};

struct Shortage<'a> {
    sample: &'a Sample,
    enough: Enough,
    /// By period: the occurrences, and the uses sampled.
    counts: &'a [u64],
    sampled: Vec<usize>,
    /// The first and the last period in which the word is in use.
    life: [usize; 2],
}

pub(crate) fn explain(sample: &Sample, word: &Word, enough: Enough, result: &mut WordResult) {
    let all: Vec<usize> = (0..sample.periods.len()).collect();
    let life = [
        result.appeared.map_or(0, |event| event.period),
        result.vanished.map_or(all.len(), |event| event.period),
    ];
    let (counts, sampled) = (&word.counts, uses_by_period(sample, word));
    let whole = Shortage {
        sample,
        enough,
        counts,
        sampled,
        life,
    };
    whole.explain(&all, &mut result.overall);
    for pair in &mut result.pairs {
        whole.explain(&pair.periods(), pair);
    }
    for ((group, counts), verdict) in (0..).zip(&word.group_counts).zip(&mut result.groups) {
        let mut sampled = vec![0; all.len()];
        let documents = word
            .uses
            .iter()
            .map(|word_use| sample.document_of(word_use));
        for document in documents.filter(|document| document.group == Some(group)) {
            sampled[document.period as usize] += 1;
        }
        Shortage {
            counts,
            sampled,
            ..whole
        }
        .explain(&all, &mut verdict.overall);
    }
}

impl Shortage<'_> {
    fn explain(&self, periods: &[usize], contrast: &mut Contrast) {
        if contrast.figures.is_none() {
            contrast.uses = contrast.periods().map(|period| self.sampled[period]);
            contrast.unscored = Some(self.reason(periods));
        }
    }

    fn reason(&self, periods: &[usize]) -> String {
        let counts: Vec<u64> = periods.iter().map(|&period| self.counts[period]).collect();
        let sampled: Vec<usize> = periods.iter().map(|&period| self.sampled[period]).collect();
        let (found, needed) = (self.found(periods), self.sample.min_uses);
        let is_alive = |period: &usize| (self.life[0]..=self.life[1]).contains(period);
        match *periods {
            [old, new] if counts == [0, 0] => {
                format!("not found in {} or {}", self.name(old), self.name(new))
            }
            _ if counts.iter().all(|&count| count == 0) => "not found in any period".into(),
            _ if self.enough.to_compare(&counts, &sampled) => {
                "too few uses are left, as the model's tokeniser drops the target".into()
            }
            _ if !periods.iter().all(is_alive) => found,
            [_, _] => format!("too rare: {found}, where {needed} are needed"),
            _ => format!("too rare: {found}, where an earlier and a later part need {needed} each"),
        }
    }

    fn found(&self, periods: &[usize]) -> String {
        // Repeated sentences are sampled once, and may be what leaves too few.
        let count = |period: usize| match self.sampled[period] {
            sampled if sampled < self.enough.sampled => sampled as u64,
            _ => self.counts[period],
        };
        let uses = match *periods {
            [old, new] => format!(
                "{} in {} and {} in {}",
                counted(count(old), "use"),
                self.name(old),
                count(new),
                self.name(new)
            ),
            _ => format!(
                "{} uses in the {} periods",
                listed(periods.iter().map(|&period| count(period).to_string())),
                periods.len()
            ),
        };
        let occurrences: u64 = periods.iter().map(|&period| self.counts[period]).sum();
        match occurrences.saturating_sub(periods.iter().map(|&period| count(period)).sum()) {
            0 => uses,
            _ if self
                .sample
                .documents
                .iter()
                .any(|document| document.group.or(document.stratum).is_some()) =>
            {
                format!("{uses} were sampled")
            }
            repeats => format!("{uses}, after dropping {}", counted(repeats, "repeat")),
        }
    }

    fn name(&self, period: usize) -> &str {
        &self.sample.periods[period].name
    }
}
