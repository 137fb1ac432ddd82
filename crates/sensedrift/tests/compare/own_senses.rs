//! `--senses` and the command `senses`, with the default model.

use super::*;

const DICTIONARY: &str = "word,sense,gloss,example
mouse,rodent,a small animal with a long tail,The cat caught a mouse in the barn.
cloud,sky,a mass of water drops that floats in the sky,Dark clouds brought rain.
cloud,computing,servers on the internet that store data and run software,We keep our files in the cloud.
bread,food,food baked from flour and water,
";

fn senses_of<'a>(rows: &'a [Row], word: &str) -> Vec<&'a Row> {
    rows.iter().filter(|row| row["word"] == word).collect()
}

#[test]
fn what_the_dictionary_lacks_comes_first() {
    let desk = Desk::new();
    desk.write("dictionary.csv", DICTIONARY);
    let said = desk.run("senses texts/1900.txt texts/2020.txt --senses dictionary.csv --out out");
    assert!(said.contains("lacks a sense of 1 word"), "{said}");
    let inventory = desk.table("out/inventory.tsv");
    assert_eq!(
        [
            &inventory[0]["word"],
            &inventory[0]["sense"],
            &inventory[0]["new"]
        ],
        ["mouse", "new-1", "1"]
    );
    assert!(
        senses_of(&inventory, "cloud")
            .iter()
            .all(|row| row["new"] == "0" && number(row, "n") >= 3.0)
    );

    let uses = desk.table("out/senses.tsv");
    assert_eq!([&uses[0]["lemma"], &uses[0]["sense"]], ["mouse", "new-1"]);
    let novelty = |sense: &str| {
        let own: Vec<_> = uses.iter().filter(|row| row["sense"] == sense).collect();
        own.iter().map(|row| number(row, "novelty")).sum::<f64>() / own.len() as f64
    };
    assert!(novelty("new-1") > 1.5 * novelty("rodent"));
    assert!(desk.run("show out mouse").contains("Sense rodent"));
    assert!(desk.read("out/report.html").len() > 10_000);
}

#[test]
fn every_figure_follows_an_edited_table() {
    let desk = Desk::new();
    desk.run(&format!("compare {EXAMPLE} --out first"));
    let mut uses = desk.table("first/senses.tsv");
    for row in &mut uses {
        let name = match (&*row["lemma"], &*row["sense"]) {
            ("mouse", _) => "any mouse",
            ("cloud", "2") => "online",
            (_, sense) => sense,
        };
        row.insert("sense".into(), name.to_owned());
    }
    // As a spreadsheet saves it, with semicolons and quotes.
    let line = |cells: Vec<&String>| {
        let quoted: Vec<_> = cells
            .iter()
            .map(|cell| format!("\"{}\"", cell.trim().replace('"', "\"\"")))
            .collect();
        quoted.join(";") + "\r\n"
    };
    let rows = uses.iter().map(|row| line(row.values().collect()));
    desk.write(
        "edited.csv",
        line(uses[0].keys().collect()) + &rows.collect::<String>(),
    );
    desk.run(&format!(
        "compare {EXAMPLE} --senses edited.csv --out second"
    ));

    assert_eq!(desk.json("second/run.json")["work"]["passages_encoded"], 0);
    let [before, after] = ["first", "second"].map(|run| desk.table(&format!("{run}/words.tsv")));
    let [mouse, merged] = [&before, &after].map(|rows| senses_of(rows, "mouse")[0]);
    assert_eq!(
        [&mouse["changed"], &merged["changed"], &merged["score"]],
        ["1", "0", "0.000000"]
    );
    // A new name alone changes no figure.
    assert_eq!(
        senses_of(&before, "cloud")[0]["score"],
        senses_of(&after, "cloud")[0]["score"]
    );
    let shares = desk.table("second/shares.tsv");
    assert!(
        senses_of(&shares, "mouse")
            .iter()
            .all(|row| row["sense"] == "any mouse" && number(row, "share") == 1.0)
    );
    assert!(desk.run("show second cloud").contains("“online”"));
}

#[test]
fn a_first_attestation_says_what_it_is_first_in() {
    let desk = Desk::new();
    for (options, among) in [("--max-uses all", "corpus"), ("--max-uses 4", "sample")] {
        desk.run(&format!(
            "senses texts --words mouse --min-uses 2 {options} --out out"
        ));
        assert!(
            desk.table("out/inventory.tsv")
                .iter()
                .all(|row| row["first_in"] == among)
        );
    }
}
