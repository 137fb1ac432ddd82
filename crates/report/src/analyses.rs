//! The pages of `bias` and `sweep`: their tables as heat maps, each with a word on how to read it.

use sensedrift_papers::{Bias, Sweep, TABLES};
use sensedrift_pipeline::table::Table;
use sensedrift_pipeline::wording::{counted, listed};
use serde::Serialize;

use crate::paths::{Paths, model_name};
use crate::{factors, page, settings};

const INFLUENCE: &str = "How well each factor agrees with the clusters, from 0 (chance) to 1 (perfectly). Form is the \
    word's spelling, position its place in the sentence, names the number of proper names nearby, and corpus the period. \
    A factor is a worry where it is clearly above both baselines: random clusters, and the gold senses that people gave.";

#[derive(Serialize)]
struct Analysis {
    title: String,
    version: &'static str,
    scope: Scope,
    summary: Vec<String>,
    sections: Vec<Section>,
    settings: Vec<(String, String)>,
}

/// What a saved figure or table says that it is about.
#[derive(Serialize)]
struct Scope {
    data: String,
    periods: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Section {
    table: Table,
    explanation: &'static str,
    /// The table is in view and its heat map folded away, not the other way round.
    table_leads: bool,
}

impl Analysis {
    fn html(&self) -> String {
        page::assemble(&[page::plain("analysis", &page::json(self))], &[])
    }
}

/// The contents of `bias.html`.
pub fn bias_page(bias: &Bias) -> String {
    let run = &bias.run;
    let paths = Paths::of(&bias.settings, &run.inputs);
    let data = listed(run.inputs.iter().map(|input| paths.hide(input)));
    let periods = listed(run.periods.iter().map(|period| &period.name));
    let material = format!(
        "The uses of {} were read from {data}, in the periods {periods}, and encoded by {}.",
        counted(bias.words.len() as u64, "word"),
        model_name(bias.settings.model_name()),
    );
    let section = |table: Table, explanation| Section {
        table: table.rounded(),
        explanation,
        table_leads: true,
    };
    Analysis {
        title: format!("What the clusters follow in {data}"),
        version: env!("CARGO_PKG_VERSION"),
        scope: Scope { data, periods },
        summary: [vec![bias.verdict.clone(), material], bias.remarks()].concat(),
        sections: vec![
            section(factors::overall(&bias.overall), factors::EXPLANATION),
            section(
                factors::by_word(&bias.words),
                "How well each factor agrees with each word's clusters. bias-words.tsv adds the baselines.",
            ),
        ],
        settings: settings::of_run(run, None, &paths),
    }
    .html()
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
            table_leads: false,
        })
    };
    Analysis {
        title: "Layers, preprocessing and measures".into(),
        version: env!("CARGO_PKG_VERSION"),
        scope: Scope {
            data: listed(sweep.data.iter().map(|data| &data.name)),
            periods: String::new(),
        },
        summary,
        sections: TABLES.iter().filter_map(section).collect(),
        settings: settings::as_given(&sweep.settings, &Paths::of(&sweep.settings, &[])),
    }
    .html()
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
