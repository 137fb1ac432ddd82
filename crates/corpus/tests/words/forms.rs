use sensedrift_corpus::{PartialSample, Sample, Scan, Shard, Watch};

use crate::support::*;
use crate::{forms_of, has_choice, names};

fn read(old: &str, new: &str, options: &str) -> Sample {
    Folder::with(&[("old.txt", old), ("new.txt", new)]).read(&format!("old.txt new.txt {options}"))
}

#[test]
fn the_dictionary_finds_irregular_forms_and_parts_families() {
    let text = "Der Bäcker nahm das Brot. Ein Fischer nimmt den Fisch. Die Fische hat ein Kind den Fischern genommen. \
        Das Kind will das Boot nehmen.";
    let listed = read(text, text, "--lang de --words nehmen,Fisch,fischer");
    assert!(has_choice(
        &listed,
        "de dictionary of simplemma 2.0.0 (ODbL"
    ));
    let texts = |sample: &Sample, name: &str| {
        let mut texts: Vec<String> = word(sample, name)
            .forms
            .iter()
            .map(|form| form.text.clone())
            .collect();
        texts.sort();
        texts.join(" ")
    };
    let discovered = read(text, text, "--lang de --min-uses 2");
    for (name, lemma, forms) in [
        ("nehmen", "nehmen", "genommen nahm nehmen nimmt"),
        ("Fisch", "Fisch", "Fisch Fische"),
        ("fischer", "Fischer", "Fischer Fischern"),
    ] {
        assert_eq!(texts(&listed, name), forms);
        assert_eq!(texts(&discovered, lemma), forms);
    }
    let stemmed = read(text, text, "--lang de --words nehmen --lemmas stemmer");
    assert_eq!(forms_of(&stemmed, "nehmen"), "nehmen");
    assert!(has_choice(&stemmed, "No dictionary is used"));
}

#[test]
fn a_spelling_of_two_words_names_the_other() {
    let text =
        "Die Räte billigen den Plan. Die Tat war gut, und er tat es. Sie kauft billige Schuhe.";
    let sample = read(text, text, "--lang de --words billigen,Tat,billig");
    assert_eq!(forms_of(&sample, "billigen"), "billigen=billig");
    assert_eq!(forms_of(&sample, "Tat"), "Tat");
    assert_eq!(word(&sample, "billig").counts, [1, 1]);
    assert!(
        sample
            .skipped
            .iter()
            .any(|skipped| skipped.examples.contains(&"billig: billigen".into()))
    );

    let without_case = read(text, &text.to_lowercase(), "--lang de --words Tat");
    assert_eq!(word(&without_case, "Tat").counts, [1, 2]);
    assert_eq!(forms_of(&without_case, "Tat"), "Tat=tun");

    let text = "It means that we lack the means. I saw two saws.";
    let sample = read(text, text, "--lang en --words means,saw");
    assert_eq!(forms_of(&sample, "means"), "means=mean");
    assert_eq!(forms_of(&sample, "saw"), "saw=see saws");

    let folder = Folder::with(&[
        ("t.txt", "Two axes and an axe."),
        ("l.csv", "form,lemma\naxes,axe\naxes,axis\n"),
    ]);
    assert_eq!(
        forms_of(
            &folder.read("t.txt --lang en --words axe --lemmas @l.csv"),
            "axe"
        ),
        "axe axes=axis"
    );
}

#[test]
fn a_hyphen_makes_no_other_word() {
    let (old, new) = (
        "A rail-road and two rail‐roads on a well-made road.",
        "The railroad is well-made, as railroads are well-made.",
    );
    for lemmas in ["dictionary", "stemmer"] {
        for name in ["railroad", "rail-road"] {
            let sample = read(
                old,
                new,
                &format!("--lang en --lemmas {lemmas} --words {name}"),
            );
            assert_eq!(sample.words[0].counts, [2, 2], "{name}, {lemmas}");
        }
        let sample = read(
            &old.repeat(2),
            new,
            &format!("--lang en --lemmas {lemmas} --min-uses 2"),
        );
        assert_eq!(word(&sample, "railroad").counts, [4, 2]);
        assert!(names(&sample).iter().all(|name| !name.contains('-')));
    }
    assert_eq!(
        read(
            "A rail road.",
            "A rail - road.",
            "--lang en --words railroad"
        )
        .words[0]
            .counts,
        [0, 0]
    );
}

#[test]
fn historical_spellings_are_counted_together() {
    let old = "Das Thal hat eine Thür zum Fluß. Die Thäler der Cultur am Fluß sind ohne Thüren und Cultur.";
    let new =
        "Das Tal hat eine Tür zum Fluss. Die Täler der Kultur am Fluss sind ohne Türen und Kultur.";
    for options in [
        "--words Tal,Tür,Fluss,Kultur",
        "--words Thal,Thür,Fluß,Cultur",
        "--min-uses 2",
        "--min-uses 2 --lemmas stemmer",
    ] {
        let sample = read(old, new, &format!("--lang de {options}"));
        let counts: Vec<&[u64]> = sample.words.iter().map(|word| &*word.counts).collect();
        assert_eq!(counts, [[2, 2]; 4], "{options}: {:?}", names(&sample));
    }
}

#[test]
fn rival_spellings_are_one_word_only_if_they_take_turns() {
    let (old, new) = (
        "The harbour is full. Two harbours lie here.",
        "The harbor is dry. No harbors are left.",
    );
    for options in ["--words harbor", "--min-uses 2"] {
        let sample = read(old, new, &format!("--lang en {options}"));
        assert_eq!(word(&sample, "harbor").counts, [2, 2]);
        assert_eq!(word(&sample, "harbor").uses.len(), 4);
    }
    let both = "Han spelar golf på ett golv. Golf är bra, och golv är hårda.";
    let sample = read(both, both, "--lang sv --words golv --lemmas stemmer");
    assert_eq!(sample.words[0].counts, [2, 2]);
    assert_eq!(skipped(&sample, "taken for another word"), 1);
}

#[test]
fn shards_agree_on_spellings_and_homographs() {
    let folder = Folder::with(&[]);
    for file in 0..6 {
        let (period, harbor) = [("old", "harbour"), ("new", "harbor")][file % 2];
        let line = |n| format!("We saw {file}{n} ships in the {harbor}.\n");
        folder.write(
            &format!("c/{period}/{file}.txt"),
            (0..50).map(line).collect::<String>(),
        );
    }
    let command_line = "c --lang en --words harbor,see --max-uses 10";
    let ((inputs, options), watch) = (parse(&folder.path(""), command_line), Watch::default());
    let plan = serde_json::to_string(&Scan::plan(&inputs, &options, &watch).unwrap()).unwrap();
    let scan: Scan = serde_json::from_str(&plan).unwrap();
    let mut partial = PartialSample::default();
    for index in 0..3 {
        let part = scan.sample(Shard { index, of: 3 }, &[], &watch).unwrap();
        partial.merge(serde_json::from_str(&serde_json::to_string(&part).unwrap()).unwrap());
    }
    let sample = scan.finish(partial).unwrap();
    assert_eq!(sample, folder.read(command_line));
    assert_eq!(word(&sample, "harbor").uses.len(), 20);
    assert_eq!(forms_of(&sample, "see"), "saw=saw");
}

#[test]
fn a_phrase_given_as_a_form_stays_one() {
    let folder = Folder::with(&[
        (
            "t.txt",
            "A motor car, a motor, an ice cream, ice, and it goes as it went.",
        ),
        (
            "list.txt",
            "automobile: motor car\nicecream: ice cream\ngo: goes gone went\n",
        ),
    ]);
    let sample = folder.read("t.txt --lang en --words @list.txt");
    assert_eq!(
        ["automobile", "icecream", "go"].map(|name| forms_of(&sample, name)),
        ["motor car", "ice cream", "goes went"]
    );
    assert!(has_choice(&sample, "\"motor car\""));
}

#[test]
fn many_phrases_may_share_their_first_word() {
    let list: String = (0..5000)
        .map(|n| format!("the w{n}\nthe w{n} end\n"))
        .collect();
    let folder = Folder::with(&[
        ("t.txt", "It is the w17 end, not the w4999, the end."),
        ("list.txt", &list),
    ]);
    let sample = folder.read("t.txt --lang en --lemmas stemmer --words @list.txt");
    let found = sample.words.iter().filter(|word| word.counts == [1]);
    assert_eq!(
        Vec::from_iter(found.map(|word| &*word.name)),
        ["the w17", "the w17 end", "the w4999"]
    );
}

#[test]
fn a_period_in_one_case_says_nothing_of_names() {
    let text = "They sail to Norway with wool. We sell wool in Norway too.";
    for other in [text.to_lowercase(), text.to_uppercase()] {
        let sample = read(text, &other, "--lang en --words Norway,wool");
        assert_eq!(word(&sample, "Norway").name_shares, [1.0, 1.0]);
        assert_eq!(word(&sample, "wool").name_shares, [0.0, 0.0]);
        assert_eq!(
            names(&read(text, &other, "--lang en --min-uses 2")),
            ["wool"]
        );
    }
}

#[test]
fn discovery_keeps_words_that_appeared_or_vanished() {
    let folder = Folder::with(&[
        ("z.txt", "A coach, a coach, a barge and the road, the road."),
        (
            "a.txt",
            "A barge, a barge, a tram, a tram and the road, the road.",
        ),
        (
            "m.txt",
            "A radio, a radio, a barge, a coach and the road, the road.",
        ),
    ]);
    let sample = folder.read("z.txt a.txt m.txt --lang en --min-uses 2");
    // The coach is missing only in the middle, and the barge never is.
    assert_eq!(names(&sample), ["radio", "road", "tram"]);
}
