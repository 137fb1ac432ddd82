//! A [`Sweep`] laid out as the papers' tables.

use sensedrift_analysis::bias::{Factor, Influence};
use sensedrift_analysis::measures::Measure;
use sensedrift_corpus::Preprocess;

use super::{Sweep, SweepRow, SweptData};
use crate::papers::grid::{Grid, figure};

/// A row's label, and how to read its figure from the results of one setting.
type Figure = (String, Box<dyn Fn(&SweepRow) -> Option<f64>>);

/// The tables that [`Sweep::table`] knows: the 2021 paper's six, its polysemy figures, and the
/// DIACR-Ita paper's tuning.
pub const TABLES: [&str; 8] = ["1", "2", "3", "4", "5", "6", "polysemy", "tuning"];

/// Places in the paper's list of layer sets: 1, 12, 1+12, 1-4 and 9-12.
const ALL_LAYERS: &[usize] = &[0, 1, 2, 3, 4];

impl Sweep {
    /// One of [`TABLES`].
    pub fn table(&self, name: &str) -> Option<Grid> {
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
    pub fn full_table(&self) -> Grid {
        let mut figures: Vec<Figure> = self.measures.iter().copied().map(spearman).collect();
        figures.push(("ari".into(), Box::new(|row| row.clusters.ari)));
        figures
            .extend(Factor::ALL.map(|factor| influence(factor, "", |found| Some(found.clusters))));
        let labels = ["data", "model", "preprocess", "layers"];
        let mut grid = Grid::new("", &labels, figures.iter().map(|(name, _)| name));
        for (data, row) in self.rows() {
            let labels = [
                &*data.name,
                &data.model,
                preprocess_name(row.preprocess),
                &row.layers.to_string(),
            ];
            grid.push(&labels, figures.iter().map(|(_, read)| figure(read(row))));
        }
        grid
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
    ) -> Grid {
        let mut columns = self.preprocess.clone();
        columns.retain(|preprocess| !without.contains(preprocess) || self.preprocess.len() == 1);
        let figures: Vec<Figure> = figures.into_iter().collect();
        let mut grid = Grid::new(
            title,
            &["data", "figure", "layers"],
            columns.iter().copied().map(preprocess_name),
        );
        for data in &self.data {
            for (name, read) in &figures {
                for place in self.layer_places(data, places) {
                    let cell = |preprocess: &Preprocess| {
                        figure(data.row(*preprocess, place).and_then(read))
                    };
                    grid.push(
                        &[&data.name, name, &data.layers[place].to_string()],
                        columns.iter().map(cell),
                    );
                }
            }
        }
        grid
    }

    fn by_measure(&self, measures: &[Measure]) -> Grid {
        let columns = || {
            measures
                .iter()
                .flat_map(|measure| self.data.iter().map(move |data| (*measure, data)))
        };
        let title = format!(
            "Table 2. ρ by layers, on {} input",
            preprocess_name(self.preprocess[0])
        );
        let names = columns().map(|(measure, data)| format!("{measure} {}", data.name));
        let mut grid = Grid::new(title, &["layers"], names);
        for place in 0..self.data[0].layers.len() {
            // Models of different depths give the same place different names.
            let mut names: Vec<String> = self
                .data
                .iter()
                .map(|data| data.layers[place].to_string())
                .collect();
            names.dedup();
            let cell = |(measure, data): (Measure, &SweptData)| {
                figure(
                    data.row(self.preprocess[0], place)
                        .and_then(|row| row.result(measure)?.spearman),
                )
            };
            grid.push(&[&names.join("/")], columns().map(cell));
        }
        grid
    }

    fn tuning(&self, measures: &[Measure]) -> Grid {
        let title = "Tuning. ρ, and the best F1 that labelling the top k words can reach";
        let mut grid = Grid::new(
            title,
            &["data", "measure", "layers"],
            ["spearman", "best_f1", "k"],
        );
        for measure in measures {
            for (data, row) in self
                .rows()
                .filter(|(_, row)| row.preprocess == self.preprocess[0])
            {
                let Some(result) = row.result(*measure) else {
                    continue;
                };
                let k = result.best_top.map(|k| k.to_string()).unwrap_or_default();
                let cells = [figure(result.spearman), figure(result.best_f1), k];
                grid.push(
                    &[&data.name, &measure.column(), &row.layers.to_string()],
                    cells,
                );
            }
        }
        grid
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
