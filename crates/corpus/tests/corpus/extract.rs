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
        let sample = folder.read(&format!("texts --periods 2000-2099,1900-1999 {words}"));
        let _ = fs::remove_dir_all(folder.path("out"));
        write_uses(&sample, &folder.path("out")).unwrap();
        assert!(sample == folder.read("out"), "{words}");
        assert!(
            sample == folder.read("out/data --periods 2000-2099,1900-1999"),
            "{words}"
        );
    }
    let table = fs::read_to_string(folder.path("out/data/river/uses.csv")).unwrap();
    assert!(table.starts_with(USES_HEADER) && !table.contains("\t="));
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
    assert_eq!(edited.background.len(), sample.background.len());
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
