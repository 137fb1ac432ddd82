use sensedrift_corpus::{Sample, Watch, visit_sentences};

use crate::support::*;

fn forms(sample: &Sample, name: &str) -> String {
    let mut forms: Vec<&str> = word(sample, name)
        .forms
        .iter()
        .map(|form| &*form.text)
        .collect();
    forms.sort_unstable();
    forms.join(" ")
}

/// Each line of `families` is a word's forms, its name first. No two lines may merge.
fn assert_families(language: &str, lemmas: &str, families: &str) {
    let text: String = families
        .split_whitespace()
        .map(|form| format!("x, {form} x.\n"))
        .collect();
    let folder = Folder::with(&[("t.txt", &text.repeat(2))]);
    let names: Vec<&str> = families
        .lines()
        .map(|line| line.split_whitespace().next().unwrap())
        .collect();
    let listed = folder.read(&format!(
        "t.txt --lang {language} --lemmas {lemmas} --words {}",
        names.join(",")
    ));
    let discovered = folder.read(&format!(
        "t.txt --lang {language} --lemmas {lemmas} --min-uses 2"
    ));
    for (name, line) in names.iter().zip(families.lines()) {
        let mut expected: Vec<&str> = line.split_whitespace().collect();
        expected.sort_unstable();
        assert_eq!(forms(&listed, name), expected.join(" "));
        let holder = discovered
            .words
            .iter()
            .find(|word| word.forms.iter().any(|form| form.text == *name));
        assert_eq!(
            forms(&discovered, &holder.expect(name).name),
            expected.join(" ")
        );
    }
}

#[test]
fn english_inflections_join_and_derivations_do_not() {
    let families = "general generals\ngeneration generations\ngenerous\ngenerate generated\nuniversity universities\nuniverse\n\
         organ organs\norganisation\norganize organizing\nunit units\nunite united\nplan planned plans\nplane planed planes\n\
         study studies studied studying\nchild children\nbuy bought buys\nnew\nnews\nneed needs needed\naid aided\naide aides\n\
         hope hoping\nhop hopping\nwork worked\nworker workers\nopen opened\nopenness\nagree agreed agrees\nfree freed";
    assert_families("en", "stemmer", families);
    assert_families("en", "dictionary", families);
}

#[test]
fn other_languages_join_inflections_too() {
    assert_families(
        "it",
        "stemmer",
        "generale generali\ngenerazione generazioni\ngeneroso generosa generosi\ngatto gatti\nparlare parlava parlato\norgano organi\norganismo organismi",
    );
    assert_families(
        "es",
        "stemmer",
        "general generales\ngeneración generaciones\ngeneroso generosas\nuniverso universos\nuniversidad universidades\ncasa casas",
    );
    assert_families(
        "fr",
        "stemmer",
        "cheval chevaux\nunivers\nuniversité universités\norgane organes\norganisme organismes\nchanter chantait chantée",
    );
    assert_families(
        "de",
        "stemmer",
        "haus häuser hauses\nzeit zeiten\nzeitung zeitungen\nfreund freunde\nfreundlich freundliche\nkaufen kaufte gekauft",
    );
    assert_families(
        "sv",
        "stemmer",
        "kyrka kyrkan kyrkor\nkyrklig kyrkliga\nfärg färger färgerna",
    );
    assert_families("ru", "stemmer", "книга книги книгой\nстол столы столами");
}

#[test]
fn german_case_parts_nouns_from_verbs() {
    let text = "Der Wagen des Mannes steht im Hof. Die Kinder wagen den Sprung. Das Haus der Frau.";
    let sample = Folder::with(&[("t.txt", text)]).read("t.txt --lang de --words Wagen,wagen");
    assert_eq!(
        (forms(&sample, "Wagen"), forms(&sample, "wagen")),
        ("Wagen".into(), "wagen".into())
    );
}

#[test]
fn phrases_tags_and_unspaced_scripts_match() {
    let folder = Folder::with(&[
        (
            "en.txt",
            "Prime ministers send e-mails. In his prime, ministers planed planes.",
        ),
        ("tagged.txt", "the plane_nn will plane"),
        ("zh.txt", "这种病毒很危险。他生病，毒药无效。"),
    ]);
    let sample = folder.read("en.txt --lang en --words prime~minister,e-mail,plane_nn,absent");
    assert_eq!(
        ["prime minister", "e-mail", "plane_nn", "absent"].map(|name| forms(&sample, name)),
        ["Prime ministers", "e-mails", "planes", ""]
    );
    assert_eq!(
        uses(&folder.read("tagged.txt --words plane_nn")),
        ["tagged: the [plane]_nn will plane"]
    );
    assert_eq!(
        uses(&folder.read("zh.txt --words 病毒")),
        ["zh: 这种[病毒]很危险。"]
    );
    assert!(folder.error("zh.txt").contains("--words"));
}

#[test]
fn listed_forms_and_lemma_tables_replace_the_stemmer() {
    let folder = Folder::with(&[
        ("t.txt", "A person, persons and people."),
        ("lemmas.tsv", "person\tpeople\nperson\tfolk\n"),
    ]);
    for list in [
        "person: people\n",
        "Word;Note;Forms\nperson;a note;people, folk\n",
        "person\tpeople\nox\toxen\n",
    ] {
        folder.write("list.csv", list);
        assert_eq!(
            forms(&folder.read("t.txt --lang en --words @list.csv"), "person"),
            "people person",
            "{list}"
        );
    }
    assert_eq!(
        forms(
            &folder.read("t.txt --lang en --words person --lemmas @lemmas.tsv"),
            "person"
        ),
        "people person"
    );
    assert_eq!(
        forms(
            &folder.read("t.txt --lang en --words person --lemma-forms-only"),
            "person"
        ),
        "person"
    );
}

#[test]
fn word_lists_may_be_typed_any_way() {
    let folder = Folder::with(&[("t.txt", "A cat.")]);
    let lists = [
        "term\ncat\nword\n",
        "\u{FEFF}# mine\r\n1. term\r\n\r\n2. cat # a pet\r\n3. word\r\n",
        "term, cat, word",
        "term, cat,\nword\ncat",
        "term 0\ncat 1\nword 0",
        "term\t0.5\ncat\t0.1\nword\t0",
        "Word\nterm\ncat\nword",
    ];
    for list in lists {
        folder.write("list.txt", list);
        let names: Vec<String> = folder
            .read("t.txt --words @list.txt")
            .words
            .into_iter()
            .map(|word| word.name)
            .collect();
        assert_eq!(names, ["term", "cat", "word"], "{list}");
    }
    folder.write("list.csv", "cat,a pet\ndog,another\n");
    assert!(
        folder
            .error("t.txt --words @list.csv")
            .contains("several columns")
    );
    assert!(
        folder
            .error("t.txt --words missing.txt")
            .contains("missing.txt")
    );
}

#[test]
fn discovery_drops_names_but_keeps_a_word_that_became_one() {
    let text = |apple: &str| {
        (0..40)
            .map(|n| format!("They sold {n} {apple} goods to London on twenty carts.\n"))
            .collect::<String>()
    };
    let sample = Folder::with(&[
        ("old.txt", &text("apple")),
        ("new.txt", &(text("Apple") + "Once.")),
    ])
    .read("old.txt new.txt --lang en");
    let names: Vec<String> = sample
        .words
        .iter()
        .map(|word| word.name.to_lowercase())
        .collect();
    assert_eq!(names, ["apple", "cart", "goods", "sell"]);
    assert_eq!(sample.words[0].name_shares, [0.0, 1.0]);
    assert_eq!(skipped(&sample, "names in every period"), 1);
}

#[test]
fn the_token_stream_names_targets() {
    let folder = Folder::with(&[
        ("c/2001.txt", "Prime ministers fly Planes."),
        ("c/a-1901.txt", "No plane."),
    ]);
    let (inputs, options) = parse(
        &folder.path(""),
        "c --every 1 --lang en --words plane_nn,prime~minister",
    );
    let mut seen = Vec::new();
    let visited = visit_sentences(&inputs, &options, &Watch::default(), |period, tokens| {
        seen.push((period, tokens.join("|")))
    })
    .unwrap();
    assert_eq!(
        seen,
        [
            (0, "prime minister|fly|plane_nn".into()),
            (1, "no|plane_nn".into())
        ]
    );
    let periods: Vec<_> = visited
        .periods
        .iter()
        .map(|(number, period)| (*number, &*period.name))
        .collect();
    assert_eq!(periods, [(1, "1901"), (0, "2001")]);
}
