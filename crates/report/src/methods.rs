//! A methods paragraph for a paper, which follows the settings of the run.

use clap::ValueEnum;
use sensedrift_analysis::labelling::Labelling;
use sensedrift_analysis::verdict::FALSE_DISCOVERY_RATE;
use sensedrift_corpus::{Origin, PASSED_OVER, Preprocess};
use sensedrift_encoder::{Device, Pooling, Precision, Window};
use sensedrift_pipeline::result::{Comparison, Run};
use sensedrift_pipeline::settings::SpaceKind;
use sensedrift_pipeline::type_options::TypeMethod;
use sensedrift_pipeline::wording::{counted, isolated, whole};

use crate::paths::{Paths, model_name};
use crate::settings::{is_sampled, origin, sample_size};

/// What a newcomer needs to know before the first figure.
pub(crate) fn explanation(run: &Run) -> &'static str {
    match run.method {
        None if run.senses_only => {
            "A language model read the sentences in which each word occurs, and grouped those that use it alike."
        }
        None => {
            "A language model read the sentences in which each word occurs, and grouped those that use it alike. All words \
             drift a little as topics and styles move on. A word counts as changed only if its uses differ by more than \
             chance, and by clearly more than that ordinary drift. Open a word to read the sentences behind its score."
        }
        Some(TypeMethod::Sgns) => {
            "Each word has one vector in each period, learnt from the words around it, and its score is the distance between \
             them. The method has no senses and no test of chance: “changed” only marks the highest scores."
        }
        Some(TypeMethod::Collocations) => {
            "A word's score is the distance between the words that stand around it in each period. The method has no senses \
             and no test of chance: “changed” only marks the highest scores."
        }
        Some(TypeMethod::Frequency) => {
            "A word's score is the difference in how common it is, which need not be one of meaning. The method has no \
             senses and no test of chance: “changed” only marks the highest scores."
        }
    }
}

pub(crate) fn paragraph(comparison: &Comparison, paths: &Paths) -> String {
    let run = &comparison.run;
    let mut parts = vec![material(comparison), selection(run, paths)];
    match run.method {
        Some(method) => parts.push(type_based(run, method)),
        None => parts.extend([
            sampling(comparison),
            vectors(run),
            space(run).into(),
            senses(run, paths),
        ]),
    }
    if run.method.is_none() && !run.senses_only {
        parts.extend([scores(run), verdicts(comparison)]);
    }
    parts.retain(|part| !part.is_empty());
    parts.join(" ")
}

/// "a, b and c".
fn enumerated(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    match items.is_empty() {
        true => last,
        false => format!("{} and {last}", items.join(", ")),
    }
}

fn material(comparison: &Comparison) -> String {
    let Comparison { run, sample, .. } = comparison;
    let words = counted(sample.words.len() as u64, "word");
    let words = match origin(run) {
        Origin::Discovery if run.method.is_some() => {
            format!("the {words} that were frequent enough")
        }
        Origin::Discovery if run.senses_only => {
            format!("the {words} with at least {} uses", sample.min_uses)
        }
        Origin::Discovery => format!(
            "the {words} that had at least {} uses in two periods, or in one if they appeared or vanished",
            sample.min_uses
        ),
        Origin::WordList => format!("{words} from a list"),
        Origin::UseTables => words,
    };
    let program = format!(
        "sensedrift {} (seed {})",
        run.sensedrift, run.settings.read.seed
    );
    let opening = match run.senses_only {
        true => format!("Using {program}, we found the senses of {words}."),
        false => format!(
            "Using {program}, we compared the periods {} for {words}.",
            enumerated(run.periods.iter().map(|period| isolated(&period.name)))
        ),
    };
    let passed_over = run
        .skipped
        .iter()
        .filter(|skipped| PASSED_OVER.contains(&&*skipped.reason));
    let excluded = enumerated(
        passed_over.map(|skipped| format!("{} {}", whole(skipped.count), skipped.reason)),
    );
    let excluded = match excluded.is_empty() {
        true => excluded,
        false => format!(" We excluded {excluded}."),
    };
    let [scored, ..] = comparison.tally();
    let scored = match sample.words.len() as u64 - scored {
        _ if run.senses_only => String::new(),
        0 => format!(" All {} could be scored.", whole(scored)),
        rest => format!(
            " We scored {}; {} more had too few uses.",
            counted(scored, "word"),
            whole(rest)
        ),
    };
    opening + &excluded + &scored
}

fn selection(run: &Run, paths: &Paths) -> String {
    let read = &run.settings.read;
    let all = |items: &[String]| {
        (!items.is_empty()).then(|| {
            enumerated(
                items
                    .iter()
                    .map(|item| format!("“{}”", isolated(paths.hide(item)))),
            )
        })
    };
    let sentences = [
        all(&read.r#where).map(|kept| format!("We kept only the documents with {kept}.")),
        all(&read.exclude)
            .map(|phrases| format!("We left out uses inside the phrases of {phrases}.")),
        (read.balance.as_deref().map(isolated)).map(|column| {
            format!(
                "The mix of “{column}” was held constant over time, in the sample and in the test."
            )
        }),
        (read.by.as_deref().map(isolated))
            .map(|column| format!("Each group of “{column}” was also analysed alone.")),
    ];
    sentences
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

fn sampling(Comparison { run, sample, .. }: &Comparison) -> String {
    let uses = counted(
        sample.words.iter().map(|word| word.uses.len() as u64).sum(),
        "use",
    );
    let each = if run.periods.len() > 1 {
        " in each period"
    } else {
        ""
    };
    let is_sampled = sample.words.iter().any(|word| is_sampled(run, word));
    let source = match (sample_size(run), run.origin) {
        (Some(most), _) if is_sampled => {
            format!("We sampled at random up to {most} uses of each word{each} ({uses} in all)")
        }
        (_, Origin::UseTables) => format!("We used the {uses} supplied"),
        _ => format!("We used the {uses} found"),
    };
    let repeats = match run.origin {
        Origin::UseTables => "",
        _ => ", taking a repeated sentence once",
    };
    let only_lemmas = match run.settings.read.lemma_forms_only {
        true => ", keeping only uses spelt like the lemma",
        false => "",
    };
    let enough = match run.senses_only {
        true => String::new(),
        false => format!(
            " A score needed at least {} uses on both sides of the comparison.",
            sample.min_uses
        ),
    };
    format!("{source}{repeats}{only_lemmas}.{enough}")
}

fn type_based(run: &Run, method: TypeMethod) -> String {
    let Ok((options, label)) = run.settings.types.resolve() else {
        return String::new();
    };
    let score = match method {
        TypeMethod::Sgns => format!(
            "We trained skip-gram vectors with negative sampling on each period ({} dimensions, {} context words a side, {} \
             negative samples, subsampling at {}, {}), and aligned them by orthogonal Procrustes. A word's score is \
             the cosine distance between its vectors.",
            options.dimensions,
            options.window,
            options.negatives,
            options.subsampling,
            counted(options.epochs as u64, "epoch"),
        ),
        TypeMethod::Collocations => format!(
            "A word's score is the cosine distance between its bags of collocations, within {} words a side.",
            options.window
        ),
        TypeMethod::Frequency => {
            "A word's score is the absolute difference in its relative frequency.".into()
        }
    };
    let among = if method == TypeMethod::Sgns {
        "the shared vocabulary"
    } else {
        "the targets"
    };
    let rule = match label {
        Labelling::Top(count) => format!("is among the {count} highest"),
        Labelling::Threshold(value) => format!("exceeds {value}"),
        Labelling::Deviations(times) => {
            let plural = if times == 1.0 { "" } else { "s" };
            format!("exceeds the mean of {among} by {times} standard deviation{plural}")
        }
    };
    let needed = (options.min_count as usize).max(run.settings.read.min_uses.unwrap_or(0));
    format!(
        "{score} It needed {needed} occurrences in both periods, and counts as changed if its score {rule}."
    )
}

fn senses(run: &Run, paths: &Paths) -> String {
    let induced = format!(
        "average-linkage clustering of a word's uses{}",
        if run.periods.len() > 1 {
            " from all periods together"
        } else {
            ""
        }
    );
    let detail = match run
        .settings
        .detail
        .as_ref()
        .and_then(ValueEnum::to_possible_value)
    {
        Some(detail) => format!(", at {} detail", detail.get_name()),
        None => String::new(),
    };
    match &run.settings.senses {
        None => format!("Senses were induced by {induced}{detail}."),
        Some(file) => format!(
            "Each use was assigned to the nearest of the senses that we supplied ({}). Uses that fitted none, and words \
             that it lacks, were grouped into new senses by {induced}{detail}.",
            paths.hide(&file.to_string_lossy())
        ),
    }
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
        format!("{low} to {high}, depending on the time between the sides")
    };
    let measured = run.pairs[0].drift.map_or(0, |drift| drift.words as u64);
    let dating = match words.iter().any(|word| word.date.is_some()) {
        true => {
            " A change was dated by Bayesian averaging of steps, ramps and pulses fitted to the documents' own dates."
        }
        false => "",
    };
    let context = match words.iter().any(|word| word.context.is_some()) {
        true => {
            " The shift of a word's neighbours within its senses was tested separately, by the same permutation."
        }
        false => "",
    };
    format!(
        "A word counts as changed if its Benjamini–Hochberg q-value is at most {FALSE_DISCOVERY_RATE} and its score \
         exceeds a threshold ({threshold}) set above the drift of {} in the same texts.{dating}{context}",
        counted(measured, "ordinary word"),
    )
}
