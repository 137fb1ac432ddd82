use sensedrift_corpus::{FunctionWords, Sample};

use crate::support::*;
use crate::{forms_of, has_choice, names};

fn read(text: &str, options: &str) -> Sample {
    Folder::with(&[("t.txt", text)]).read(&format!("t.txt --lemmas stemmer {options}"))
}

#[test]
fn turkish_capitals_fold_rightly() {
    let sample = read(
        "Işık geldi. İnsan bir ışık ve insan gördü. SIR ve SİR.",
        "--lang tr --words ışık,insan,sır",
    );
    assert_eq!(forms_of(&sample, "ışık"), "ışık");
    assert_eq!(
        Vec::from_iter(sample.words.iter().map(|word| word.counts[0])),
        [2, 2, 1]
    );
    assert!(FunctionWords::of(Some("tr")).contains("İÇİN"));
}

#[test]
fn stop_lists_keep_nouns() {
    let spanish = "El estado está aquí y tiene sentido. Un estado está allí sin sentido.";
    assert_eq!(
        names(&read(spanish, "--lang es --min-uses 2")),
        ["estado", "sentido"]
    );
    let german = "Der Weg zum Haus ist weg. Ein Weg im Wald war weg.";
    assert_eq!(names(&read(german, "--lang de --min-uses 2")), ["Weg"]);
}

#[test]
fn a_language_that_the_detector_lacks_is_not_its_neighbour() {
    let icelandic = "Hesturinn er í túninu og hann vill ekki koma heim. Það var kalt þegar við fórum út með hundinn, \
        en hún sagði að þetta væri gott veður fyrir þá sem eru á sjó.";
    let sample = read(icelandic, "--words hestur");
    assert_eq!(sample.periods[0].language.as_deref(), Some("is"));
    assert!(has_choice(&sample, "detected as is"));
    assert_eq!(
        read(icelandic, "--words hestur --lang Icelandic").periods[0]
            .language
            .as_deref(),
        Some("is")
    );

    // An invented language, with function words of its own.
    let syllables = ["ker", "lan", "ste", "ring", "sko", "ven", "dal", "fje"];
    let word = |n: usize| [n, n / 8, n / 64].map(|n| syllables[n % 8]).concat();
    let text: String = (0..500)
        .map(|n| {
            format!(
                "Ulk {} ned{} vok {} sjem. ",
                word(n),
                ["a", "o"][n % 2],
                word(n + 7)
            )
        })
        .collect();
    let sample = read(&text, "--words kerkerker");
    assert_eq!(sample.periods[0].language, None);
    assert!(has_choice(&sample, "No language"));
}
