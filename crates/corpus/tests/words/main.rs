//! Word forms and tagged corpora, through the real readers. The dictionary is downloaded once.

mod forms;
mod fuzz;
mod languages;
#[allow(dead_code, reason = "shared with another test binary")]
#[path = "../corpus/support.rs"]
mod support;
mod tagged;

use sensedrift_corpus::Sample;

/// A word's forms in alphabetical order, each with any homograph: `saw=see saws`.
fn forms_of(sample: &Sample, name: &str) -> String {
    let show = |form: &sensedrift_corpus::Form| match &form.homograph {
        Some(other) => format!("{}={other}", form.text),
        None => form.text.clone(),
    };
    let mut forms: Vec<String> = support::word(sample, name).forms.iter().map(show).collect();
    forms.sort_unstable();
    forms.join(" ")
}

fn names(sample: &Sample) -> Vec<&str> {
    sample.words.iter().map(|word| &*word.name).collect()
}

fn has_choice(sample: &Sample, part: &str) -> bool {
    sample.choices.iter().any(|choice| choice.contains(part))
}
