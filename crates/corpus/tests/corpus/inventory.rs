//! The user's own senses, and the tables that they are edited in.

use std::path::Path;

use rand::SeedableRng;
use sensedrift_corpus::inventory::{GivenSense, Inventory};
use sensedrift_corpus::{ReadOptions, Result, Sample, UsesWriter, safe_cell};

use crate::fuzz::mutate;
use crate::support::*;

const DICTIONARY: &str = "word,sense,gloss,example,indexes_target_token\n\
    mouse,rodent,\"a ſmall, grey animal\",The mouſe ran.,4:9\n\
    mouse,device,a pointer,,\n\
    mouse,rodent,,Two mice hid.,\n\
    mouse,device,,Click it.,\n\
    mouse,coward,,,\n\
    rat,rodent,a large one,,\n";

const AWKWARD: &str = "\"A mouse,\" he said, \"and a mouse.\"\n\n=mouse+1\n\n- a mouse; a list\n\n@mouse \"\"x\"\"\n\n+ A mouse, é, a mouse.\n\n\"Mouse\"\n\nCæsar's mouse.";

fn try_read(folder: &Folder, name: &str, sample: &Sample) -> Result<Inventory> {
    let options = parse(Path::new(""), "--lemmas stemmer").1;
    Inventory::read(&folder.path(name), sample, &options)
}

fn sample_of(text: &str, words: &str) -> (Folder, Sample) {
    let folder = Folder::with(&[("t.txt", text)]);
    let sample = folder.read(&format!("t.txt --lemmas stemmer --words {words}"));
    (folder, sample)
}

/// A line for each sense: its name, gloss, marked examples and uses.
fn shown(senses: &[GivenSense]) -> Vec<String> {
    let show = |sense: &GivenSense| {
        let examples = sense.examples.iter().map(|example| {
            let (text, range) = (&example.text, example.span.range());
            format!(
                "{}[{}]{}",
                &text[..range.start],
                &text[range.clone()],
                &text[range.end..]
            )
        });
        let gloss = sense.gloss.as_deref().unwrap_or("-");
        format!(
            "{}|{gloss}|{}|{:?}",
            sense.name,
            Vec::from_iter(examples).join(" "),
            sense.uses
        )
    };
    senses.iter().map(show).collect()
}

fn notes(inventory: &Inventory, reason: &str) -> Vec<String> {
    let matching = inventory
        .skipped
        .iter()
        .filter(|skipped| skipped.reason.contains(reason));
    matching
        .flat_map(|skipped| skipped.examples.clone())
        .collect()
}

#[test]
fn a_dictionary_gives_glosses_and_examples_however_it_is_saved() {
    let (folder, sample) = sample_of("A mouse and a dog.", "mouse_nn,dog --lang en");
    let expected = [
        "rodent|a small, grey animal|The [mouse] ran. Two [mice] hid.|[]",
        "device|a pointer||[]",
        "coward|-||[]",
    ];
    folder.write("d.csv", DICTIONARY);
    let inventory = try_read(&folder, "d.csv", &sample).unwrap();
    assert!(shown(&inventory.entries[0]) == expected && inventory.entries[1].is_empty());
    assert!(notes(&inventory, "lack their word")[0].ends_with("d.csv, line 5 (mouse_nn)"));
    assert_eq!(
        notes(&inventory, "no gloss or example"),
        ["mouse_nn: coward"]
    );
    assert_eq!(notes(&inventory, "not among the targets"), ["rat"]);
    let words = Inventory::words_in(&folder.path("d.csv"), &ReadOptions::default());
    assert_eq!(words.unwrap().unwrap(), ["mouse", "rat"]);

    let header = "word,sense,gloss,example";
    for variant in [
        DICTIONARY.replace(',', ";").replace("ſmall;", "ſmall,"),
        DICTIONARY.replace(
            header,
            "\u{FEFF}My senses\n\nLemma, SENSE ,Definition,Context",
        ),
        DICTIONARY.replace('\n', "\r\n,,,,\r\n"),
        DICTIONARY.replace("mouse,rodent,,", "MOUSE,Rodent ,,"),
        DICTIONARY.replace("\nmouse,device", "\n,device"),
        DICTIONARY.replace("4:9", "04:09:00"),
        DICTIONARY.replace("4:9", "4:9;11:14"),
        DICTIONARY.replace("mouse,rodent,,", "mouse.,rodent,,"),
        DICTIONARY.replace("4:9", "400:900"),
    ] {
        folder.write("v.csv", &variant);
        assert_eq!(
            shown(&try_read(&folder, "v.csv", &sample).unwrap().entries[0]),
            expected,
            "{variant}"
        );
    }
}

#[test]
fn a_file_that_holds_no_senses_is_refused_with_the_cause() {
    let (folder, sample) = sample_of("A mouse.", "mouse --lang en");
    for (content, cause) in [
        ("word,gloss\nmouse,a", "no column \"sense\""),
        ("sense,gloss\n1,a", "no column \"word\""),
        ("word,sense\nmouse,a", "no column \"gloss\" or \"example\""),
        (
            "word,sense,gloss\nmouse,,a",
            "no row has a word and a sense",
        ),
    ] {
        folder.write("d.csv", content);
        let error = try_read(&folder, "d.csv", &sample).unwrap_err().to_string();
        assert!(error.contains("d.csv") && error.contains(cause), "{error}");
    }
    assert!(
        try_read(&folder, "", &sample)
            .unwrap_err()
            .to_string()
            .contains("data.noun")
    );
}

#[test]
fn words_match_by_name_before_lemma_and_case() {
    let rows = "word,sense,gloss\nEssen,1,food\nessen,1,eat\nBank_nn,1,seat\nBank_vb,1,save\nWagen,1,cart\n";
    let (folder, sample) = sample_of("Wir essen das Essen.", "essen,Bank,wagen --lang de");
    folder.write("d.csv", rows);
    let entries = try_read(&folder, "d.csv", &sample).unwrap().entries;
    assert_eq!(
        Vec::from_iter(entries.iter().map(|senses| shown(senses).join(" "))),
        [
            "1|eat||[]",
            "Bank_nn 1|seat||[] Bank_vb 1|save||[]",
            "1|cart||[]"
        ]
    );
}

#[test]
fn an_old_or_stressed_form_is_found_by_its_likeness() {
    let (folder, sample) = sample_of("Вот дорога.", "дорога,могильник,kivi-valo --lang ru");
    folder.write("d.csv", "word,sense,example\nдорога,1,Шли по доро́ге домой\nмогильник,1,Там могильникъ былъ\nдорога,2,Он дома\nkivi-valo,1,se Ciui walosta on\n");
    let inventory = try_read(&folder, "d.csv", &sample).unwrap();
    assert_eq!(
        shown(&inventory.entries[0]),
        ["1|-|Шли по [доро́ге] домой|[]", "2|-||[]"]
    );
    assert_eq!(
        shown(&inventory.entries[1]),
        ["1|-|Там [могильникъ] былъ|[]"]
    );
    assert_eq!(
        shown(&inventory.entries[2]),
        ["1|-|se [Ciui walosta] on|[]"]
    );
}

/// As `senses.tsv`, with the uses in senses 1 and 2 by turns, and the last in none.
fn senses_table(sample: &Sample) -> Vec<Vec<String>> {
    let mut writer = UsesWriter::new(Vec::new(), &["sense"]).unwrap();
    let word = &sample.words[0];
    for (index, word_use) in word.uses.iter().enumerate() {
        let sense = if index + 1 == word.uses.len() {
            ""
        } else {
            ["1", "2"][index % 2]
        };
        writer.write(sample, word, word_use, &[sense]).unwrap();
    }
    let text = String::from_utf8(writer.finish().unwrap()).unwrap();
    text.lines()
        .map(|line| line.split('\t').map(String::from).collect())
        .collect()
}

#[test]
fn no_cell_has_a_straight_quote_or_starts_a_formula_and_offsets_hold() {
    let (_, sample) = sample_of(AWKWARD, "mouse --lang en");
    let table = senses_table(&sample);
    assert_eq!(table.len(), 10);
    for row in &table[1..] {
        assert!(
            row.iter()
                .all(|cell| !cell.contains('"') && !cell.starts_with(['=', '+', '-', '@']))
        );
        let (start, end) = row[7].split_once(':').unwrap();
        let letters: Vec<char> = row[6].to_lowercase().chars().collect();
        assert_eq!(
            String::from_iter(&letters[start.parse().unwrap()..end.parse().unwrap()]),
            "mouse"
        );
    }
    let cells = ["-1.5", "-ism", "-inf", "say \"a\" (\"b\")\tc"].map(safe_cell);
    assert_eq!(cells, ["-1.5", " -ism", " -inf", "say “a” (“b”) c"]);
}

#[test]
fn the_rows_of_an_edited_table_are_known_for_the_samples_uses() {
    let (folder, sample) = sample_of(AWKWARD, "mouse --lang en");
    type Save = fn(usize, &str) -> String;
    let savers: [(&str, Save); 6] = [
        ("\t", |_, cell| cell.to_owned()),
        (";", |_, cell| format!("\"{}\"", cell.trim())),
        (",", |_, cell| {
            format!("\"{}\"", cell.replace(['“', '”'], "\"\""))
        }),
        ("\t", |column, cell| {
            if column == 9 && cell.len() == 1 {
                format!("{cell}.0")
            } else {
                cell.to_owned()
            }
        }),
        // Other periods give other identifiers.
        ("\t", |column, cell| {
            if column == 4 {
                cell.replace("-t-", "-old-")
            } else {
                cell.trim().to_owned()
            }
        }),
        // The identifiers alone will do.
        ("\t", |column, cell| {
            if [0, 4, 9].contains(&column) {
                cell
            } else {
                ""
            }
            .to_owned()
        }),
    ];
    for (separator, save) in savers {
        let line = |row: &Vec<String>| {
            Vec::from_iter(
                row.iter()
                    .enumerate()
                    .map(|(column, cell)| save(column, cell)),
            )
            .join(separator)
                + "\r\n"
        };
        let text: String = senses_table(&sample).iter().map(line).collect();
        folder.write("senses.tsv", &text);
        let inventory = try_read(&folder, "senses.tsv", &sample).unwrap();
        assert_eq!(
            shown(&inventory.entries[0]),
            ["1|-||[0, 2, 4, 6]", "2|-||[1, 3, 5, 7]"],
            "{text}"
        );
        assert_eq!(inventory.skipped, []);
    }
}

#[test]
fn a_row_of_another_sample_is_an_example() {
    let (folder, sample) = sample_of("- A mouse ran.\n\nThe mouse hid.", "mouse --lang en");
    let row = |text: &str, offsets: &str, sense: &str| {
        format!(
            "mouse\t{}\t{text}\t{offsets}\t{sense}\n",
            sample.identifier_of(&sample.words[0], &sample.words[0].uses[0])
        )
    };
    let rows = [
        row("- One mouse, a mouse.", "04:21:00 PM", "a"),
        row("The mouse hid.", "4:9", "b"),
        row("The mouse hid.", "4:9", "a"),
    ];
    folder.write(
        "s.tsv",
        format!(
            "lemma\tidentifier\tcontext\tindexes_target_token\tsense\n{}",
            rows.concat()
        ),
    );
    let inventory = try_read(&folder, "s.tsv", &sample).unwrap();
    let hid = sample.words[0].uses.iter().position(|word_use| {
        word_use.span.start == 4 && sample.passage_of(word_use).text.contains("hid")
    });
    assert_eq!(
        shown(&inventory.entries[0]),
        [
            "a|-|- One mouse, a [mouse].|[]".to_owned(),
            format!("b|-||[{}]", hid.unwrap())
        ]
    );
    assert!(notes(&inventory, "another sense")[0].ends_with("line 4"));
}

fn wordnet(folder: &Folder) {
    for name in ["index.adj", "data.adj", "index.adv", "data.adv"] {
        folder.write(&format!("wn/{name}"), "  1 A licence.\n");
    }
    folder.write(
        "wn/index.noun",
        "  1 A licence.\nwug n 2 1 @ 2 0 00000090 00000010  \n",
    );
    folder.write("wn/data.noun", "00000010 05 n 01 wug 0 000 | a hat  \n00000090 05 n 02 wug 0 blick 0 000 | a bird; a chick; \"two wugs sang\"; \"a blick sang\"  \n");
    folder.write("wn/index.verb", "wug v 1 0 1 0 00000010  \n");
    folder.write(
        "wn/data.verb",
        "00000010 29 v 01 wug 0 000 01 + 02 00 | hop; \"she wugged off\"  \n",
    );
}

#[test]
fn wordnet_gives_senses_in_its_order_and_by_class() {
    let (folder, sample) = sample_of("A wug.", "wug,wug_vb,zib --lang en");
    wordnet(&folder);
    let entries = try_read(&folder, "wn", &sample).unwrap().entries;
    let expected = [
        "wug.n.01|a bird; a chick|two [wugs] sang|[]",
        "wug.n.02|a hat||[]",
        "wug.v.01|hop|she [wugged] off|[]",
    ];
    assert_eq!(shown(&entries[0]), expected);
    assert!(shown(&entries[1]) == expected[2..] && entries[2].is_empty());
    assert_eq!(
        Inventory::words_in(&folder.path("wn"), &ReadOptions::default()).unwrap(),
        None
    );
}

#[test]
fn mutated_senses_give_sound_senses_or_an_error() {
    let (folder, sample) = sample_of(AWKWARD, "mouse,wug --lang en");
    let edited: String = senses_table(&sample)
        .iter()
        .map(|row| row.join("\t") + "\n")
        .collect();
    let (mut random, mut read) = (rand_pcg::Pcg64::seed_from_u64(1), 0);
    for round in 0..1500 {
        let name = [
            "d.csv",
            "s.tsv",
            "wn/index.noun",
            "d.csv",
            "s.tsv",
            "wn/data.noun",
        ][round % 6];
        let seed = match name {
            "d.csv" => DICTIONARY.into(),
            "s.tsv" => edited.clone().into_bytes(),
            _ => {
                wordnet(&folder);
                std::fs::read(folder.path(name)).unwrap()
            }
        };
        folder.write(name, mutate(&seed, &mut random));
        let Ok(inventory) = try_read(&folder, name.split('/').next().unwrap(), &sample) else {
            continue;
        };
        read += 1;
        for (senses, word) in inventory.entries.iter().zip(&sample.words) {
            let mut uses: Vec<usize> = senses.iter().flat_map(|sense| sense.uses.clone()).collect();
            uses.sort_unstable();
            assert!(uses.is_sorted_by(|a, b| a < b) && uses.iter().all(|&at| at < word.uses.len()));
            assert!(
                shown(senses)
                    .iter()
                    .all(|line| !line.contains(['\t', '\n']) && !line.starts_with('|'))
            );
        }
    }
    assert!(read > 400, "{read}");
}
