//! Damaged files must give a sound sample or an error, never a panic.
//! Set `SENSEDRIFT_FUZZ_ROUNDS` for a longer run.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use sensedrift_corpus::{Document, Preprocess, Sample, write_uses};

use crate::support::*;
use crate::{documents, packing};

const PIECES: &str = "\"|\"\"|\t|\n|\r|\n\n|,|;| |-\n|<|>|</p>|<w>|</w>|<lb/>|<s>\n|&|&#0;|{|}|[|]|#|=|:|_|.|...|. |?!|'|(|)|“|”|0|9999999999999999999|-1|1e9|\
    \u{301}|\u{364}|\u{AD}|\u{FEFF}|\u{0}|\u{A0}|ſ|ß|İ|ﬁ|病|。|ก้|😀|mouse|Mice|mouse_nn|text|1. ";

const MOUSE: &str = "--words mouse --lang en";

pub fn mutate(seed: &[u8], random: &mut Pcg64) -> Vec<u8> {
    let pieces: Vec<&str> = PIECES.split('|').collect();
    let mut bytes = seed.to_vec();
    for _ in 0..random.random_range(1..8) {
        let start = random.random_range(0..=bytes.len());
        let end = bytes.len().min(start + random.random_range(0..12));
        match random.random_range(0..10) {
            0 => drop(bytes.drain(start..end)),
            1 => drop(bytes.splice(start..start, bytes[start..end].to_vec())),
            2 if start < end => bytes[start] = random.random(),
            _ => drop(bytes.splice(start..start, pieces.choose(random).unwrap().bytes())),
        }
    }
    bytes
}

/// Without what `extract` does not keep: the list of what was left out, and the shape of the
/// quotes in names and fields.
fn as_in_tables(sample: &Sample) -> Sample {
    let (mut sample, plain) = (sample.clone(), |text: &str| text.replace(['“', '”'], "\""));
    sample.left_out.clear();
    for document in &mut sample.documents {
        document.name = plain(&document.name);
        document.date = document.date.as_deref().map(plain);
        let fields = document.fields.iter();
        document.fields = fields
            .map(|(name, value)| (name, value.replace(['"', '”'], "“")))
            .collect();
    }
    for word_use in sample.words.iter_mut().flat_map(|word| &mut word.uses) {
        for details in word_use.details.iter_mut() {
            details.identifier = details.identifier.as_deref().map(plain);
        }
    }
    sample
}

/// Spans are valid before and after preprocessing, and the sample survives `extract`.
fn check(sample: &Sample, folder: &Folder) {
    let count = uses(sample).len();
    for preprocess in [Preprocess::Lemma, Preprocess::TokLem] {
        if let Ok(rewritten) = sample.preprocessed(preprocess) {
            assert_eq!(uses(&rewritten).len(), count);
        }
    }
    assert!(uses(sample).iter().all(|text| !text.contains(['\t', '\n'])));
    if count > 0 {
        write_uses(sample, &folder.path("out")).unwrap();
        assert_eq!(as_in_tables(&folder.read("out")), as_in_tables(sample));
    }
}

#[test]
fn mutated_files_never_panic() {
    let fixture = |name: &'static str| {
        (
            name,
            std::fs::read(fixtures().join(name)).unwrap(),
            "--words mouse --every 50 --lang en",
        )
    };
    let text =
        |name, content: &str, command_line| (name, content.as_bytes().to_vec(), command_line);
    let prose = "Dr. Mouse said: \"The mice (all 3.5 of them) ran. Or did they?\" A mouse-\ntrap\nheld one mouse.\n\n1. The mouse's end.";
    let seeds = [
        fixture("mice.csv"),
        fixture("mice.tsv"),
        fixture("mice.json"),
        fixture("mice.jsonl"),
        fixture("mice.xlsx"),
        fixture("mice.parquet"),
        fixture("zoned.parquet"),
        fixture("early.xlsx"),
        ("t.pdf", fixture("mice.pdf").1, MOUSE),
        text("t.pdf", &packing::pdf(documents::KERNED, ""), MOUSE),
        text("t.html", documents::HTML, MOUSE),
        text("t.xml", documents::ALTO, MOUSE),
        text("t.xml", documents::PAGE, MOUSE),
        text("t.txt", documents::BOOK, MOUSE),
        text("t.txt", "1\tA mouse ran.\n2\tThe mou¬ se hid.\n", MOUSE),
        text("t.docx", documents::WORD, MOUSE),
        text("t.epub", packing::OPF, MOUSE),
        (
            "t.zip",
            packing::zip(&[("c/1900/a.txt", prose), ("c/2000/b.txt", prose)]),
            MOUSE,
        ),
        ("t.tar", packing::tar(&[("a.txt", prose)]), MOUSE),
        text(
            "t.csv",
            "id,date,title,text\na,25.03.1999 10:11 +0100,\"A, b\",One mouse. It ran far away.\na,1850s,c,A mouse ran off.\n",
            "--words mouse --neighbours --lang da",
        ),
        text(
            "t.csv",
            "word,example,form,note\nmouse,Two mice ran.,mice,a\nmouse,A mouse.,,b\n",
            "--lang en",
        ),
        text(
            "t.txt",
            prose,
            "--words mouse,mouse_nn,the~mice --neighbours",
        ),
        text("t.txt", prose, "--min-uses 2 --lang en"),
        text("t.txt", prose, "--min-uses 2 --lang de"),
        text("t.xml", crate::formats::TEI, "--words cat --every 10"),
        text(
            "t.vrt",
            "<text year=\"1900\">\n<s>\nMice\tNN\tmouse\nran\tVB\trun\n</s>\n</text>",
            "--words mouse,run",
        ),
        text(
            "t.conllu",
            "# newdoc id = a\n1-2\tMice's\t_\t_\n1\tMice\tmouse\tNOUN\n2\t's\t's\tPART\n3\tmouse\tmouse\tNOUN\n",
            "--words mouse",
        ),
        text(
            "uses.tsv",
            &use_table(
                "mouse",
                &[
                    ("1", "A ſmall mouſe ran", "8:13"),
                    ("2", "\"Mice.\"", "1:5"),
                ],
            ),
            "--seed 1",
        ),
        text(
            "mouse.csv",
            "sentence_lemma\ttarget_index\tsentence_token\na mouse run\t1\tTwo mice ran\n",
            "--seed 1",
        ),
        text(
            "list.txt",
            "mouse: mice\nprime minister\ncat_nn, dog\n",
            "--lang en --words @list.txt",
        ),
    ];
    let rounds =
        std::env::var("SENSEDRIFT_FUZZ_ROUNDS").map_or(60, |rounds| rounds.parse().unwrap());
    let mut accepted = 0;
    for round in 0..rounds {
        for (name, seed, options) in &seeds {
            let (folder, bytes) = (
                Folder::with(&[]),
                mutate(seed, &mut Pcg64::seed_from_u64(round)),
            );
            let content = String::from_utf8_lossy(&bytes);
            match *name {
                "t.docx" => folder.write(name, packing::docx(&content)),
                "t.epub" => folder.write(name, packing::epub(&content)),
                _ => folder.write(name, &bytes),
            }
            let attempt = || {
                folder
                    .try_read(&format!("{name} {options}"))
                    .map(|sample| check(&sample, &folder))
            };
            let outcome = std::panic::catch_unwind(attempt);
            let outcome = outcome.unwrap_or_else(|_| {
                panic!(
                    "round {round}, {name}: {:?}",
                    String::from_utf8_lossy(&bytes)
                )
            });
            accepted += u64::from(outcome.is_ok());
        }
    }
    assert!(
        accepted > 4 * rounds,
        "too few mutants got past the parsers to test what follows"
    );
}

#[test]
fn mutated_dates_and_names_never_panic() {
    let seed =
        "No. 7, 1850s/Thu 25 März 1999 10:11:12.5 +0100 to 2001-03-04T1930_20200325..1850-55";
    let mut dated = 0;
    for round in 0..300 {
        let mut random = Pcg64::seed_from_u64(round);
        let mut mutant = || {
            let start = random.random_range(0..seed.len());
            let part = &seed.as_bytes()[start..seed.len().min(start + 30)];
            String::from_utf8_lossy(&mutate(part, &mut random)).replace(['/', '\\', '\0'], " ")
        };
        let year = |date| {
            Document {
                date: Some(date),
                ..Document::default()
            }
            .year()
        };
        let years: Vec<f64> = (0..50).filter_map(|_| year(mutant())).collect();
        assert!(
            years.iter().all(|year| year.abs() < 10_000.0),
            "round {round}"
        );
        dated += years.len();
        let folder = Folder::with(&[]);
        folder.write(
            "t.zip",
            packing::zip(&[(&*format!("a{}/b{}.txt", mutant(), mutant()), "A cat.")]),
        );
        if let Ok(sample) =
            folder.try_read("t.zip --words cat --lang en --lemmas stemmer --every 100")
        {
            assert!(sample.documents[0].year().is_some(), "round {round}");
        }
    }
    assert!(dated > 3000, "{dated}");
}
