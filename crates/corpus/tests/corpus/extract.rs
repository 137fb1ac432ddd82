use std::fs;

use sensedrift_corpus::write_uses;

use crate::support::*;

#[test]
fn extracted_uses_read_back_to_the_same_sample() {
    let folder = corpus();
    folder.write(
        "texts/1950-odd.txt",
        "\"A river.\"\n=cmd|river\nThe ſmall\triver, \"\"so\"\".\nAux and/or con, Con.",
    );
    folder.write("list.txt", "river\nabsent\nand/or\ncon\nCon\naux\nletter");
    for words in [
        "--min-uses 5",
        "--words @list.txt --max-uses 9999 --neighbours",
        "--words @list.txt --max-uses 9999",
    ] {
        let mut sample = folder.read(&format!("texts --periods 2000-2099,1900-1999 {words}"));
        let _ = fs::remove_dir_all(folder.path("out"));
        write_uses(&sample, &folder.path("out")).unwrap();
        sample.left_out.clear();
        assert!(sample == folder.read("out"), "{words}");
        assert!(
            sample == folder.read("out/data --periods 2000-2099,1900-1999"),
            "{words}"
        );
    }
    let table = fs::read_to_string(folder.path("out/data/river/uses.csv")).unwrap();
    assert!(table.starts_with(USES_HEADER) && !table.contains("\t=") && !table.contains('"'));
    assert!(
        table
            .lines()
            .all(|line| line.split('\t').filter(|cell| !cell.is_empty()).count() == 9)
    );
}

#[test]
fn edits_to_an_extract_are_followed() {
    let folder = corpus();
    let sample = folder.read(&format!(
        "texts {CENTURIES} --words river,bank --max-uses 3"
    ));
    write_uses(&sample, &folder.path("out")).unwrap();
    let table = fs::read_to_string(folder.path("out/data/river/uses.csv")).unwrap();
    let mut lines: Vec<String> = table.lines().map(String::from).collect();
    lines.remove(1);
    lines[1] = lines[1].replace("Ruritania", "Elbonia");
    lines.push("river\t \t \t2000-2099\tnew\t \tA river.\t2:7\t0:8".into());
    folder.write("out/data/river/uses.csv", lines.join("\n"));
    fs::remove_dir_all(folder.path("out/data/bank")).unwrap();

    let edited = folder.read("out");
    assert_eq!(
        (edited.words.len(), &edited.words[0].counts),
        (1, &sample.words[0].counts)
    );
    assert!((1100..=sample.background.len()).contains(&edited.background.len()));
    folder.write("out/sensedrift-uses.json", "{");
    assert!(folder.error("out").contains("damaged"));
    fs::remove_file(folder.path("out/sensedrift-uses.json")).unwrap();
    assert_eq!(uses(&edited), uses(&folder.read("out")));
    assert_eq!(
        uses(&edited)
            .iter()
            .filter(|text| text.contains("Elbonia") || text.contains(": A [river]"))
            .count(),
        2
    );
}

fn table(folder: &Folder, word: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(folder.path(&format!("out/data/{word}/uses.csv"))).unwrap();
    text.lines()
        .map(|line| line.split('\t').map(String::from).collect())
        .collect()
}

#[test]
fn a_deleted_row_is_gone_from_the_folder() {
    let rows = "id,period,author,sense,text\nletter-7,old,Ann,x,It rained all day. My secret river runs here. We went home late.\n\
        b,new,,,It rained all day. The river is wide. So they all say. And that is all.\nc,old,Bo,,A river bends there.\n";
    for options in ["--seed 1", "--neighbours"] {
        let folder = Folder::with(&[("t.csv", rows)]);
        let sample = folder.read(&format!(
            "t.csv --words river --lang en --lemmas stemmer {options}"
        ));
        write_uses(&sample, &folder.path("out")).unwrap();
        assert_eq!(folder.read("out"), sample);
        let side_file = fs::read_to_string(folder.path("out/sensedrift-uses.json")).unwrap();
        assert!(
            !["secret", "wide", "bends", "\"Bo\""]
                .iter()
                .any(|text| side_file.contains(text)),
            "{side_file}"
        );

        let mut lines = table(&folder, "river");
        assert_eq!(lines[0][9..], ["author", "source_sense"]);
        lines.retain(|line| line[5] != "letter-7");
        folder.write(
            "out/data/river/uses.csv",
            lines
                .iter()
                .map(|line| line.join("\t") + "\n")
                .collect::<String>(),
        );
        let left = folder.read("out");
        assert!(
            left.words[0].uses.len() == 2
                && left
                    .passages
                    .iter()
                    .all(|passage| !passage.text.contains("secret"))
        );
    }
}

#[test]
fn offsets_mark_the_target_and_its_sentence_after_durels_replacements() {
    let folder = Folder::with(&[(
        "t.txt",
        "Cæsar kom̃t. Så læste vi om floden her. Slut på det.",
    )]);
    let sample = folder.read("t.txt --words floden --lang da --lemmas stemmer --neighbours");
    write_uses(&sample, &folder.path("out")).unwrap();
    let row = &table(&folder, "floden")[1];
    let shown: Vec<char> = row[6]
        .replace('æ', "ae")
        .replace("m̃", "mm")
        .chars()
        .collect();
    let marked = |offsets: &str| {
        let (start, end) = offsets.split_once(':').unwrap();
        String::from_iter(&shown[start.parse().unwrap()..end.parse().unwrap()])
    };
    assert_eq!(
        [marked(&row[7]), marked(&row[8])],
        ["floden", "Så laeste vi om floden her."]
    );
    assert_eq!(folder.read("out"), sample);
}

#[test]
fn a_folder_of_format_1_opens_whole() {
    let sample = read_in(&fixtures(), "uses-format-1").unwrap();
    assert_eq!(
        uses(&sample),
        [
            "1900-1999: The [mice] ate Cæsar",
            "2000-2099: Click the [mouse]"
        ]
    );
    let lemmas = sample
        .preprocessed(sensedrift_corpus::Preprocess::Lemma)
        .unwrap();
    assert_eq!(uses(&lemmas)[0], "1900-1999: the [mouse] eat Cæsar");
    assert_eq!(
        (
            sample.background.len(),
            sample.periods[0].words,
            &*sample.documents[0].name
        ),
        (3, Some(7), "a")
    );
}
