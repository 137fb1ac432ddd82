//! A [`Sweep`] laid out as the papers' tables.

use sensedrift_analysis::bias::{Factor, Influence};
use sensedrift_analysis::measures::Measure;
use sensedrift_corpus::Preprocess;

use anyhow::Result;
use sensedrift_pipeline::output::Output;
use sensedrift_pipeline::table::{Kind, Table};

use super::results::{Sweep, SweepRow, SweptData};

/// A row's label, and how to read its figure from the results of one setting.
type Figure = (String, Box<dyn Fn(&SweepRow) -> Option<f64>>);

/// The tables that [`Sweep::table`] knows: the 2021 paper's six, its polysemy figures, and the
/// DIACR-Ita paper's tuning.
pub const TABLES: [&str; 8] = ["1", "2", "3", "4", "5", "6", "polysemy", "tuning"];

/// Places in the paper's list of layer sets: 1, 12, 1+12, 1-4 and 9-12.
const ALL_LAYERS: &[usize] = &[0, 1, 2, 3, 4];

impl Sweep {
    /// Writes `sweep.json`, `sweep.html`, `sweep.tsv` and a `table-NAME.tsv` for each of [`TABLES`].
    pub fn save(&self, output: Output, report: &str) -> Result<()> {
        output.write_json("sweep.json", self)?;
        output.write_text("sweep.html", report)?;
        output.write_text("sweep.tsv", &self.full_table().to_tsv())?;
        for (name, table) in TABLES
            .iter()
            .filter_map(|name| Some((name, self.table(name)?)))
        {
            output.write_text(&format!("table-{name}.tsv"), &table.to_tsv())?;
        }
        output.commit()
    }

    /// One of [`TABLES`].
    pub fn table(&self, name: &str) -> Option<Table> {
        let averages = [Measure::Apd, Measure::Cos];
        let jsd = Measure::Jsd(self.clustering);
        let performance = || {
            [
                spearman(jsd),
                ("ari".into(), Box::new(|row| row.clusters.ari)),
            ]
        };
        Some(match name {
            "1" => {
                let influences =
                    Factor::ALL.map(|factor| influence(factor, "", |found| Some(found.clusters)));
                let title = "Table 1. Clustering: ρ of JSD, ARI with the gold senses, and each factor's influence";
                self.by_preprocessing(
                    title,
                    performance().into_iter().chain(influences),
                    &[0, 1, 4],
                    &[],
                )
            }
            "2" => self.by_measure(&averages),
            "3" => self.by_preprocessing(
                "Table 3. ρ by preprocessing",
                averages.map(spearman),
                &[1, 2, 4],
                &[],
            ),
            "4" => {
                let title = "Table 4. ρ between predicted change and the change in a word's forms";
                let figures = averages.map(|measure| -> Figure {
                    (
                        measure.column(),
                        Box::new(move |row| row.result(measure)?.form_correlation),
                    )
                });
                self.by_preprocessing(title, figures, &[2, 4], &[Preprocess::Lemma])
            }
            "5" => self.by_preprocessing(
                "Table 5. Clustering performance",
                performance(),
                ALL_LAYERS,
                &[],
            ),
            "6" => {
                let figures = Factor::ALL.into_iter().flat_map(|factor| {
                    [
                        influence(factor, "", |found| Some(found.clusters)),
                        influence(factor, "_random", |found| Some(found.random)),
                        influence(factor, "_gold", |found| found.gold),
                    ]
                });
                let title =
                    "Table 6. Influences on the clusters, with their random and gold baselines";
                self.by_preprocessing(title, figures, ALL_LAYERS, &[])
            }
            "polysemy" => {
                let figures = [Measure::ApdOld, Measure::ApdNew].map(spearman);
                self.by_preprocessing(
                    "Polysemy. ρ of measures that see one period only",
                    figures,
                    ALL_LAYERS,
                    &[],
                )
            }
            "tuning" => self.tuning(&[Measure::Apd, Measure::Cos, jsd]),
            _ => return None,
        })
    }

    /// Every figure, with a row per data set, preprocessing and layer set.
    pub fn full_table(&self) -> Table {
        let mut figures: Vec<Figure> = self.measures.iter().copied().map(spearman).collect();
        figures.push(("ari".into(), Box::new(|row| row.clusters.ari)));
        figures
            .extend(Factor::ALL.map(|factor| influence(factor, "", |found| Some(found.clusters))));
        Table::of(self.rows())
            .column("data", Kind::Label, |(data, _)| &data.name)
            .column("model", Kind::Label, |(data, _)| &data.model)
            .column("preprocess", Kind::Label, |(_, row)| {
                preprocess_name(row.preprocess)
            })
            .column("layers", Kind::Label, |(_, row)| row.layers.to_string())
            .each(figures, |table, (name, read)| {
                table.column(name, Kind::Figure, |(_, row)| read(row))
            })
            .titled("")
    }

    fn rows(&self) -> impl Iterator<Item = (&SweptData, &SweepRow)> {
        self.data
            .iter()
            .flat_map(|data| data.rows.iter().map(move |row| (data, row)))
    }

    /// The layer sets at `places` if the paper's five were swept, and else all that were.
    fn layer_places(&self, data: &SweptData, places: &[usize]) -> Vec<usize> {
        let shown = |place: &usize| !self.paper_layers || places.contains(place);
        (0..data.layers.len()).filter(shown).collect()
    }

    fn by_preprocessing(
        &self,
        title: &str,
        figures: impl IntoIterator<Item = Figure>,
        places: &[usize],
        without: &[Preprocess],
    ) -> Table {
        let mut columns = self.preprocess.clone();
        columns.retain(|preprocess| !without.contains(preprocess) || self.preprocess.len() == 1);
        let figures: Vec<Figure> = figures.into_iter().collect();
        let mut rows = Vec::new();
        for data in &self.data {
            for figure in &figures {
                rows.extend(
                    self.layer_places(data, places)
                        .into_iter()
                        .map(|place| (data, figure, place)),
                );
            }
        }
        Table::of(rows)
            .column("data", Kind::Label, |(data, ..)| &data.name)
            .column("figure", Kind::Label, |(_, (name, _), _)| name)
            .column("layers", Kind::Label, |(data, _, place)| {
                data.layers[place].to_string()
            })
            .each(columns, |table, preprocess| {
                table.column(
                    preprocess_name(preprocess),
                    Kind::Figure,
                    |(data, (_, read), place)| data.row(preprocess, place).and_then(read),
                )
            })
            .titled(title)
    }

    fn by_measure(&self, measures: &[Measure]) -> Table {
        let columns = measures
            .iter()
            .flat_map(|measure| self.data.iter().map(move |data| (*measure, data)));
        // Models of different depths give the same place different names.
        let layers = |place: usize| {
            let mut names: Vec<String> = self
                .data
                .iter()
                .map(|data| data.layers[place].to_string())
                .collect();
            names.dedup();
            names.join("/")
        };
        let input = self.preprocess[0];
        Table::of(0..self.data[0].layers.len())
            .column("layers", Kind::Label, layers)
            .each(columns, |table, (measure, data)| {
                table.column(format!("{measure} {}", data.name), Kind::Figure, |place| {
                    data.row(input, place)?.result(measure)?.spearman
                })
            })
            .titled(format!(
                "Table 2. ρ by layers, on {} input",
                preprocess_name(input)
            ))
    }

    fn tuning(&self, measures: &[Measure]) -> Table {
        let rows = measures.iter().flat_map(|&measure| {
            let rows = self
                .rows()
                .filter(|(_, row)| row.preprocess == self.preprocess[0]);
            rows.filter_map(move |(data, row)| Some((data, row, row.result(measure)?)))
        });
        Table::of(rows)
            .column("data", Kind::Label, |(data, ..)| &data.name)
            .column("measure", Kind::Label, |(.., result)| {
                result.measure.column()
            })
            .column("layers", Kind::Label, |(_, row, _)| row.layers.to_string())
            .column("spearman", Kind::Figure, |(.., result)| result.spearman)
            .column("best_f1", Kind::Figure, |(.., result)| result.best_f1)
            .column("k", Kind::Count, |(.., result)| result.best_top)
            .titled("Tuning. ρ, and the best F1 that labelling the top k words can reach")
    }
}

fn spearman(measure: Measure) -> Figure {
    (
        measure.column(),
        Box::new(move |row| row.result(measure)?.spearman),
    )
}

fn influence(factor: Factor, suffix: &str, pick: fn(Influence) -> Option<f64>) -> Figure {
    (
        format!("{}{suffix}", factor.name()),
        Box::new(move |row| pick(row.clusters.influence(factor)?)),
    )
}

fn preprocess_name(preprocess: Preprocess) -> &'static str {
    match preprocess {
        Preprocess::Token => "token",
        Preprocess::Lemma => "lemma",
        Preprocess::TokLem => "toklem",
    }
}
