//! `--where`, `--by`, `--balance`, `--exclude`, pooling, and what is left out.

use std::collections::BTreeMap;

use sensedrift_corpus::{
    LeftOutKind, ReadOptions, Sample, Watch, read, visit_sentences, write_uses,
};

use crate::support::*;

const CAT: &str = "--words cat --lang en --lemmas stemmer";
const MIX: [(&str, &str, usize); 7] = [
    ("old", "Whig", 80),
    ("old", "Tory", 20),
    ("old", "", 4),
    ("new", "whig", 10),
    ("new", "TORY", 90),
    ("new", "Green", 7),
    ("new", "", 3),
];

/// A corpus and a use table with the same sentences of four words, one for each row.
fn parties(mix: &[(&str, &str, usize)]) -> Folder {
    let (mut corpus, mut table) = (
        String::from("period,Party,side,text\n"),
        String::from("word,period,Party,side,text\n"),
    );
    let rows = mix.iter().flat_map(|row| std::iter::repeat_n(row, row.2));
    for (number, (period, party, _)) in rows.enumerate() {
        let row = format!(
            "{period},{party},{},A cat sat {number}.\n",
            ["left", "right"][number % 2]
        );
        corpus += &row;
        table += &format!("cat,{row}");
    }
    Folder::with(&[("corpus.csv", &corpus), ("table.csv", &table)])
}

fn both(folder: &Folder, options: &str) -> [Sample; 2] {
    ["corpus", "table"].map(|name| folder.read(&format!("{name}.csv {CAT} {options}")))
}

/// The sampled uses of each party, by period.
fn mix(sample: &Sample) -> Vec<(String, Vec<usize>)> {
    let mut mix = BTreeMap::new();
    for word_use in &sample.words[0].uses {
        let party = sample
            .document_of(word_use)
            .fields
            .get("party")
            .unwrap_or("none");
        let counts = mix
            .entry(party.to_lowercase())
            .or_insert(vec![0; sample.periods.len()]);
        counts[sample.period_of(word_use)] += 1;
    }
    mix.into_iter().collect()
}

fn expected(mix: &[(&str, &[usize])]) -> Vec<(String, Vec<usize>)> {
    mix.iter()
        .map(|(party, counts)| (party.to_string(), counts.to_vec()))
        .collect()
}

#[test]
fn where_takes_either_value_of_a_column_and_both_of_two_columns() {
    let folder = parties(&MIX);
    for sample in both(
        &folder,
        "--where party=WHIG --where PARTY=green --where side=left",
    ) {
        assert_eq!(
            mix(&sample),
            expected(&[("green", &[0, 4]), ("whig", &[40, 5])])
        );
        assert_eq!(sample.words[0].counts, [40, 9]);
        assert_eq!(skipped(&sample, "do not match --where"), 214 - 49);
    }
}

#[test]
fn a_column_or_value_that_nothing_has_is_refused_with_those_there_are() {
    let folder = parties(&MIX);
    for name in ["corpus", "table"] {
        let error = |options: &str| folder.error(&format!("{name}.csv {CAT} {options}"));
        for option in ["--where genre=x", "--by genre", "--balance genre"] {
            assert!(error(option).contains("\"Party\""), "{}", error(option));
        }
        assert!(error("--where party=Whig --where party=Blue").contains("\"Green\", \"TORY\""));
        assert!(error("--where party").contains("COLUMN=VALUE"));
        assert!(error("--where party!=Whig").contains("COLUMN=VALUE"));
        assert!(error("--balance period").contains("none occurs in two periods"));
    }
}

#[test]
fn a_documents_rows_are_selected_one_by_one_and_inherit_a_blank() {
    let rows = "id,year,speaker,text\na,1900,Ann,One cat.\na,1900,,Two cats.\na,1900,Bo,Three cats.\nb,2000,Ann,Four cats.\nc,2001,,Five cats.\n";
    let folder = Folder::with(&[("t.csv", rows)]);
    let read = |options: &str| folder.read(&format!("t.csv {CAT} --every 100 {options}"));
    assert_eq!(
        uses(&read("--where speaker=ann")),
        [
            "1900: One [cat].",
            "1900: Two [cats].",
            "2000: Four [cats]."
        ]
    );
    assert_eq!(
        read("--by speaker").words[0].group_counts,
        [[2, 1], [1, 0], [0, 1]]
    );
    assert_eq!(uses(&read("--where year=2001")), ["2001: Five [cats]."]);
}

#[test]
fn by_counts_each_group_and_leaves_the_sample_alone() {
    let folder = parties(&MIX);
    let plain = both(&folder, "--max-uses 30");
    for (sample, plain) in both(&folder, "--max-uses 30 --by party").iter().zip(plain) {
        assert_eq!(
            (&sample.passages, &sample.words[0].uses),
            (&plain.passages, &plain.words[0].uses)
        );
        let names: Vec<&str> = sample.groups.iter().map(|group| &*group.name).collect();
        assert_eq!(names, ["TORY", "Whig", "Green", "(none)"]);
        assert_eq!(
            sample.words[0].group_counts,
            [[20, 90], [80, 10], [0, 7], [4, 3]]
        );
        let words = sample.periods[0].words.map(|_| [80, 360]);
        assert_eq!(
            sample.groups[0].words,
            [0, 1].map(|period| words.map(|words| words[period]))
        );
        let numbers = sample.column("PARTY");
        for (document, number) in sample.documents.iter().zip(&numbers) {
            let party = document.fields.get("party");
            assert!(
                names[document.group.unwrap() as usize]
                    .eq_ignore_ascii_case(party.unwrap_or("(none)"))
            );
            let mut others = sample.documents.iter().zip(&numbers);
            assert!(others.all(|(other, own)| (other.group == document.group) == (own == number)));
        }
        assert!(sample.is_consistent() && sample.column_names() == ["Party", "side"]);
    }
}

#[test]
fn too_many_groups_are_refused_but_strata_may_be_many() {
    let names: Vec<String> = (0..300).map(|number| format!("author {number}")).collect();
    let rows: Vec<_> = names
        .iter()
        .flat_map(|name| [("old", &**name, 1), ("new", &**name, 3)])
        .collect();
    let folder = parties(&rows);
    for name in ["corpus", "table"] {
        assert!(
            folder
                .error(&format!("{name}.csv {CAT} --by party"))
                .contains("limit of 50")
        );
    }
    for sample in both(&folder, "--balance party --max-uses 100") {
        assert!(
            mix(&sample).len() == 100 && mix(&sample).iter().all(|(_, counts)| counts == &[1, 1])
        );
    }
}

#[test]
fn balance_gives_two_periods_the_same_mix() {
    let folder = parties(&MIX);
    for sample in both(&folder, "--balance party") {
        assert_eq!(
            mix(&sample),
            expected(&[("none", &[3, 3]), ("tory", &[20, 20]), ("whig", &[10, 10])])
        );
        assert_eq!(
            (
                skipped(&sample, "one period only"),
                &sample.words[0].counts[..]
            ),
            (7, &[104, 110][..])
        );
        let strata: BTreeMap<_, _> = sample
            .documents
            .iter()
            .map(|document| document.stratum.unwrap())
            .zip(sample.column("party"))
            .collect();
        let mut documents = sample.documents.iter().zip(sample.column("party"));
        assert!(documents.all(|(document, party)| strata[&document.stratum.unwrap()] == party));
    }
    for sample in both(&folder, "--balance party --max-uses 15") {
        assert_eq!(
            mix(&sample),
            expected(&[("none", &[3, 3]), ("tory", &[6, 6]), ("whig", &[6, 6])])
        );
    }
}

#[test]
fn balance_caps_a_value_at_its_lower_median() {
    let folder = parties(&[
        ("1", "a", 2),
        ("2", "a", 9),
        ("3", "a", 30),
        ("1", "b", 8),
        ("3", "b", 5),
    ]);
    for sample in both(&folder, "--balance party") {
        assert_eq!(
            mix(&sample),
            expected(&[("a", &[2, 9, 9]), ("b", &[5, 0, 5])])
        );
    }
}

#[test]
fn an_extract_keeps_its_groups_and_takes_the_options_anew() {
    let folder = parties(&MIX);
    let sample = folder.read(&format!("corpus.csv {CAT} --by party --balance side"));
    write_uses(&sample, &folder.path("out")).unwrap();
    assert_eq!(folder.read("out"), sample);
    let narrowed = folder.read("out --where party=green --where party=whig --by side");
    assert!(
        narrowed.is_consistent()
            && narrowed.groups.len() == 2
            && narrowed.periods[0].words.is_none()
    );
    assert_eq!(mix(&narrowed).len(), 2);
    assert_eq!(
        narrowed.words[0].group_counts.iter().flatten().sum::<u64>(),
        narrowed.words[0].uses.len() as u64
    );
}

#[test]
fn uses_inside_a_phrase_are_neither_sampled_nor_counted() {
    let texts = [
        "The Security Council spoke of security.",
        "A SECURITY-COUNCIL vote.",
        "For security, council met.",
        "No social security here.",
    ];
    let table: String = texts
        .iter()
        .map(|text| format!("security,\"{text}\"\n"))
        .collect();
    let folder = Folder::with(&[
        ("t.txt", &texts.join("\n")),
        ("u.csv", &format!("word,text\n{table}")),
    ]);
    let options = "--words security --lang en --lemmas stemmer --exclude";
    let sample = folder.read(&format!(
        "t.txt {options} security~council,Social~Security,job~security"
    ));
    assert_eq!(
        uses(&sample),
        [
            "t: For [security], council met.",
            "t: The Security Council spoke of [security]."
        ]
    );
    assert_eq!(
        (
            sample.words[0].counts[0],
            skipped(&sample, "inside a phrase")
        ),
        (2, 3)
    );
    assert!(
        sample
            .skipped
            .iter()
            .any(|skipped| skipped.examples == ["job security"])
    );
    for (name, list) in [
        (
            "a.txt",
            "\u{FEFF}Security Council\r\n\r\n social  security \r\njob security\r\n",
        ),
        (
            "b.csv",
            "Phrases to drop;\n\nPhrase;Note\n\"Security Council\";x\nsocial security;\njob security;y\n",
        ),
        (
            "c.txt",
            "phrase\n- Security Council\n- social security\n- job security",
        ),
    ] {
        folder.write(name, list);
        assert_eq!(
            uses(&folder.read(&format!("t.txt {options} @{name}"))),
            uses(&sample),
            "{name}"
        );
    }
    assert_eq!(
        uses(&folder.read(&format!("u.csv {options} @a.txt"))),
        ["u: For [security], council met."]
    );

    let (inputs, options) = parse(&folder.path(""), &format!("t.txt {options} @a.txt"));
    let mut count = 0;
    let each =
        |_, tokens: &[&str]| count += tokens.iter().filter(|&&token| token == "security").count();
    visit_sentences(&inputs, &options, &Watch::default(), each).unwrap();
    assert_eq!(count, 2);
}

#[test]
fn a_word_that_is_a_name_only_in_a_phrase_is_discovered_without_it() {
    let text: String = (0..100)
        .map(|n| {
            if n < 10 {
                format!("Our council met {n} times.\n")
            } else {
                format!("Our High Council met {n} times.\n")
            }
        })
        .collect();
    let folder = Folder::with(&[("t.txt", &text)]);
    let options = "t.txt --min-uses 5 --lang en --lemmas stemmer";
    let left_out = folder.read(options).left_out;
    assert!(
        left_out
            .iter()
            .any(|word| word.name.eq_ignore_ascii_case("council")
                && word.reason == "a name"
                && word.count == 100)
    );
    assert_eq!(
        word(
            &folder.read(&format!("{options} --exclude High~Council")),
            "council"
        )
        .counts,
        [10]
    );
}

#[test]
fn all_uses_can_be_asked_for() {
    let folder = parties(&[("old", "a", 700), ("new", "a", 300)]);
    for sample in both(&folder, "--max-uses ALL") {
        assert_eq!(mix(&sample), expected(&[("a", &[700, 300])]));
    }
    for written in ["\"all\"", "7", "null"] {
        let options: ReadOptions =
            serde_json::from_str(&format!("{{\"max_uses\":{written}}}")).unwrap();
        let saved = serde_json::to_string(&options).unwrap();
        assert!(saved.contains(&format!("\"max_uses\":{written},")) && !saved.contains("pooled"));
    }
}

fn pooled(folder: &Folder, command_line: &str) -> Sample {
    let (inputs, mut options) = parse(&folder.path(""), command_line);
    options.pooled = true;
    read(&inputs, &options, &Watch::default()).unwrap()
}

#[test]
fn pooled_inputs_are_one_period_unless_periods_are_given() {
    let folder = corpus();
    folder.write("more/undated.txt", "A river of no date.");
    let sample = pooled(&folder, "texts more --min-uses 5 --max-uses all");
    assert_eq!(
        (period_names(&sample), sample.periods[0].documents),
        (vec!["all"], 41)
    );
    assert!(uses(&sample).contains(&"all: A [river] of no date.".to_owned()));
    assert_eq!(
        sample
            .documents
            .iter()
            .filter(|document| document.date.is_some())
            .count(),
        40
    );
    assert_eq!(
        pooled(&folder, "texts --every 100 --words river")
            .periods
            .len(),
        2
    );

    folder.write(
        "uses.tsv",
        use_table("cat", &[("1", "A cat", "2:5"), ("", "The cat", "4:7")]),
    );
    let sample = pooled(&folder, "uses.tsv");
    assert_eq!(uses(&sample), ["all: A [cat]", "all: The [cat]"]);
    assert_eq!(
        sample.identifier_of(&sample.words[0], &sample.words[0].uses[1]),
        "u2"
    );
    assert_eq!(sample.documents[0].fields.get("grouping"), Some("1"));
}

#[test]
fn what_was_left_out_is_listed_by_name() {
    let folder = corpus();
    folder.write("texts/1950-more.txt", "Two computers and a computer.");
    folder.write("texts/1800-early.txt", "A river.");
    folder.write("texts/picture.png", "");
    let sample = folder.read(&format!("texts {CENTURIES}"));
    let find = |name: &str| {
        let found = sample
            .left_out
            .iter()
            .find(|item| item.name.ends_with(name))
            .unwrap();
        (found.kind, &*found.reason, found.count)
    };
    assert_eq!(find("computer"), (LeftOutKind::Word, "too rare", 2));
    assert_eq!(
        (find("Ruritania").1, find("from").1),
        ("a name", "a function word")
    );
    assert_eq!(
        find("1800-early.txt"),
        (LeftOutKind::File, "outside every period", 0)
    );
    assert_eq!(find("picture.png").1, "files of a type that is not read");
    assert!(sample.left_out.is_sorted_by(|a, b| a.count >= b.count));
    let rare = sample
        .skipped
        .iter()
        .find(|skipped| skipped.reason.contains("too rare"));
    assert!(rare.unwrap().examples.contains(&"reserve".to_owned()));
}
