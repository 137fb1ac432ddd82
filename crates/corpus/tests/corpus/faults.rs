use std::sync::atomic::{AtomicBool, Ordering};

use sensedrift_corpus::{Error, Manifest, Watch, limits, read};

use crate::support::*;

#[test]
fn bad_input_is_refused_with_its_place_and_cause() {
    let long = "a".repeat(limits::RECORD_BYTES + 1);
    let cases = [
        (
            "t.csv",
            "year,text\n1900,one, two\n".into(),
            "line 2: the row has 3 cells",
        ),
        (
            "t.csv",
            "year,text\n1900,ok\n1900,\"open\n1901,x\n".into(),
            "line 3: a quote opens",
        ),
        ("t.csv", "year,prose\n1900,x\n".into(), "--text-column"),
        (
            "t.csv",
            "lemma,indexes_target_token\ncat,2:5\n".into(),
            "no column \"context\"",
        ),
        (
            "t.jsonl",
            "{\"text\": \"a\"}\n{\"text\": \n".into(),
            "line 3: this is not valid JSON",
        ),
        (
            "t.conllu",
            "1\tA\ta\tDET\nprose\n".into(),
            "line 2: a CoNLL-U line",
        ),
        ("t.xml", "<TEI>\n<text><p>cut".into(), "ends inside <p>"),
        ("t.xlsx", "text".into(), "cannot be read as xlsx"),
        ("t.parquet", "text".into(), "cannot be read as Parquet"),
        ("t.pdf", "%PDF".into(), "cannot be read as PDF"),
        ("t.odt", "PK".into(), "not read"),
        ("t.txt", "a\0 \0c\0a\0t\0".into(), "UTF-16"),
        ("t.txt", " \n".into(), "empty documents"),
        ("t.json", "[".repeat(100_000), "nesting is deeper"),
        ("t.xml", "<a>".repeat(100_000), "nesting is deeper"),
        (
            "t.vrt",
            (0..999)
                .map(|n| format!("<a{n} year=\"1900\">\n"))
                .collect(),
            "nesting is deeper",
        ),
        (
            "t.csv",
            format!("text,year\n{}", ",".repeat(100_000)),
            "columns",
        ),
        (
            "t.csv",
            (0..2000).fold("group,text\n".into(), |rows: String, n| {
                rows + &format!("{n},a\n")
            }),
            "periods or groups",
        ),
        (
            "t.csv",
            format!("text\n{long}"),
            "line 2: a line or record is longer",
        ),
        (
            "t.xml",
            format!("<text>{long}"),
            "a line or record is longer",
        ),
    ];
    for (name, content, expected) in cases {
        let message = Folder::with(&[(name, &content)]).error(&format!("{name} --words cat"));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn compressed_files_may_be_neither_bombs_nor_cut_short() {
    let message = read_in(&fixtures(), "bomb.csv.bz2 --words cat")
        .unwrap_err()
        .to_string();
    assert!(
        message.contains("unpacks to more than the limit"),
        "{message}"
    );
    for name in ["mice.csv.gz", "mice.csv.bz2", "mice.csv.xz", "mice.csv.zst"] {
        let (folder, bytes) = (
            Folder::with(&[]),
            std::fs::read(fixtures().join(name)).unwrap(),
        );
        folder.write(name, &bytes[..bytes.len() - 20]);
        assert!(
            folder
                .error(&format!("{name} --words cat"))
                .contains("cut short"),
            "{name}"
        );
    }
}

#[test]
fn one_huge_line_gives_short_passages_and_exact_counts() {
    let text: String = (0..200_000).map(|n| format!("café {n} ")).collect();
    let sample = Folder::with(&[("t.txt", &text)]).read("t.txt --words café");
    assert_eq!(
        (sample.words[0].counts[0], sample.periods[0].words),
        (200_000, Some(400_000))
    );
    assert!(
        sample
            .passages
            .iter()
            .all(|passage| passage.text.len() <= 1500)
    );
}

#[test]
fn results_are_never_read_back_as_corpus() {
    let folder = Folder::with(&[
        ("a.txt", "A cat."),
        (
            Manifest::FILE,
            r#"{"embed": {"embed.json": "", "uses.tsv": ""}}"#,
        ),
        ("embed.json", r#"{"text": "cat"}"#),
        ("uses.tsv", &use_table("cat", &[("1", "cat", "0:3")])),
        (
            "earlier/.sensedrift-files.json",
            r#"{"submit": {"answer/b.txt": "", "../a.txt": ""}}"#,
        ),
        ("earlier/answer/b.txt", "One cat."),
        ("earlier/own.txt", "That cat."),
    ]);
    let (inputs, options) = parse(&folder.path(""), ". --words cat");
    let sample = read(&inputs, &options, &Watch::default()).unwrap();
    assert_eq!(sample.words[0].counts.iter().sum::<u64>(), 2);
    assert_eq!(skipped(&sample, "earlier results"), 3);
}

#[test]
fn reading_stops_when_cancelled() {
    let (folder, cancel) = (corpus(), AtomicBool::new(false));
    let (inputs, options) = parse(&folder.path(""), "texts");
    let watch = Watch {
        progress: &|_| cancel.store(true, Ordering::Relaxed),
        cancel: &cancel,
    };
    assert!(matches!(
        read(&inputs, &options, &watch),
        Err(Error::Cancelled)
    ));
}
