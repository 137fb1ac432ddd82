//! The test of what clusters follow, under headers that need no manual.

use sensedrift_analysis::bias::Factor;
use sensedrift_pipeline::factors::ClusterBias;
use sensedrift_pipeline::table::Kind::{Count, Figure, Label, Text};
use sensedrift_pipeline::table::Table;

pub(crate) const EXPLANATION: &str = "A language model can group sentences by surface features. Each figure says how well a \
    factor agrees with a grouping of the uses: 0 is no better than chance and 1 is perfect (the adjusted Rand index, averaged \
    over words). A factor is a worry if its first figure is clearly above the others. A dash means that the input lacks what \
    the figure needs: tags for names, or senses given by people.";

fn plain_name(factor: Factor) -> &'static str {
    match factor {
        Factor::Form => "Spelling or inflection",
        Factor::Position => "Place in the sentence",
        Factor::Names => "Proper names nearby",
        Factor::Corpus => "Period",
    }
}

pub(crate) fn overall(bias: &ClusterBias) -> Table {
    let influence = |factor| bias.influence(factor);
    Table::of(Factor::ALL)
        .column("Factor", Label, plain_name)
        .column("Agreement with the model", Figure, |factor| {
            Some(influence(factor)?.clusters)
        })
        .column("With random groups", Figure, |factor| {
            Some(influence(factor)?.random)
        })
        .column("With people's senses", Figure, |factor| {
            influence(factor)?.gold
        })
        .titled("All words together")
}

pub(crate) fn by_word(words: &[(String, ClusterBias)]) -> Table {
    Table::of(words)
        .column("Word", Label, |(word, _)| word)
        .column("Verdict", Text, |(_, found)| found.verdict())
        .column("Clusters", Count, |(_, found)| found.clusters as u64)
        .each(Factor::ALL, |table, factor| {
            table.column(plain_name(factor), Figure, |(_, found)| {
                Some(found.influence(factor)?.clusters)
            })
        })
        .column("People's senses", Figure, |(_, found)| found.ari)
        .titled("Word by word")
}
