//! The pages of `bias` and `sweep`: their tables as heat maps, each with a word on how to read it.

use sensedrift_papers::{Bias, Sweep, TABLES};
use sensedrift_pipeline::settings::Settings;
use sensedrift_pipeline::table::Table;
use serde::Serialize;

use crate::page;
use crate::paths::{Paths, model_name};

const INFLUENCE: &str = "How well each factor agrees with the clusters, from 0 (chance) to 1 (perfectly). Form is the \
    word's spelling, position its place in the sentence, names the number of proper names nearby, and corpus the period. \
    A factor is a worry where it is clearly above both baselines: random clusters, and the gold senses that people gave.";

#[derive(Serialize)]
struct Analysis {
    title: &'static str,
    version: &'static str,
    summary: Vec<String>,
    sections: Vec<Section>,
    settings: Vec<(String, String)>,
}

#[derive(Serialize)]
struct Section {
    table: Table,
    explanation: &'static str,
}

fn html(
    title: &'static str,
    summary: Vec<String>,
    sections: Vec<Section>,
    settings: &Settings,
) -> String {
    let settings = Paths::of(settings, &[]).settings(settings);
    let analysis = Analysis {
        title,
        version: env!("CARGO_PKG_VERSION"),
        summary,
        sections,
        settings,
    };
    page::assemble(&[("analysis".into(), page::json(&analysis))])
}

/// The contents of `bias.html`.
pub fn bias_page(bias: &Bias) -> String {
    let summary = [vec![bias.verdict.clone()], bias.remarks()].concat();
    let by_word = "The same figures for each word. Where the input has gold senses, ari is their agreement with the clusters. The table adds a verdict.";
    let sections = vec![
        Section {
            table: bias.table().rounded(),
            explanation: INFLUENCE,
        },
        Section {
            table: bias.word_table().rounded(),
            explanation: by_word,
        },
    ];
    html(
        "What the clusters follow",
        summary,
        sections,
        &bias.settings,
    )
}

/// The contents of `sweep.html`.
pub fn sweep_page(sweep: &Sweep) -> String {
    let data = sweep
        .data
        .iter()
        .map(|data| format!("{} ({})", data.name, model_name(&data.model)));
    let summary = vec![
            format!("How well each setting finds the gold change in {}.", data.collect::<Vec<_>>().join(", ")),
            "The tables follow Laicher et al. (2021). ρ is Spearman's correlation. With token input the model reads the text \
             as written, with lemma input only lemmas, and with toklem the text with the target replaced by its lemma."
                .into(),
        ];
    let section = |name: &&str| {
        Some(Section {
            table: sweep.table(name)?.rounded(),
            explanation: explanation(name),
        })
    };
    html(
        "Layers, preprocessing and measures",
        summary,
        TABLES.iter().filter_map(section).collect(),
        &sweep.settings,
    )
}

fn explanation(table: &str) -> &'static str {
    match table {
        "1" | "5" => {
            "JSD is the change in the clusters' shares, correlated with gold change. ARI compares the clusters with the gold senses. Higher is better for both."
        }
        "2" | "3" => {
            "APD is the average distance between uses of the two periods, and COS the distance between the periods' means. Higher is better."
        }
        "4" => {
            "Lower is better: a high figure means that the measure follows spelling and inflection."
        }
        "6" => INFLUENCE,
        "polysemy" => {
            "These measures cannot see change. Where they do well, gold change goes with having many senses."
        }
        _ => {
            "k is chosen on the gold labels themselves, so this F1 is an upper bound. The table has k."
        }
    }
}
