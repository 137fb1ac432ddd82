//! The tables of a comparison's verdicts. Each column is declared once.

use sensedrift_analysis::findings::Shape;
use sensedrift_analysis::measures::Measure;
use sensedrift_corpus::LeftOutKind;

use super::comparison::{Comparison, Ranked};
use crate::table::Kind::{Count, Figure, Flag, Label, Precise, Probability, Score, Text};
use crate::table::{Declaration, Table};

impl Comparison {
    /// Those that the method gives, by the names of their files less `.tsv`.
    pub fn table_names(&self) -> Vec<&'static str> {
        let has_neighbours = self.words.iter().any(|word| !word.neighbours.is_empty());
        let (compares, has_uses) = (!self.run.senses_only, self.run.method.is_none());
        let tables = [
            ("words", compares),
            ("scores", compares),
            ("inventory", has_uses),
            ("shares", has_uses),
            ("senses", has_uses),
            ("contexts", compares && has_uses),
            ("groups", compares && !self.sample.groups.is_empty()),
            ("neighbours", has_neighbours),
            ("left_out", !self.sample.left_out.is_empty()),
        ];
        tables
            .into_iter()
            .filter_map(|(name, is_there)| is_there.then_some(name))
            .collect()
    }

    pub fn table(&self, name: &str) -> Option<Table> {
        Some(
            match *self.table_names().iter().find(|known| **known == name)? {
                "words" => self.verdicts(self.word_ranking()),
                "scores" => self.scores(self.ranking()),
                "inventory" => self.inventory(self.word_ranking()),
                "shares" => self.shares(),
                "senses" => self.uses(),
                "contexts" => self.contexts(),
                "groups" => self.group_verdicts(self.word_ranking()),
                "neighbours" => self.neighbours(),
                _ => self.left_out(),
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
        self.verdict_columns(table)
            .column("appeared", Precise, |row| {
                Some(row.found.appeared?.date?.year)
            })
            .meaning("The year in which it came into use")
            .column("vanished", Precise, |row| {
                Some(row.found.vanished?.date?.year)
            })
            .meaning("The year in which it fell out of use")
            .column("context_shift", Score, |row| {
                Some(row.found.context.as_ref()?.shift)
            })
            .meaning("Within its senses: from 0, the same neighbours, to 1, none in common")
            .column("context_p", Probability, |row| {
                Some(row.found.context.as_ref()?.p)
            })
            .meaning("How often documents dealt out at random shift as much")
            .column("context_q", Probability, |row| {
                Some(row.found.context.as_ref()?.q)
            })
            .meaning("The false discovery rate of that, among all words")
            .titled("")
    }

    /// The rows of `groups.tsv` for some words.
    pub fn group_verdicts<'a>(&'a self, words: impl IntoIterator<Item = Ranked<'a>>) -> Table {
        let rows = words.into_iter().flat_map(|row| self.groups_of(row.word));
        let table = Table::of(rows)
            .column("word", Label, |row| row.name)
            .meaning("The word")
            .column("group", Label, |row| {
                Some(&self.sample.groups[row.group?].name)
            })
            .meaning("The group")
            .column("n", Count, |row| {
                let counts = row
                    .found
                    .senses
                    .iter()
                    .filter_map(|sense| Some(&sense.groups[row.group?].counts));
                counts.flatten().sum::<u64>()
            })
            .meaning("The word's sampled uses in the group");
        self.verdict_columns(table).titled("")
    }

    fn verdict_columns<'a>(&self, table: Declaration<Ranked<'a>>) -> Declaration<Ranked<'a>> {
        let side = |row: Ranked, side: usize| {
            row.figures()
                .map(|_| self.side_name(&row.result.sides[side]))
        };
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
            .column("old", Text, |row| side(row, 0))
            .meaning("The periods on the older side of the score")
            .column("new", Text, |row| side(row, 1))
            .meaning("Those on the newer side")
    }

    fn left_out(&self) -> Table {
        Table::of(&self.sample.left_out)
            .column("kind", Label, |item| match item.kind {
                LeftOutKind::Word => "word",
                LeftOutKind::File => "file",
            })
            .meaning("word or file")
            .column("name", Label, |item| &item.name)
            .meaning("What was left out")
            .column("reason", Text, |item| &item.reason)
            .meaning("Why")
            .column("n", Count, |item| {
                (item.kind == LeftOutKind::Word).then_some(item.count)
            })
            .meaning("The word's occurrences")
            .titled("")
    }

    fn uses_compared(&self, word: usize) -> u64 {
        let word = &self.sample.words[word];
        match self.run.method {
            Some(_) => word.counts.iter().sum(),
            None => word.uses.len() as u64,
        }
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

fn shape(row: Ranked) -> &'static str {
    match (row.date_of_change(), row.events()) {
        (Some(date), _) => date.shape.map_or("", Shape::name),
        (None, [Some(_), _]) => "appeared",
        (None, [None, Some(_)]) => "vanished",
        _ => "",
    }
}
