//! Corpora with a text in each row or line.

use std::io::Write;

use sensedrift_corpus::Sample;
use serde_json::json;

use crate::support::*;

const CAT: &str = "--words cat --lang en --lemmas stemmer";

#[test]
fn files_csv_and_json_lines_give_the_same_sample() {
    let (folder, mut documents) = (corpus(), documents());
    let wrapped: String = (0..9000)
        .map(|n| format!("The river and the gar-\r\nden of no. {n} lay\r\nby a bank. "))
        .collect();
    let one_line: String = (0..9000)
        .map(|n| format!("A café by the river {n}. "))
        .collect();
    for (name, text) in [
        ("1950-w.txt", format!("\n {wrapped}")),
        ("2010-l.txt", one_line),
    ] {
        folder.write(&format!("texts/{name}"), &text);
        documents.push((name.into(), text));
    }
    documents.reverse();
    let rows = |row: &dyn Fn(&str, &str) -> String| {
        documents
            .iter()
            .map(|(name, text)| row(name, text))
            .collect::<String>()
    };
    folder.write(
        "t.csv",
        "id,year,text\n".to_owned()
            + &rows(&|name, text| format!("{name},{},\"{text}\"\n", &name[..4])),
    );
    folder.write(
        "t.jsonl",
        rows(&|name, text| {
            format!(
                "{}\n",
                json!({"id": name, "year": &name[..4], "text": text})
            )
        }),
    );
    folder.write(
        "anonymous.jsonl",
        rows(&|name, text| format!("{}\n", json!({"year": &name[..4], "text": text}))),
    );
    for options in [
        "--words river,letter,garden --neighbours --every 100",
        "--max-uses 30",
    ] {
        let read = |name: &str| Sample {
            choices: Vec::new(),
            ..folder.read(&format!("{name} {options} --lang en --lemmas stemmer"))
        };
        let (mut files, mut anonymous) = (read("texts"), read("anonymous.jsonl"));
        assert!(
            files
                .passages
                .iter()
                .any(|passage| passage.position > 200_000)
        );
        assert!(
            files == read("t.csv") && files == read("t.jsonl"),
            "{options}"
        );
        files
            .documents
            .iter_mut()
            .chain(&mut anonymous.documents)
            .for_each(|document| document.name.clear());
        assert!(files == anonymous, "{options}");
    }
}

#[test]
fn a_position_is_an_offset_in_the_document_however_many_rows_it_has() {
    let folder = Folder::with(&[(
        "t.csv",
        "id,title,line,text\nd,Cats,1,A cat sat. The cat ran.\nd,,2,No cat came.\n",
    )]);
    let sample = folder.read(&format!("t.csv {CAT}"));
    let mut positions: Vec<u64> = sample
        .passages
        .iter()
        .map(|passage| passage.position)
        .collect();
    positions.sort();
    assert_eq!(positions, [0, 11, 24]);
    assert_eq!(
        Vec::from_iter(sample.documents[0].fields.iter()),
        [("title", "Cats")]
    );
    assert_eq!(skipped(&sample, "differ between the rows"), 1);
}

#[test]
fn a_reddit_dump_is_read_as_it_is_downloaded() {
    let comment = |id: u32, body: &str| json!({"all_awardings": [{"id": "x"}, {"id": "y"}], "body": body, "created_utc": "1262400000", "id": id, "subreddit": "cats"});
    let mut records: Vec<_> = (0..3000)
        .map(|id| comment(id, "A cat &amp; a dog."))
        .collect();
    records.push(comment(3000, "[deleted]"));
    records.push(json!({"title": "My cat", "selftext": "[removed]", "created_utc": 1_600_000_000, "id": "s", "subreddit": "cats"}));
    let mut packer = zstd::Encoder::new(Vec::new(), 1).unwrap();
    packer.window_log(28).unwrap();
    records
        .iter()
        .for_each(|record| writeln!(packer, "{record}").unwrap());
    let folder = Folder::with(&[]);
    folder.write("c/RC_2010-01.zst", packer.finish().unwrap());
    let sample = folder.read(&format!("c {CAT} --every 5"));
    assert_eq!(uses(&sample), ["2010: A [cat] & a dog.", "2020: My [cat]"]);
    assert_eq!(
        (&sample.words[0].counts[..], skipped(&sample, "no text")),
        (&[3000, 1][..], 1)
    );
    assert_eq!(sample.documents[0].fields.get("subreddit"), Some("cats"));
}

#[test]
fn leipzig_gives_sentences_without_their_numbers_or_word_lists() {
    let sentences: String = (1..=2500)
        .rev()
        .map(|n| format!("{n}.0\tA cat sat.\n"))
        .collect();
    let folder = Folder::with(&[
        ("c/eng_news_2005_10K-sentences.txt", &sentences),
        ("c/eng_news_2005_10K-words.txt", "1\tcat\t2500\n"),
    ]);
    let sample = folder.read(&format!("c {CAT} --every 10 --neighbours"));
    assert_eq!(uses(&sample), ["2005: A [cat] sat."]);
    assert_eq!(
        (sample.words[0].counts[0], sample.periods[0].documents),
        (2500, 2500)
    );
}

#[test]
fn of_two_text_columns_the_full_one_is_read_or_the_user_is_asked() {
    let folder = Folder::with(&[
        (
            "teaser.csv",
            "text,content\nRead on,The cat sat by the door all day.\nRead on,It did.\n",
        ),
        (
            "cut.csv",
            "text,full_text\nThe cat sat by…,The cat sat by the door all day.\n",
        ),
        (
            "both.csv",
            "text,content\nThe cat sat.,Le chat est assis.\n",
        ),
    ]);
    for name in ["teaser", "cut"] {
        let sample = folder.read(&format!("{name}.csv {CAT}"));
        assert_eq!(
            uses(&sample),
            [format!("{name}: The [cat] sat by the door all day.")]
        );
        assert!(
            sample
                .choices
                .iter()
                .any(|choice| choice.contains("--text-column"))
        );
    }
    assert!(
        folder
            .error(&format!("both.csv {CAT}"))
            .contains("\"text\" and \"content\" both hold text")
    );
}

#[test]
fn fields_come_from_columns_attributes_and_the_metadata_table() {
    let folder = Folder::with(&[
        ("c/a.jsonl", &json!({"text": "A cat.", "user": {"name": "Ann", "date": 1980}, "note": "x\n".repeat(900)}).to_string()),
        ("c/b.vrt", "<text id=\"b\" Genre=\"verse\">\nThe\ncat\n</text>\n"),
        ("m.csv", "file,Title\nb.vrt,Odes\n"),
    ]);
    let mut documents = folder.read(&format!("c {CAT} --metadata @m.csv")).documents;
    documents.sort_by_key(|document| document.name.clone());
    assert_eq!(
        (documents[0].fields.get("user.name"), &documents[0].date),
        (Some("Ann"), &None)
    );
    assert_eq!(
        documents[0].fields.get("note").map(str::len),
        Some(sensedrift_corpus::limits::FIELD_BYTES)
    );
    assert_eq!(
        Vec::from_iter(documents[1].fields.iter()),
        [("Title", "Odes"), ("Genre", "verse")]
    );
}
