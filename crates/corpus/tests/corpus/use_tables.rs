use sensedrift_corpus::{Input, Preprocess, ReadOptions, Table, Watch, read};

use crate::support::*;

fn read_rows(lemma: &str, rows: &[(&str, &str, &str)], options: &str) -> sensedrift_corpus::Sample {
    Folder::with(&[("t.csv", &use_table(lemma, rows))]).read(format!("t.csv {options}").trim())
}

#[test]
fn a_data_set_has_names_from_folders_and_gold_clusters() {
    let table = use_table(
        "café",
        &[
            ("1", "Ein Café.", "4:8"),
            ("2", "Das Café da.", "4:8"),
            ("2", "Café!", "0:4"),
        ],
    );
    let folder = Folder::with(&[
        ("data/cafe\u{301}_nn/uses.csv", &table.replace('\n', "\r\n")),
        (
            "data/cafe\u{301}_nn/judgments.csv",
            "identifier1\tidentifier2\tlemma\n",
        ),
        (
            "clusters/opt/café_nn.csv",
            "identifier\tcluster\nu2\t1.0\nu1\t0\nu3\t-1\n",
        ),
    ]);
    let sample = folder.read(".");
    let word = word(&sample, "café_nn");
    let clusters: Vec<_> = word
        .uses
        .iter()
        .map(|u| u.details.as_ref().unwrap().gold_cluster)
        .collect();
    assert_eq!(
        (&*word.lemma, &word.counts[..], sample.min_uses),
        ("café", &[1, 2][..], 2)
    );
    assert_eq!(clusters, [Some(0), Some(1), None]);
    assert_eq!(sample.skipped, []);
}

#[test]
fn old_letters_are_modernised_and_the_target_stays_marked() {
    let sample = read_rows(
        "Tür",
        &[("1", "Die ſchoͤne Thuͤr ꝛc. kom̃t", "12:17")],
        "--lang de",
    );
    assert_eq!(uses(&sample), ["1: Die schöne [Thür] rc. kommt"]);
    let danish = read_rows("træ", &[("1", "Et træ", "3:6")], "--lang danish");
    assert_eq!(uses(&danish), ["1: Et [træ]"]);
}

#[test]
fn quotes_are_text_unless_the_offsets_say_otherwise() {
    let rows = [
        ("1", "\"An open cat", "9:12"),
        ("2", "and its cat\"", "8:11"),
        ("3", "\"A cat.\"", "3:6"),
        ("4", "\"A cat.\"", "2:5"),
        ("5", "\"A \"\"cat\"\"\"", "3:6"),
    ];
    let expected = [
        "1: \"An open [cat]",
        "2: and its [cat]\"",
        "3: \"A [cat].\"",
        "4: A [cat].",
        "5: A \"[cat]\"",
    ];
    assert_eq!(uses(&read_rows("cat", &rows, "")), expected);
}

#[test]
fn bad_offsets_are_repaired_or_counted() {
    let rows = [
        ("1", "the cats sat", "3:7"),
        ("2", "e\u{301}e\u{301}e\u{301} cats", "4:8"),
        ("3", "a cat", "20:23"),
        ("4", "a cat", "5:2"),
        ("5", "a cat", "two"),
        ("6", "large tomcats sleep", "2:9"),
    ];
    let sample = read_rows("cat", &rows, "");
    assert_eq!(uses(&sample), ["1: the [cats] sat", "2: ééé [cats]"]);
    let counts = [
        "slightly off",
        "outside",
        "could not be read",
        "do not mark",
    ]
    .map(|reason| skipped(&sample, reason));
    assert_eq!(counts, [1, 2, 1, 1]);
    let message = Folder::with(&[("t.csv", &use_table("cat", &rows[2..3]))]).error("t.csv");
    assert!(message.contains("t.csv, line 2"), "{message}");
}

#[test]
fn identical_rows_are_kept_unless_a_limit_is_given() {
    let rows = [("1", "a cat", "2:5"); 300];
    assert_eq!(read_rows("cat", &rows, "").passages.len(), 300);
    let thinned = read_rows("cat", &rows, "--max-uses 7");
    assert_eq!(
        (thinned.words[0].uses.len(), thinned.words[0].counts[0]),
        (7, 300)
    );
}

#[test]
fn a_word_list_filters_tables_and_keeps_absent_words() {
    let folder = Folder::with(&[
        (
            "uses/cat_nn.csv",
            &use_table("cat", &[("new", "a cat", "2:5"), ("old", "cats", "0:4")]),
        ),
        (
            "uses/dog.csv",
            &use_table("dog", &[("old", "a dog", "2:5")]),
        ),
    ]);
    let sample = folder.read(". --words cat,eel --lemma-forms-only");
    assert_eq!(period_names(&sample), ["old", "new"]);
    assert_eq!(
        (
            &word(&sample, "cat_nn").counts,
            &word(&sample, "eel").counts
        ),
        (&vec![0, 1], &vec![0, 0])
    );
    assert_eq!(sample.words.len(), 2);
    assert_eq!(
        period_names(&folder.read("uses/cat_nn.csv uses/dog.csv")),
        ["old", "new"]
    );
}

#[test]
fn tables_by_token_index_give_the_three_preprocessings() {
    let header = "sentence_lemma\ttarget_index\tcluster\tlemma\tsentence_token\tidentifier\n";
    let folder = Folder::with(&[
        (
            "corpus1/Fuß_nn.csv",
            &format!("{header}d Fuß sein\t1\t0\tFu\tDie Füße ſind\ta\n"),
        ),
        (
            "corpus2/Fuß_nn.csv",
            &format!("{header}zu Fuß\t1\t1\tFu\tZu Fuß\tb\n"),
        ),
    ]);
    let sample = folder.read(".");
    assert_eq!(sample, folder.read("corpus1 corpus2"));
    let after = |preprocess| uses(&sample.preprocessed(preprocess).unwrap());
    assert_eq!(
        after(Preprocess::Token),
        ["corpus1: Die [Füße] sind", "corpus2: Zu [Fuß]"]
    );
    assert_eq!(
        after(Preprocess::TokLem),
        ["corpus1: Die [Fuß] sind", "corpus2: Zu [Fuß]"]
    );
    assert_eq!(
        after(Preprocess::Lemma),
        ["corpus1: d [Fuß] sein", "corpus2: zu [Fuß]"]
    );
    let plain = read_rows("cat", &[("1", "a cat", "2:5")], "");
    assert!(
        plain
            .preprocessed(Preprocess::Lemma)
            .unwrap_err()
            .to_string()
            .contains("no lemmas")
    );
}

#[test]
fn a_table_in_memory_may_name_documents() {
    let strings = |cells: &[&str]| cells.iter().map(|cell| cell.to_string()).collect();
    let rows = [
        ["cat", "a cat", "2", "5", "1.0", "d"],
        ["cat", "cat b", "0", "3", "1", "d"],
    ];
    let table = Table::new(
        "frame",
        strings(&["Word", "Text", "start", "end", "period", "document"]),
        rows.iter().map(|row| strings(row)).collect(),
    );
    let sample = read(
        &[Input::Table(table)],
        &ReadOptions::default(),
        &Watch::default(),
    )
    .unwrap();
    assert_eq!(uses(&sample), ["1: [cat] b", "1: a [cat]"]);
    assert_eq!(sample.documents.len(), 1);
}

#[test]
fn a_row_without_offsets_has_its_word_found_by_its_forms() {
    let folder = Folder::with(&[
        (
            "u.tsv",
            "usage_id\theadword\texample\tindices_target_token\tera\tgloss\n1\tcat\tTwo cats sat.\t\told\tpet\n2\tcat\tA cat.\t2:5\tnew\t\n3\tcat\tA dog.\t\tnew\t\n",
        ),
        (
            "bare.csv",
            "word,sentence\nmouse,The mice ran.\nmouse,A mouse hid.\nmouse,No mouse came.\n",
        ),
        (
            "corpus.csv",
            "target,text\nsport,A cat ran.\nnews,The cat sat.\n",
        ),
    ]);
    let read = |name: &str| folder.read(&format!("{name} --lang en --lemmas stemmer"));
    let sample = read("u.tsv");
    assert_eq!(uses(&sample), ["new: A [cat].", "old: Two [cats] sat."]);
    assert_eq!(
        (
            skipped(&sample, "not in their text"),
            sample.documents[0].fields.get("gloss")
        ),
        (1, Some("pet"))
    );
    assert_eq!(uses(&read("bare.csv"))[2], "bare: The [mice] ran.");
    assert_eq!(uses(&read("corpus.csv --words cat")).len(), 2);
}
