//! The tables of senses, their shares and their contexts.

use sensedrift_analysis::findings::{Sense, SenseSource};
use sensedrift_analysis::shares::Share;

use super::comparison::{Comparison, Ranked};
use super::examples::{citation, sentence};
use crate::table::Kind::{Count, Figure, Flag, Label, Score, Text};
use crate::table::{Declaration, Table};

#[derive(Clone, Copy)]
struct SenseRow<'a> {
    of: Ranked<'a>,
    number: usize,
    sense: &'a Sense,
}

#[derive(Clone, Copy)]
struct ShareRow<'a> {
    row: SenseRow<'a>,
    period: usize,
    group: Option<usize>,
    count: u64,
    share: Option<Share>,
}

fn senses_of(of: Ranked<'_>) -> impl Iterator<Item = SenseRow<'_>> {
    let senses = of.found.senses.iter().enumerate();
    senses.map(move |(number, sense)| SenseRow { of, number, sense })
}

impl Comparison {
    fn sense_columns<'a, R: Copy>(
        &self,
        rows: Vec<R>,
        of: impl Fn(R) -> SenseRow<'a>,
    ) -> Declaration<R> {
        Table::of(rows)
            .column("word", Label, |row| of(row).of.name)
            .meaning("The word")
            .column("sense", Label, |row| &of(row).sense.name)
            .meaning("The sense, as in senses.tsv")
            .column("label", Text, |row| {
                self.sense_label(of(row).of.word, of(row).number)
            })
            .meaning("Your gloss, or the other words whose uses lie closest")
    }

    /// The rows of `inventory.tsv` for some words. Senses that the user's file lacks come first.
    pub fn inventory<'a>(&'a self, words: impl IntoIterator<Item = Ranked<'a>>) -> Table {
        let is_new = |row: &SenseRow| row.sense.source == SenseSource::New;
        let mut rows: Vec<_> = words.into_iter().flat_map(senses_of).collect();
        rows.sort_by_key(|row| !row.of.found.is_lacking(row.sense));
        let all: Vec<usize> = (0..self.run.periods.len()).collect();
        let attested = |row: SenseRow| self.first_attestation(row.of.word, row.number);
        let word_use = |row: SenseRow, index: usize| &self.sample.words[row.of.word].uses[index];
        let first = |row| Some(word_use(row, attested(row)?.index));
        self.sense_columns(rows, |row| row)
            .column("new", Flag, |row| {
                (row.sense.source != SenseSource::Induced).then(|| is_new(&row))
            })
            .meaning("Whether your file of senses lacks it")
            .column("n", Count, |row| row.sense.uses_in(&all))
            .meaning("Its sampled uses")
            .column("share", Score, |row| row.of.found.share(row.number, &all))
            .meaning("Their share of the word's")
            .column("synonyms", Text, |row| row.sense.synonyms.join(", "))
            .meaning("The other words whose uses lie closest")
            .column("neighbours", Text, |row| row.sense.context_words.join(", "))
            .meaning("The words near its uses that set it apart")
            .column("first_year", Count, |row| self.year_of(first(row)?))
            .meaning("The year of its earliest confident use")
            .column("first_in", Text, |row| {
                Some(if attested(row)?.in_corpus {
                    "corpus"
                } else {
                    "sample"
                })
            })
            .meaning("Whether that is the first in the corpus, or only in the sample")
            .column("first_source", Text, |row| {
                let document = self.sample.document_of(first(row)?);
                Some(citation(document, &document.name))
            })
            .meaning("Its document")
            .column("first_use", Text, |row| {
                Some(sentence(&self.sample, first(row)?).concat())
            })
            .meaning("Its sentence")
            .column("typical_use", Text, |row| {
                Some(sentence(&self.sample, word_use(row, *row.sense.typical.first()?)).concat())
            })
            .meaning("The sense's most typical sentence")
            .titled("")
    }

    pub(super) fn shares(&self) -> Table {
        let mut rows = Vec::new();
        for row in self.word_ranking().into_iter().flat_map(senses_of) {
            let groups = row.sense.groups.iter().enumerate();
            let groups = groups.map(|(group, own)| (Some(group), &own.counts, &own.shares));
            for (group, counts, shares) in [(None, &row.sense.counts, &row.sense.shares)]
                .into_iter()
                .chain(groups)
            {
                let by_period = counts.iter().zip(shares).enumerate();
                rows.extend(by_period.map(|(period, (&count, &share))| ShareRow {
                    row,
                    period,
                    group,
                    count,
                    share,
                }));
            }
        }
        let (periods, groups, years) =
            (&self.run.periods, &self.sample.groups, self.period_years());
        let per_million = |ShareRow {
                               row,
                               period,
                               group,
                               share,
                               ..
                           }: ShareRow| {
            let word = &self.sample.words[row.of.word];
            let (count, size) = match group {
                Some(group) => (
                    word.group_counts[group][period],
                    groups[group].words[period],
                ),
                None => (word.counts[period], periods[period].words),
            };
            let share = share
                .map(|share| share.share)
                .or((count == 0).then_some(0.0))?;
            Some(share * count as f64 * 1e6 / size.filter(|&size| size > 0)? as f64)
        };
        self.sense_columns(rows, |row| row.row)
            .column("period", Label, |row| &periods[row.period].name)
            .meaning("The period")
            .column("group", Label, |row| {
                row.group.map_or("", |group| &groups[group].name)
            })
            .meaning("Empty for all documents together")
            .column("n", Count, |row| row.count)
            .meaning("The sampled uses with this sense")
            .column("share", Score, |row| Some(row.share?.share))
            .meaning("Their share of the word's uses in the period")
            .column("share_low", Score, |row| Some(row.share?.interval[0]))
            .meaning("The lower end of a 95% interval that respects documents")
            .column("share_high", Score, |row| Some(row.share?.interval[1]))
            .meaning("Its upper end")
            .column("per_million", Figure, per_million)
            .meaning("The sense's occurrences in a million running words")
            .column("year", Figure, |row| years[row.period])
            .meaning("The mean date of the period's texts")
            .column("neighbours", Text, |row| {
                let words = row.row.sense.context_by_period.get(row.period);
                Some(words.filter(|_| row.group.is_none())?.join(", "))
            })
            .meaning("The words near the sense's uses in this period")
            .titled("")
    }

    pub(super) fn contexts(&self) -> Table {
        let mut rows = Vec::new();
        for row in self.word_ranking() {
            let lists = row
                .found
                .context
                .iter()
                .flat_map(|shift| [("rose", &shift.rose), ("fell", &shift.fell)]);
            for (direction, movers) in lists {
                let periods = |mover| {
                    (0..self.run.periods.len()).map(move |period| (row, direction, mover, period))
                };
                rows.extend(movers.iter().flat_map(periods));
            }
        }
        let years = self.period_years();
        Table::of(rows)
            .column("word", Label, |(row, ..)| row.name)
            .meaning("The word")
            .column("context", Label, |(_, _, mover, _)| &mover.text)
            .meaning("A word near it, or a phrase with it")
            .column("kind", Text, |(_, _, mover, _)| {
                if mover.is_phrase {
                    "phrase"
                } else {
                    "neighbour"
                }
            })
            .meaning("neighbour or phrase")
            .column("direction", Text, |(_, direction, ..)| direction)
            .meaning("rose or fell")
            .column("sense", Label, |(row, _, mover, _)| {
                &row.found.senses[mover.sense as usize].name
            })
            .meaning("The sense that it mostly goes with")
            .column("period", Label, |(.., period)| {
                &self.run.periods[period].name
            })
            .meaning("The period")
            .column("year", Figure, |(.., period)| years[period])
            .meaning("The mean date of the period's texts")
            .column("n", Count, |(_, _, mover, period)| mover.counts[period])
            .meaning("The sampled uses that have it")
            .column("share", Score, |(row, _, mover, period)| {
                let uses = row.found.uses_in(&[period]);
                (uses > 0).then(|| mover.counts[period] as f64 / uses as f64)
            })
            .meaning("Their share of the word's uses in the period")
            .titled("")
    }
}
