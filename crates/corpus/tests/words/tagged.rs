use sensedrift_corpus::Sample;

use crate::support::*;
use crate::{forms_of, has_choice};

/// Spaces stand for tabs and commas for line ends.
fn lines(tokens: &str) -> String {
    tokens
        .replace(' ', "\t")
        .replace(",\t", "\n")
        .replace('~', " ")
        + "\n"
}

fn read(name: &str, tokens: &str, options: &str) -> Sample {
    Folder::with(&[(name, &lines(tokens))])
        .read(&format!("{name} --lang en --lemmas stemmer {options}"))
}

#[test]
fn lempos_gives_lemma_and_class_and_glue_takes_a_space_away() {
    let tokens =
        "<s>, Geese goose-n, <g/>, ' '-x, flies fly-n, fly fly-v, \" \"-x, <g/>, off off-a, </s>";
    let sample = read("t.vert", tokens, "--words goose,fly_nn");
    assert_eq!(
        uses(&sample),
        ["t: Geese' [flies] fly \"off", "t: [Geese]' flies fly \"off"]
    );
    assert!(has_choice(&sample, "read as word,lempos"));
}

#[test]
fn a_normalised_or_lower_case_column_is_not_the_lemma() {
    let tokens = "Olde olde old JJ old, houses houses houses NNS house, stoode stoode stood VBD stand, \
        vpon vpon upon IN upon, hylles hylles hills NNS hill, and and and CC and, a a a DT a, house house house NN house, \
        standeth standeth stands VBZ stand";
    let sample = read("t.vrt", tokens, "--words house,stand");
    assert!(has_choice(&sample, "read as word,-,-,pos,lemma"));
    assert_eq!(forms_of(&sample, "stand"), "standeth stoode");
    let named = read(
        "t.vrt",
        tokens,
        "--words stand --token-columns orig,lc,word,pos,lemma",
    );
    assert_eq!(forms_of(&named, "stand"), "stands stood");
}

#[test]
fn each_member_of_a_lemma_set_matches_and_is_a_homograph() {
    let tokens = "<!--~#vrt~positional-attributes:~word~lemma/~pos~-->, axes |axe|axis| NN, axe |axe| NN, and | CC, tools |tool| NN";
    let sample = read("t.vrt", tokens, "--words axe,axis");
    assert_eq!(forms_of(&sample, "axe"), "axe axes=axis");
    assert_eq!(forms_of(&sample, "axis"), "axes=axe");
}

#[test]
fn compound_marks_are_not_part_of_a_lemma() {
    let tokens = "1 Sawmills saw#mill NOUN, 2 saw-mills saw-mill NOUN, 3 sawmill saw_mill NOUN, 4 mills mill NOUN";
    assert_eq!(
        read("t.conllu", tokens, "--words sawmill").words[0].counts,
        [3]
    );
    assert_eq!(
        crate::names(&read("t.conllu", tokens, "--min-uses 2")),
        ["sawmill"]
    );
}

#[test]
fn conll_columns_may_be_declared_or_named() {
    let plus =
        "#~global.columns~=~FORM~UPOS~LEMMA~MISC, Geese NOUN goose SpaceAfter=No, ! PUNCT ! _";
    assert_eq!(
        uses(&read("t.conllup", plus, "--words goose")),
        ["t: [Geese]!"]
    );
    let predicted = "1 Geese _ goose _ NNS";
    let sample = read(
        "t.conll",
        predicted,
        "--words goose_nn --token-columns id,form,gold,lemma,goldpos,pos",
    );
    assert_eq!(uses(&sample), ["t: [Geese]"]);
}

#[test]
fn coha_files_give_their_texts_without_markers() {
    let gap = "@ @ ii, ".repeat(10);
    let old = format!(
        "@@71  , Geese goose nn2, flew fly vvd, {gap}over over ii, geese goose nn2, <eos> <eos> <eos>, \
        Then then rt, <p> <p> null, @@72  , One one mc1, goose goose nn1, @ @ ii, home home nn1"
    );
    let sample = read("t.txt", &old, "--words goose");
    assert_eq!(
        uses(&sample),
        [
            "t: One [goose] @ home",
            "t: [Geese] flew",
            "t: over [geese]"
        ]
    );
    assert_eq!(
        (sample.periods[0].documents, skipped(&sample, "runs of @")),
        (2, 1)
    );

    let text = |id| {
        (0..150).map(move |n| {
            format!("{id} {n}0 geese goose nn2, {id} {n}1 landed land vvd, {id} {n}2 . . y")
        })
    };
    let folder = Folder::with(&[
        (
            "wlp.txt",
            &lines(&Vec::from_iter(text(71).chain(text(72))).join(", ")),
        ),
        ("sources.csv", "document,year\n71,1850\n72,1950\n"),
    ]);
    let sample = folder.read(
        "wlp.txt --lang en --words goose --metadata @sources.csv --periods 1800-1899,1900-1999",
    );
    assert!(has_choice(&sample, "read as text_id,-,word,lemma,pos"));
    assert_eq!(sample.words[0].counts, [150, 150]);
}

#[test]
fn columns_are_settled_once_for_each_input() {
    let folder = Folder::with(&[
        (
            "a/1.vrt",
            &lines("Dogs NNS dog, barked VBD bark, loudly RB loudly"),
        ),
        // Alone, this file would show no lemma column.
        ("a/2.vrt", &lines("Geese NNS goose")),
        ("b/1.vrt", &lines("Geese goose NNS, honked honk VBD")),
    ]);
    let sample = folder.read("a b --lang en --words goose_nn");
    assert_eq!(sample.words[0].counts, [1, 1]);
    assert!(
        has_choice(&sample, "of a are read as word,pos,lemma")
            && has_choice(&sample, "of b are read as word,lemma,pos")
    );
    assert!(
        folder
            .error("a b --token-columns pos,lemma")
            .contains("one column word")
    );
    assert!(
        folder
            .error("a b --token-columns word,pos,norm,lemma")
            .contains("names 4 columns, and the tokens have 3")
    );
    folder.write("t.txt", "Plain words.");
    assert!(
        folder
            .error("t.txt --token-columns word,lemma")
            .contains("none was found")
    );
}
