//! Every setting with the value that it had, whether or not the user gave one.

use clap::{Args, Command};
use sensedrift_corpus::{Origin, Word};
use sensedrift_pipeline::result::Run;
use sensedrift_pipeline::settings::Settings;
use serde_json::Value;

use crate::paths::{Paths, model_name};

/// How the words were chosen. A type-based method draws no sample that could say so.
pub(crate) fn origin(run: &Run) -> Origin {
    match run.method {
        None => run.origin,
        Some(_) if run.settings.read.words.is_empty() => Origin::Discovery,
        Some(_) => Origin::WordList,
    }
}

/// The most uses that a word has in a period, if there is a limit.
pub(crate) fn sample_size(run: &Run) -> Option<usize> {
    let read = &run.settings.read;
    let size = match run.origin {
        Origin::UseTables => read.max_uses,
        _ => Some(read.sample_size()),
    };
    size.filter(|&size| size < usize::MAX)
}

/// Whether its uses were drawn from more.
pub(crate) fn is_sampled(run: &Run, word: &Word) -> bool {
    let is_thinned = (word.uses.len() as u64) < word.counts.iter().sum();
    let exceeds = |size: usize| word.counts.iter().any(|&count| count > size as u64);
    is_thinned && (run.settings.read.balance.is_some() || sample_size(run).is_some_and(exceeds))
}

/// By their names in `run.json`.
pub(crate) fn of_run(run: &Run, min_uses: Option<usize>, paths: &Paths) -> Vec<(String, String)> {
    let periods = || run.periods.iter();
    let found = |name: &str| match name {
        "periods" => Some(joined(periods().map(|period| period.name.clone()))),
        "max_uses" => Some(sample_size(run).map_or("all".into(), |size| size.to_string())),
        "min_uses" if run.method.is_some() => Some("none".into()),
        "min_uses" => Some(min_uses?.to_string()),
        "words" if origin(run) == Origin::UseTables => Some("all in the tables".into()),
        "lang" => {
            let mut codes: Vec<_> = periods()
                .filter_map(|period| period.language.clone())
                .collect();
            codes.dedup();
            (!codes.is_empty()).then(|| joined(codes.into_iter()) + " (detected)")
        }
        "adapter" => Some(format!("built in ({})", run.adapter.as_ref()?)),
        "head" => Some(format!("built in ({})", run.head.as_ref()?)),
        _ => None,
    };
    filled_in(&run.settings, paths, found)
}

pub(crate) fn as_given(settings: &Settings, paths: &Paths) -> Vec<(String, String)> {
    filled_in(settings, paths, |_| None)
}

/// A setting that was left open has the value that the run `found`, or else the one in `--help`.
fn filled_in(
    settings: &Settings,
    paths: &Paths,
    found: impl Fn(&str) -> Option<String>,
) -> Vec<(String, String)> {
    let options = Settings::augment_args(Command::new(""));
    let model = settings.model_name();
    let is_preset = model == settings.preset.unwrap_or_default().preset().model.name;
    let usual = |name: &str| {
        let option = options
            .get_arguments()
            .find(|option| option.get_id() == name);
        let help = option
            .filter(|_| name != "preset" || is_preset)?
            .get_help()?
            .to_string();
        Some(
            help.split_once("[default: ")?
                .1
                .trim_end_matches(']')
                .to_owned(),
        )
    };
    let text = |name: &str, value: &Value| match text_of(value, paths) {
        _ if name == "model" => model_name(model).into(),
        text if text.is_empty() => found(name).or_else(|| usual(name)).unwrap_or("none".into()),
        text => text,
    };
    let mut values = settings.in_effect();
    values.retain(|name, _| {
        options
            .get_arguments()
            .any(|option| option.get_id() == name)
    });
    (values.iter())
        .map(|(name, value)| (name.clone(), text(name, value)))
        .collect()
}

fn text_of(value: &Value, paths: &Paths) -> String {
    match value {
        Value::Null => String::new(),
        Value::Bool(flag) => if *flag { "yes" } else { "no" }.into(),
        Value::String(text) => paths.hide(text).into(),
        Value::Array(items) => joined(items.iter().map(|item| text_of(item, paths))),
        other => other.to_string(),
    }
}

fn joined(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
