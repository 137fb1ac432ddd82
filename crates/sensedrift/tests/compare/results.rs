use sensedrift_pipeline::result::{Comparison, RESULT_FILES};

use super::*;

/// Later releases add columns on the right.
fn assert_holds_its_columns(table: &str, stored: &Path) {
    let stored = fs::read_to_string(stored).unwrap();
    assert_eq!(table.lines().count(), stored.lines().count());
    for (now, then) in table.lines().zip(stored.lines()) {
        assert!(now.starts_with(&format!("{then}\t")), "{now}");
    }
}

fn save_again(from: &Path, to: &Path) {
    let comparison = Comparison::load(from).unwrap();
    let report = sensedrift_report::page(&comparison);
    comparison
        .save(Comparison::output(to).unwrap(), report)
        .unwrap();
}

#[test]
fn scores_have_the_promised_columns_and_keep_unscored_words() {
    let desk = Desk::new();
    let said = desk.run(&format!(
        "compare {EXAMPLE},zebra,cat --model tiny --measure apd,apd-old,cos --out out"
    ));
    assert!(said.contains("using the standard space"), "{said}");
    let header = "word old new n_old n_new score score_low score_high changed p q apd note apd_old cos threshold";
    assert_eq!(
        desk.read("out/scores.tsv")
            .lines()
            .next()
            .unwrap()
            .replace('\t', " "),
        header
    );

    let rows = desk.table("out/scores.tsv");
    let (scored, unscored) = rows.split_at(4);
    assert!(scored.is_sorted_by(|a, b| number(a, "score") >= number(b, "score")));
    for row in scored {
        assert!(
            [
                number(row, "score_low"),
                number(row, "score"),
                number(row, "score_high")
            ]
            .is_sorted()
        );
    }
    assert!(unscored[0]["note"].starts_with("too rare: 1 use in 1900 and 1 in 2020"));
    assert!(unscored[1]["note"].starts_with("not found") && unscored[1]["score"].is_empty());
    assert_eq!(desk.json("out/run.json")["settings"]["space"], "standard");
}

#[test]
fn apd_is_the_mean_distance_between_the_vectors_of_embed() {
    let desk = Desk::new();
    desk.write("uses.tsv", many_uses(30));
    desk.run("compare uses.tsv --model tiny --out out");
    desk.run("embed uses.tsv --model tiny --out out");
    let bytes = fs::read(desk.path("out/vectors.npy")).unwrap();
    assert!(String::from_utf8_lossy(&bytes[..128]).contains("'shape': (30, 40)"));
    let values: Vec<f32> = bytes[128..]
        .as_chunks()
        .0
        .iter()
        .map(|bits| f32::from_le_bytes(*bits))
        .collect();
    let uses = desk.table("out/uses.tsv");
    let side = |period| {
        values
            .chunks(40)
            .zip(&uses)
            .filter(move |(_, row)| row["grouping"] == period)
            .map(|(vector, _)| vector)
    };
    let distance =
        |a: &[f32], b: &[f32]| 1.0 - a.iter().zip(b).map(|(a, b)| f64::from(a * b)).sum::<f64>();
    let total: f64 = side("1")
        .flat_map(|old| side("2").map(move |new| distance(old, new)))
        .sum();
    assert!((total / 225.0 - number(&desk.table("out/scores.tsv")[0], "apd")).abs() < 1e-5);
}

#[test]
fn extracted_uses_and_any_thread_count_give_the_same_scores() {
    let desk = Desk::new();
    desk.run(&format!(
        "compare {EXAMPLE} --model tiny --threads 1 --no-cache --out direct"
    ));
    desk.run(&format!("extract {EXAMPLE} --out uses"));
    desk.run("compare uses --model tiny --threads 3 --no-cache --out later");
    assert_eq!(
        desk.read("direct/scores.tsv"),
        desk.read("later/scores.tsv")
    );
}

#[test]
fn many_periods_are_compared_with_the_last_and_the_first() {
    let desk = Desk::new();
    let context = |period, index| match period {
        1 | 2 => format!("aaa aaa {index} [bank] aaa aaa"),
        _ => format!("zoo the moon {index} [bank], Xerxes: Quiz"),
    };
    desk.write(
        "uses.tsv",
        use_table(
            (1..=4).flat_map(|period| {
                (0..20).map(move |index| ("bank", period, context(period, index)))
            }),
        ),
    );
    desk.run("compare uses.tsv --model tiny --out out");
    let rows = desk.table("out/scores.tsv");
    let mut pairs: Vec<_> = rows
        .iter()
        .map(|row| format!("{}{}{}", row["old"], row["new"], &row["note"]))
        .collect();
    pairs.sort();
    assert_eq!(pairs, ["12", "13", "14", "23largest shift", "34"]);
}

#[test]
fn a_documents_own_columns_reach_every_output() {
    let desk = Desk::new();
    let row = |year: u32| {
        format!("{year},Ann Other,Tales of {year},Whig,The bank of {year} stood by the river.\n")
    };
    desk.write(
        "tales.csv",
        format!(
            "year,author,title,party,text\n{}",
            (1900..1920).map(row).collect::<String>()
        ),
    );
    for command in ["compare", "embed"] {
        desk.run(&format!(
            "{command} tales.csv --every 10 --words bank --model tiny --out out"
        ));
    }
    for table in ["out/senses.tsv", "out/uses.tsv"] {
        let is_whole = |row: &Row| {
            row["title"] == format!("Tales of {}", row["date"]) && row["party"] == "Whig"
        };
        assert!(
            desk.table(table).iter().filter(|row| is_whole(row)).count() == 20,
            "{}",
            desk.read(table)
        );
    }
    for text in [
        desk.run("show out bank --all"),
        desk.read("out/report.html"),
    ] {
        assert!(text.contains("Ann Other, Tales of 1907"));
    }
}

#[test]
fn a_saved_result_opens_whole() {
    let desk = Desk::new();
    desk.run(&format!(
        "compare {EXAMPLE} --model tiny --measure jsd --out out"
    ));
    save_again(&desk.path("out"), &desk.path("again"));
    let files = RESULT_FILES
        .iter()
        .filter(|file| desk.path("out").join(file).exists());
    assert!(files.clone().count() >= 9);
    for file in files {
        assert!(
            desk.read(&format!("out/{file}")) == desk.read(&format!("again/{file}")),
            "{file}"
        );
    }
}

/// The folder was written by the first release, and must never be regenerated.
#[test]
fn a_result_in_format_1_opens() {
    let (desk, stored) = (
        Desk::new(),
        repository("crates/sensedrift/tests/compare/format-1"),
    );
    save_again(&stored, &desk.path("out"));
    assert_holds_its_columns(&desk.read("out/scores.tsv"), &stored.join("scores.tsv"));
    let words = desk.table("out/words.tsv");
    assert_eq!(
        [
            &words[0]["word"],
            &words[0]["score"],
            &words[0]["threshold"]
        ],
        ["mouse", "0.328455", "0.292551"]
    );
    assert_eq!(number(&desk.table("out/shares.tsv")[0], "share"), 0.916667);
}

/// This folder too was written by the first release.
#[test]
fn a_type_based_result_in_format_1_opens() {
    let (desk, stored) = (
        Desk::new(),
        repository("crates/sensedrift/tests/compare/format-1-sgns"),
    );
    save_again(&stored, &desk.path("out"));
    save_again(&desk.path("out"), &desk.path("again"));
    assert_holds_its_columns(&desk.read("again/scores.tsv"), &stored.join("scores.tsv"));
    for file in ["vectors/1900.vec", "vectors/2020.vec"] {
        assert_eq!(
            desk.read(&format!("again/{file}")),
            fs::read_to_string(stored.join(file)).unwrap()
        );
    }
    let lines = |text: String| {
        text.lines()
            .map(String::from)
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(
        lines(desk.read("again/neighbours.tsv")),
        lines(fs::read_to_string(stored.join("neighbours.tsv")).unwrap())
    );
    assert_eq!(desk.json("again/run.json")["settings"]["dimensions"], 4);
    assert!(desk.run("show again mouse").contains(" → "));
}

#[test]
fn a_head_is_trained_from_named_senses_and_used() {
    let desk = Desk::new();
    let table = many_uses(60);
    let labelled = table.lines().zip(
        ["sense"]
            .into_iter()
            .chain(["money", "river"].into_iter().cycle()),
    );
    desk.write(
        "uses.tsv",
        labelled
            .map(|(line, sense)| format!("{line}\t{sense}\n"))
            .collect::<String>(),
    );
    desk.run("train-head uses.tsv --model tiny --steps 3 --out own.safetensors");
    desk.run("compare uses.tsv --model tiny --head own.safetensors --out out");
    assert_eq!(desk.json("out/run.json")["settings"]["space"], "sense");

    desk.copy("crates/encoder/tests/fixtures/tiny-bert", "other");
    assert!(
        desk.fail("compare uses.tsv --model other --head own.safetensors")
            .contains("The head is for tiny")
    );
    let mut bytes = fs::read(desk.path("own.safetensors")).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    for damaged in [&bytes[..], &bytes[..100], &[]] {
        desk.write("own.safetensors", damaged);
        assert!(
            desk.fail("compare uses.tsv --model tiny --head own.safetensors")
                .contains("damaged")
        );
    }
}
