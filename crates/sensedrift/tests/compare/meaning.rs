//! With the default model and its head.

use sensedrift_pipeline::result::Comparison;

use super::*;

fn changed(rows: &[Row]) -> Vec<&str> {
    let mut words: Vec<_> = rows
        .iter()
        .filter(|row| row["changed"] == "1")
        .map(|row| &*row["word"])
        .collect();
    words.sort_unstable();
    words
}

#[test]
fn the_invented_example_finds_the_new_senses() {
    let desk = Desk::new();
    desk.run(&format!("compare {EXAMPLE} --out out"));
    let rows = desk.table("out/scores.tsv");
    assert_eq!(changed(&rows), ["cloud", "mouse"]);
    let result = Comparison::load(&desk.path("out")).unwrap();
    for row in result.ranking() {
        let is_new = ["cloud", "mouse"].contains(&row.name);
        assert_eq!(
            (
                result.words[row.word].senses.len() > 1,
                !row.result.gained.is_empty()
            ),
            (is_new, is_new),
            "{}",
            row.name
        );
    }

    desk.run("compare texts/1900.txt texts/2020.txt --words cloud --out alone");
    let among = rows.iter().find(|row| row["word"] == "cloud").unwrap();
    assert_eq!(desk.table("alone/scores.tsv")[0]["score"], among["score"]);
}

#[test]
fn only_the_sense_space_and_a_named_preset_have_the_adapter() {
    let desk = Desk::new();
    // The first release's built-in head, which must never be regenerated.
    let head = repository("crates/sensedrift/tests/compare/format-1-head.safetensors");
    desk.write("head.safetensors", fs::read(head).unwrap());
    desk.copy("crates/pipeline/presets/quick", "own");
    desk.write("uses.tsv", many_uses(8));
    for (options, space, has_adapter) in [
        ("--seed 0", "sense", true),
        (
            "--model FacebookAI/xlm-roberta-base@e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
            "sense",
            true,
        ),
        ("--adapter own --head own/head.safetensors", "sense", true),
        ("--preset quick --space raw", "raw", true),
        ("--space raw", "raw", false),
        ("--layers 2", "standard", false),
        ("--head head.safetensors", "sense", false),
    ] {
        desk.run(&format!("embed uses.tsv --out out {options}"));
        let run = desk.json("out/embed.json");
        assert_eq!(
            (
                run["settings"]["space"].as_str(),
                run["adapter"].is_string()
            ),
            (Some(space), has_adapter),
            "{options}"
        );
    }
    let said = desk.fail("embed uses.tsv --adapter own --head head.safetensors");
    assert!(said.contains("without an adapter"), "{said}");
}

#[test]
fn a_new_spelling_is_not_a_new_meaning() {
    let desk = Desk::new();
    desk.write(
        "texts/1900.txt",
        desk.read("texts/1900.txt")
            .replace("bread", "breade")
            .replace("horse", "horsse"),
    );
    desk.write(
        "words.txt",
        "bread: bread, breade\nhorse: horse, horsse\ncloud\n",
    );
    desk.run("compare texts/1900.txt texts/2020.txt --words words.txt --out out");
    assert_eq!(changed(&desk.table("out/scores.tsv")), ["cloud"]);
}

#[test]
#[ignore = "needs SENSEDRIFT_DATA"]
fn annotated_words_are_judged_as_people_judged_them() {
    let desk = Desk::new();
    desk.run("compare DATA/dwug_de --words abgebrüht,Engpaß,Ackergerät,Kubikmeter --out out");
    assert_eq!(
        changed(&desk.table("out/scores.tsv")),
        ["Engpaß", "abgebrüht"]
    );
}

#[test]
#[ignore = "needs SENSEDRIFT_DATA"]
fn semcor_is_read_for_training() {
    let folder = Path::new(&std::env::var("SENSEDRIFT_DATA").unwrap()).join("semcor");
    let tagged =
        sensedrift_corpus::sense_tagged::read(&folder, &Default::default(), &Default::default())
            .unwrap();
    let (first, tag) = (&tagged.texts[0].text, &tagged.texts[0].tags[0]);
    assert_eq!(
        (&first[tag.span.range()], &*tag.lemma, tag.class),
        ("said", "say%2", Some(32))
    );
    assert!(
        sensedrift_pipeline::preset::PresetName::Quick
            .preset()
            .head()
            .unwrap()
            .info
            .notices
            .contains(&tagged.notice.unwrap().trim().to_owned())
    );
}
