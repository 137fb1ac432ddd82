//! The tables of a comparison. Each column is declared here, and nowhere else.

use sensedrift_analysis::findings::Shape;
use sensedrift_analysis::measures::Measure;

use super::comparison::{Comparison, Ranked};
use crate::places::Places;
use crate::reading::per_million;
use crate::table::Kind::{Count, Figure, Flag, Label, Precise, Probability, Score, Text};
use crate::table::{Declaration, Table};

const LABEL_WORDS: usize = 3;

impl Comparison {
    /// Those that the method gives, by the names of their files less `.tsv`.
    pub fn table_names(&self) -> Vec<&'static str> {
        let has_neighbours = self.words.iter().any(|word| !word.neighbours.is_empty());
        let optional = [
            self.run.method.is_none().then_some("shares"),
            has_neighbours.then_some("neighbours"),
        ];
        ["words", "scores"]
            .into_iter()
            .chain(optional.into_iter().flatten())
            .collect()
    }

    pub fn table(&self, name: &str) -> Option<Table> {
        Some(
            match *self.table_names().iter().find(|known| **known == name)? {
                "words" => self.verdicts(self.word_ranking()),
                "scores" => self.scores(self.ranking()),
                "shares" => self.shares(),
                _ => self.neighbours(),
            },
        )
    }

    fn score_columns<'a>(&self, table: Declaration<Ranked<'a>>) -> Declaration<Ranked<'a>> {
        // Differences in frequency need many decimals.
        let kind = if self.run.method.is_some() {
            Precise
        } else {
            Score
        };
        table
            .column("score", kind, |row| Some(row.figures()?.score))
            .meaning("From 0, used alike, to 1, nothing in common")
            .column("score_low", Score, |row| row.figures()?.score_low)
            .meaning("The lower end of a 95% interval for the score")
            .column("score_high", Score, |row| row.figures()?.score_high)
            .meaning("Its upper end")
    }

    /// Some rows of `words.tsv`.
    pub fn verdicts<'a>(&self, rows: impl IntoIterator<Item = Ranked<'a>>) -> Table {
        let table = Table::of(rows)
            .column("word", Label, |row| row.name)
            .meaning("The word")
            .column("n", Count, |row| self.uses_compared(row.word))
            .meaning("Its uses in all periods, after sampling");
        test_columns(threshold_column(self.score_columns(table)))
            .column("when", Precise, |row| Some(row.date()?.year))
            .meaning("The year in which it changed, or else appeared or vanished")
            .column("when_low", Precise, |row| Some(row.date()?.low))
            .meaning("The earliest likely year")
            .column("when_high", Precise, |row| Some(row.date()?.high))
            .meaning("The latest")
            .column("shape", Text, shape)
            .meaning("abrupt, gradual or passing; or appeared or vanished")
            .column("note", Text, |row| self.note(row))
            .meaning("Why there is no score, or why to doubt it")
            .column("old", Text, |row| {
                row.figures().map(|_| self.side_name(&row.result.sides[0]))
            })
            .meaning("The periods on the older side of the score")
            .column("new", Text, |row| {
                row.figures().map(|_| self.side_name(&row.result.sides[1]))
            })
            .meaning("Those on the newer side")
            .column("appeared", Precise, |row| {
                Some(row.found.appeared?.date?.year)
            })
            .meaning("The year in which it came into use")
            .column("vanished", Precise, |row| {
                Some(row.found.vanished?.date?.year)
            })
            .meaning("The year in which it fell out of use")
            .titled("")
    }

    fn uses_compared(&self, word: usize) -> u64 {
        let word = &self.sample.words[word];
        match self.run.method {
            Some(_) => word.counts.iter().sum(),
            None => word.uses.len() as u64,
        }
    }

    fn shares(&self) -> Table {
        let timeline = Places::of(&self.sample).timeline;
        let mut rows = Vec::new();
        for Ranked { word, found, .. } in self.word_ranking() {
            for (number, sense) in (1usize..).zip(&found.senses) {
                let shares = sense.shares.iter().enumerate();
                rows.extend(shares.map(|(period, share)| {
                    (&self.sample.words[word], number, sense, period, *share)
                }));
            }
        }
        let periods = &self.run.periods;
        Table::of(rows)
            .column("word", Label, |(word, ..)| &word.name)
            .meaning("The word")
            .column("sense", Count, |(_, number, ..)| number)
            .meaning("The sense, as in senses.tsv")
            .column("label", Text, |(_, _, sense, ..)| {
                sense
                    .context_words
                    .chunks(LABEL_WORDS)
                    .next()
                    .map(|words| words.join(", "))
            })
            .meaning("The words near its uses that set it apart")
            .column("period", Label, |(.., period, _)| &periods[period].name)
            .meaning("The period")
            .column("group", Label, |_| "")
            .meaning("Empty for all documents together")
            .column("n", Count, |(_, _, sense, period, _)| sense.counts[period])
            .meaning("The sampled uses with this sense")
            .column("share", Score, |(.., share)| Some(share?.share))
            .meaning("Their share of the word's uses in the period")
            .column("share_low", Score, |(.., share)| Some(share?.interval[0]))
            .meaning("The lower end of a 95% interval that respects documents")
            .column("share_high", Score, |(.., share)| Some(share?.interval[1]))
            .meaning("Its upper end")
            .column("per_million", Figure, |(word, .., period, share)| {
                Some(
                    per_million(word.counts[period], &periods[period])?
                        * share.map_or(0.0, |share| share.share),
                )
            })
            .meaning("The sense's occurrences in a million running words")
            .column("year", Figure, |(.., period, _)| timeline.middle(period))
            .meaning("The mean date of the period's texts")
            .titled("")
    }

    /// Some rows of `scores.tsv`.
    pub fn scores<'a>(&self, rows: impl IntoIterator<Item = Ranked<'a>>) -> Table {
        let mut extra: Vec<Measure> = Vec::new();
        for &measure in &self.run.settings.measure {
            extra.extend((measure != Measure::Apd && !extra.contains(&measure)).then_some(measure));
        }
        let period = |row: Ranked, side: usize| &self.run.periods[row.result.periods()[side]].name;
        let table = Table::of(rows)
            .column("word", Label, |row| row.name)
            .meaning("The word")
            .column("old", Label, |row| period(row, 0))
            .meaning("The older period")
            .column("new", Label, |row| period(row, 1))
            .meaning("The newer period")
            .column("n_old", Count, |row| row.result.uses[0])
            .meaning("The uses compared in the older period")
            .column("n_new", Count, |row| row.result.uses[1])
            .meaning("The uses compared in the newer period");
        let table = test_columns(self.score_columns(table))
            .column("apd", Score, |row| row.figures()?.apd)
            .meaning("The average pairwise distance, which mostly measures polysemy")
            .column("note", Text, |row| self.note(row))
            .meaning("Why there is no score, or why to doubt it")
            .each(extra, |table, measure| {
                let (name, kind) = (
                    measure.column(),
                    if measure.is_binary() { Precise } else { Score },
                );
                table
                    .column(&name, kind, |row| {
                        row.figures()?.measures.get(&name).copied()
                    })
                    .meaning("One of the literature's measures")
            });
        threshold_column(table).titled("")
    }

    fn neighbours(&self) -> Table {
        let lists = self
            .sample
            .words
            .iter()
            .zip(&self.words)
            .flat_map(|(word, result)| {
                result
                    .neighbours
                    .iter()
                    .zip(&self.run.periods)
                    .map(move |(list, period)| (word, period, list))
            });
        let rows = lists.flat_map(|(word, period, list)| {
            (1usize..)
                .zip(list)
                .map(move |(rank, near)| (word, period, rank, near))
        });
        Table::of(rows)
            .column("word", Label, |(word, ..)| &word.name)
            .meaning("The word")
            .column("period", Label, |(_, period, ..)| &period.name)
            .meaning("The period")
            .column("neighbour", Label, |(.., near)| &near.0)
            .meaning("A word whose vector lies near")
            .column("rank", Count, |(_, _, rank, _)| rank)
            .meaning("1 for the nearest")
            .column("cosine", Figure, |(.., near)| f64::from(near.1))
            .meaning("The cosine between the two")
            .titled("")
    }
}

fn threshold_column(table: Declaration<Ranked>) -> Declaration<Ranked> {
    table
        .column("threshold", Score, |row| row.figures()?.threshold)
        .meaning("The score that a change must exceed")
}

fn test_columns(table: Declaration<Ranked>) -> Declaration<Ranked> {
    table
        .column("changed", Flag, |row| Some(row.figures()?.changed))
        .meaning("Whether q is at most 0.05 and the score beyond the threshold")
        .column("p", Probability, |row| row.figures()?.p)
        .meaning("How often documents dealt out at random differ as much")
        .column("q", Probability, |row| row.figures()?.q)
        .meaning("The false discovery rate, among all rows of the table")
}

fn shape(Ranked { found, .. }: Ranked) -> &'static str {
    match (found.date, found.appeared, found.vanished) {
        (Some(date), ..) => date.shape.map_or("", Shape::name),
        (None, Some(_), _) => "appeared",
        (None, None, Some(_)) => "vanished",
        _ => "",
    }
}
