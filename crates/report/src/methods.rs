//! A methods paragraph for a paper, which follows the settings of the run.

use sensedrift_analysis::verdict::FALSE_DISCOVERY_RATE;
use sensedrift_corpus::{Origin, Preprocess};
use sensedrift_encoder::{Device, Pooling, Precision, Window};
use sensedrift_pipeline::reading::uses_by_period;
use sensedrift_pipeline::result::{Comparison, Run};
use sensedrift_pipeline::settings::SpaceKind;
use sensedrift_pipeline::wording::{counted, isolated};

use crate::paths::model_name;

pub(crate) fn paragraph(comparison: &Comparison) -> String {
    let run = &comparison.run;
    [
        material(comparison),
        vectors(run),
        space(run).into(),
        scores(run),
        verdicts(comparison),
    ]
    .join(" ")
}

fn material(Comparison { run, sample, .. }: &Comparison) -> String {
    let mut periods: Vec<String> = run
        .periods
        .iter()
        .map(|period| isolated(&period.name))
        .collect();
    let last = periods.pop().unwrap_or_default();
    let words = counted(sample.words.len() as u64, "word");
    let words = match run.origin {
        Origin::Discovery => format!(
            "the {words} with at least {} uses in two periods",
            sample.min_uses
        ),
        Origin::WordList => format!("{words} from a list"),
        Origin::UseTables => words,
    };
    let mut most = 0;
    for word in &sample.words {
        let sampled = uses_by_period(sample, word)
            .into_iter()
            .map(|count| count as u64)
            .zip(&word.counts)
            .filter(|(kept, found)| kept < *found);
        most = sampled.fold(most, |most, (kept, _)| most.max(kept));
    }
    let uses = counted(
        sample.words.iter().map(|word| word.uses.len() as u64).sum(),
        "use",
    );
    let source = match (most, run.origin) {
        (0, Origin::UseTables) => format!("We used the {uses} supplied"),
        (0, _) => format!("We used the {uses} found"),
        _ => format!(
            "We sampled at random up to {most} uses of each word in each period ({uses} in all)"
        ),
    };
    let only_lemmas = if run.settings.read.lemma_forms_only {
        ", keeping only uses spelt like the lemma"
    } else {
        ""
    };
    format!(
        "We compared the periods {} and {last} for {words}, using sensedrift {} (seed {}). \
         {source}{only_lemmas}, and scored a word where it had at least {} uses on both sides of the comparison.",
        periods.join(", "),
        run.sensedrift,
        run.settings.read.seed,
        sample.min_uses,
    )
}

fn vectors(run: &Run) -> String {
    let settings = &run.settings;
    let layers = settings
        .layers
        .as_ref()
        .map(ToString::to_string)
        .unwrap_or_default();
    let layers = if layers.contains(['+', '-']) {
        format!("mean of layers {layers}")
    } else {
        format!("layer {layers}")
    };
    let precision = match (settings.precision, settings.device) {
        (Precision::Fast, Device::Cpu) => "8-bit",
        (Precision::Fast, _) => "16-bit",
        (Precision::Exact, _) => "32-bit",
    };
    let context = match settings.window {
        _ if settings.pooling == Some(Pooling::Marked) => {
            "its passage with the target marked, and averaged over all word pieces".into()
        }
        Some(Window::Pieces(pieces)) => {
            format!("at least {pieces} word pieces on each side, where the passage had them")
        }
        _ => "as much of its passage as the model takes".into(),
    };
    let preprocessing = match settings.preprocess {
        Preprocess::Token => "",
        Preprocess::Lemma => ", with every word replaced by its lemma",
        Preprocess::TokLem => ", with the target replaced by its lemma",
    };
    let adapted = match (&run.adapter, &settings.adapter) {
        (None, _) => "",
        (Some(_), None) => ", fine-tuned with a low-rank adapter on sense-tagged English",
        (Some(_), Some(_)) => ", with a low-rank adapter that we supplied",
    };
    format!(
        "Each use was represented by its contextual vector from the language model {}{adapted} (revision {:.12}; {layers}; \
         {precision} arithmetic), given {context}{preprocessing}.",
        model_name(settings.model_name()),
        run.model_revision.as_deref().unwrap_or_default(),
    )
}

fn space(run: &Run) -> &'static str {
    match run.settings.space {
        Some(SpaceKind::Sense) if run.settings.head.is_none() => {
            "The vectors were standardised against ordinary words of the same texts, projected by a linear head trained \
             on sense-tagged English (SemCor and WordNet), corrected for word form and for the shift that all \
             words of a period share, and denoised by one mean-shift step."
        }
        Some(SpaceKind::Sense) => {
            "The vectors were standardised against ordinary words of the same texts, projected by a linear head that we \
             supplied, corrected for word form and for the shift that all words of a period share, and denoised by one \
             mean-shift step."
        }
        Some(SpaceKind::Standard) => {
            "The vectors were standardised against ordinary words of the same texts, scaled to unit length, and denoised \
             by one mean-shift step."
        }
        Some(SpaceKind::Raw) | None => {
            "The vectors were scaled to unit length, and denoised by one mean-shift step."
        }
    }
}

fn scores(run: &Run) -> String {
    let in_stretches = run
        .pairs
        .iter()
        .filter(|pair| pair.tested_in_stretches)
        .count();
    let units = match in_stretches {
        0 => "whole documents",
        _ => {
            "whole documents, or stretches of neighbouring sentences where a period had few documents,"
        }
    };
    let sides = match run.periods.len() {
        2 => "the two periods",
        _ => "the two parts of the time line that differ most",
    };
    format!(
        "A word's change score, from 0 to 1, estimates the square root of the Le Cam divergence between its senses' shares \
         in {sides}. It is a posterior median, given with a 95% interval. Significance was tested once for each word, with \
         a regularised Hotelling statistic, by permuting {units} between the periods."
    )
}

fn verdicts(Comparison { run, words, .. }: &Comparison) -> String {
    let thresholds = || {
        words
            .iter()
            .filter_map(|word| word.overall.figures.as_ref()?.threshold)
    };
    let [low, high] =
        [f64::min, f64::max].map(|pick| format!("{:.2}", thresholds().reduce(pick).unwrap_or(0.0)));
    let threshold = if low == high {
        low
    } else {
        format!("{low} to {high}, by the time between the sides")
    };
    let measured = run.pairs[0].drift.map_or(0, |drift| drift.words as u64);
    let dating = match words.iter().any(|word| word.date.is_some()) {
        true => {
            " A change was dated by Bayesian averaging of steps, ramps and pulses fitted to the documents' own dates."
        }
        false => "",
    };
    format!(
        "A word counts as changed if its Benjamini–Hochberg q-value is at most {FALSE_DISCOVERY_RATE} and its score \
         exceeds {threshold}, a threshold set above the drift of {} in the same texts.{dating} Senses were induced by \
         average-linkage clustering of a word's uses from all periods together.",
        counted(measured, "ordinary word"),
    )
}
