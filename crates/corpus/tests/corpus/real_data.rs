use std::path::PathBuf;

use sensedrift_corpus::{Preprocess, Sample, write_uses};

use crate::support::*;

fn read(command_line: &str) -> Sample {
    read_in(
        &PathBuf::from(std::env::var("SENSEDRIFT_DATA").unwrap()),
        command_line,
    )
    .unwrap()
}

#[test]
#[ignore = "needs SENSEDRIFT_DATA"]
fn published_data_sets_lose_no_use() {
    let sizes = [
        ("dwug_en", 46, 9107),
        ("dwug_de", 50, 9125),
        ("dwug_sv", 44, 8750),
        ("semeval_uses/ger", 48, 8422),
        ("formats/discowug_rough", 47, 2350),
    ];
    for (name, words, rows) in sizes {
        let sample = read(name);
        assert_eq!(
            (
                sample.words.len(),
                sample.passages.len(),
                sample.periods.len()
            ),
            (words, rows, 2),
            "{name}"
        );
    }
    let german = read("dwug_de");
    assert!(german.preprocessed(Preprocess::Lemma).is_ok());
    let folder = Folder::with(&[]);
    write_uses(&german, &folder.path("out")).unwrap();
    assert!(folder.read("out") == german);
}

#[test]
#[ignore = "needs SENSEDRIFT_DATA"]
fn discovery_finds_content_words_in_the_addresses() {
    let sample = read("sotu/speeches --periods 1790-1900,1946-2026");
    let is_scorable = |word: &&sensedrift_corpus::Word| {
        (0..2).all(|period| {
            word.uses
                .iter()
                .filter(|u| sample.period_of(u) == period)
                .count()
                >= sample.min_uses
        })
    };
    assert!(sample.words.iter().filter(is_scorable).count() > 900);
    let has = |name: &str| sample.words.iter().any(|word| word.name == name);
    assert_eq!(
        ["issue", "general", "generation", "the", "Mexico"].map(has),
        [true, true, true, false, false]
    );
    assert_eq!(skipped(&sample, "outside every period"), 45);
}

#[test]
#[ignore = "needs SENSEDRIFT_DATA"]
fn real_files_of_each_format_are_read() {
    let letters =
        read("formats/tei_dtabf_soldatenbriefe --periods 1745-1820,1821-1872 --words Feind");
    assert_eq!(
        letters
            .periods
            .iter()
            .map(|period| period.documents)
            .sum::<u64>(),
        170
    );
    assert_eq!(
        period_names(&read("formats/tei_eltec_level2 --every 1 --words Zimmer")),
        ["1897"]
    );
    assert_eq!(
        period_names(&read("formats/vrt_germaparl --every 1 --words Haus")),
        ["2013"]
    );
    assert_eq!(
        period_names(&read("formats/semeval_style_txt_gz --words Haus")),
        ["corpus1", "corpus2"]
    );
    let treebank = read("formats/conllu/de_pud --words Jahr_nn");
    assert_eq!(treebank.periods[0].language.as_deref(), Some("de"));
    assert!(
        treebank.words[0]
            .forms
            .iter()
            .any(|form| form.text == "Jahren")
    );
}
