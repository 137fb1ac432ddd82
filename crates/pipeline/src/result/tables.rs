//! The tables of a comparison. Each column is declared here, and nowhere else.

use sensedrift_analysis::measures::Measure;

use super::comparison::{Comparison, Ranked};
use crate::table::Kind::{Count, Figure, Flag, Label, Precise, Probability, Score, Text};
use crate::table::Table;

impl Comparison {
    /// Those that the method gives, by the names of their files less `.tsv`.
    pub fn table_names(&self) -> Vec<&'static str> {
        let has_neighbours = self.words.iter().any(|word| !word.neighbours.is_empty());
        ["scores"]
            .into_iter()
            .chain(has_neighbours.then_some("neighbours"))
            .collect()
    }

    pub fn table(&self, name: &str) -> Option<Table> {
        match *self.table_names().iter().find(|known| **known == name)? {
            "scores" => Some(self.scores(self.ranking())),
            _ => Some(self.neighbours()),
        }
    }

    /// Some rows of `scores.tsv`.
    pub fn scores<'a>(&self, rows: impl IntoIterator<Item = Ranked<'a>>) -> Table {
        // Differences in frequency need many decimals.
        let score = if self.run.method.is_some() {
            Precise
        } else {
            Score
        };
        let mut extra: Vec<Measure> = Vec::new();
        for &measure in &self.run.settings.measure {
            extra.extend((measure != Measure::Apd && !extra.contains(&measure)).then_some(measure));
        }
        Table::of(rows)
            .column("word", Label, |row| row.name)
            .meaning("The word")
            .column("old", Label, |row| row.periods[0])
            .meaning("The older period")
            .column("new", Label, |row| row.periods[1])
            .meaning("The newer period")
            .column("n_old", Count, |row| row.result.uses[0])
            .meaning("The uses compared in the older period")
            .column("n_new", Count, |row| row.result.uses[1])
            .meaning("The uses compared in the newer period")
            .column("score", score, |row| Some(row.figures()?.score))
            .meaning("From 0, used alike, to 1, nothing in common")
            .column("score_low", Score, |row| row.figures()?.score_low)
            .meaning("The lower end of a 95% interval for the score")
            .column("score_high", Score, |row| row.figures()?.score_high)
            .meaning("Its upper end")
            .column("changed", Flag, |row| Some(row.figures()?.changed))
            .meaning("Whether the difference is beyond chance and ordinary drift")
            .column("p", Probability, |row| row.figures()?.p)
            .meaning("How often documents dealt out at random differ as much")
            .column("q", Probability, |row| row.figures()?.q)
            .meaning("The false discovery rate, among all words in this pair of periods")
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
            })
            .titled("")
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
