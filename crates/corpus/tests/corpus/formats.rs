use sensedrift_corpus::{Input, Preprocess, TextDocument, Watch, read};

use crate::support::*;

const MICE: [&str; 4] = [
    "1900-1999: A café cat saw no [mouse].",
    "1900-1999: The [mouse] ran, and said \"squeak\".",
    "1900-1999: Two [mice] hid.",
    "2000-2099: Click the [mouse]; then wait.",
];

fn mice(folder: &std::path::Path, name: &str) -> Vec<String> {
    uses(
        &read_in(
            folder,
            &format!("{name} --words mouse --lang en {CENTURIES}"),
        )
        .unwrap(),
    )
}

fn uses_in(name: &str, content: &str, options: &str) -> Vec<String> {
    uses(&Folder::with(&[(name, content)]).read(&format!("{name} {options}")))
}

#[test]
fn what_pandas_writes_reads_alike() {
    for extension in
        "csv csv.gz csv.bz2 csv.xz csv.zst tsv json jsonl parquet parquet.gz xlsx".split(' ')
    {
        assert_eq!(
            mice(&fixtures(), &format!("mice.{extension}")),
            MICE,
            "{extension}"
        );
    }
}

#[test]
fn tables_as_people_save_them_read_alike() {
    let clean = std::fs::read_to_string(fixtures().join("mice.csv")).unwrap();
    let utf16 = "\u{FEFF}"
        .encode_utf16()
        .chain(clean.encode_utf16())
        .flat_map(u16::to_le_bytes);
    let saved = [
        format!("\u{FEFF}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        format!("Mice, an export\nDate:,2024-01-01\n\n{clean},\n \n"),
        clean.replace("Date,Text", " DATE , text,"),
        clean
            .replace("Date,", "Date;")
            .replace("4,", "4;")
            .replace("0,", "0;")
            .replace(
                "2,Click the mouse; then wait.",
                "2; \"Click the mouse; then wait.\"",
            ),
        clean
            .replace("1901-03-04", "3/4/1901")
            .replace("1902-11-30", "30 Nov 1902")
            .replace("2001-01-02", "36893"),
        clean.replace('é', "e\u{301}").replace("Two ", "Two\u{A0}"),
    ];
    for bytes in saved
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16.collect()])
    {
        let folder = Folder::with(&[]);
        folder.write("t.CSV", &bytes);
        assert_eq!(
            mice(&folder.path(""), "t.CSV"),
            MICE,
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn json_may_wrap_its_records_and_nest_their_dates() {
    let json =
        r#"{"title": "t", "items": [{"id": 1}, {"body": "A cat.", "meta": {"year": 1950}}]}"#;
    assert_eq!(
        uses_in("t.json", json, "--words cat --every 10"),
        ["1950: A [cat]."]
    );
    assert_eq!(
        uses_in("t.json", r#"["A cat.", "No."]"#, "--words cat"),
        ["t: A [cat]."]
    );
}

#[test]
fn texts_in_memory_need_no_files() {
    let document = |text: &str, date: &str| TextDocument {
        text: text.into(),
        date: Some(date.into()),
        ..TextDocument::default()
    };
    let input = Input::Texts {
        name: "texts".into(),
        documents: vec![
            document("A cat.", "1901"),
            document("No cat.", "2001-02-03"),
        ],
    };
    let (_, options) = parse(&fixtures(), "--words cat --every 100");
    assert_eq!(
        uses(&read(&[input], &options, &Watch::default()).unwrap()),
        ["1901: A [cat].", "2001: No [cat]."]
    );
}

#[test]
fn wrapped_lines_are_joined_and_separate_lines_are_not() {
    let wrapped = "A NOTICE\n\nIt was then that Mr. Brown told the Gov-\nernment  of the United\nStates what he knew. Nobody in the room\nsaid a word.\n";
    assert_eq!(
        uses_in("t.txt", wrapped, "--words government --lang en"),
        ["t: It was then that Mr. Brown told the [Government] of the United States what he knew."]
    );
    let compound = "They are well-known to all of us, and well-\nknown to you.\n";
    assert_eq!(uses_in("t.txt", compound, "--words well-known").len(), 2);
    let lemmas = "the cat sit on the mat\ncat be\nthe dog see the old cat in the garden behind the house\nend\n";
    assert_eq!(uses_in("t.txt", lemmas, "--words cat").len(), 3);
    assert_eq!(uses_in("t.txt", lemmas, "--words be"), ["t: cat [be]"]);
    assert_eq!(
        uses_in(
            "t.txt",
            "BZ is a cat. It is.\nSo it is.\n",
            "--words it --lang en --neighbours"
        )[1],
        "t: It is. So [it] is."
    );
}

#[test]
fn legacy_encodings_and_spellings_are_named_by_option() {
    let folder = Folder::with(&[("v.csv", "variant,modern\nthür,tür\nlov'd,loved\n")]);
    folder.write("t.txt", b"Fine.\nThe Th\xFCr he lov'd.");
    assert!(
        folder
            .error("t.txt --words Tür")
            .contains("line 2: the text is not UTF-8")
    );
    assert_eq!(
        uses(&folder.read("t.txt --words Tür --encoding latin-1 --variants @v.csv")),
        ["t: The [Tür] he loved."]
    );
}

#[test]
fn conllu_gives_lemmas_tags_and_documents() {
    let conllu = "# newdoc id = a\n# date = 1901\n1\tPlanes\tplane\tNOUN\n2-3\tcan't\t_\t_\n2\tca\tcan\tAUX\n3\tn't\tnot\tPART\n3.1\tx\tx\tX\n\
        4\tplane\tplane\tVERB\t_\t_\t_\t_\t_\tSpaceAfter=No\n5\t.\t.\tPUNCT\n\n# newdoc id = b\n1\tplane\tplane\tNOUN\n";
    let sample = Folder::with(&[("t.conllu", conllu)]).read("t.conllu --words plane_nn --every 1");
    assert_eq!(uses(&sample), ["1901: [Planes] can't plane."]);
    assert_eq!(
        uses(&sample.preprocessed(Preprocess::Lemma).unwrap()),
        ["1901: [plane] can plane ."]
    );
    assert_eq!(skipped(&sample, "no date"), 1);
}

#[test]
fn vrt_columns_may_come_in_either_order() {
    for token in [
        "Mäuse\tNN\tMaus\nund\tKON\tund\nHunde\tNN\tHund",
        "Mäuse\t|Maus|\tNN\nund\t|und|\tKON\nHunde\t|Hund|\tNN",
    ] {
        let vrt = format!(
            "<text date=\"1901\" party=\"A &amp; B\">\n<s>\n{token}\n</s>\n</text>\n<text party='C'>\n{token}\n</text>\n"
        );
        assert_eq!(
            uses_in("t.vrt", &vrt, "--words Maus_nn --group-column party"),
            ["A & B: [Mäuse] und Hunde", "C: [Mäuse] und Hunde"]
        );
    }
}

pub const TEI: &str = r#"<?xml version="1.0"?><TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
    <publicationStmt><date>2020</date></publicationStmt><sourceDesc><bibl>A cat <date when="1850-02-03">then</date></bibl></sourceDesc>
    </fileDesc></teiHeader><text><body><head>Title</head><p>The <hi>b</hi>lack c-<lb/><fw>12</fw><lb/>at<note>No cat.</note> <choice>
    <sic>teh</sic> <corr>ate</corr></choice> fish &amp; chi<lb break="no"/>
    p&#115;.</p></body></text></TEI>"#;

#[test]
fn tei_gives_the_authors_text_and_date() {
    assert_eq!(
        uses_in("t.xml", TEI, "--words cat --every 1"),
        ["1850: The black [cat] ate fish & chips."]
    );
    let tokens = "<TEI><text><s><w lemma='mouse' pos='NOUN'>Mice</w><w join='right'>out</w><w lemma='run'>ran</w><pc>.</pc></s></text></TEI>";
    assert_eq!(
        uses_in("t.xml", tokens, "--words mouse_nn"),
        ["t: [Mice] outran."]
    );
}

#[test]
fn columns_saved_as_txt_are_not_taken_for_prose() {
    let tokens = "I\tRD\til\ngatti\tS\tgatto\n\nDormono\tV\tdormire\n";
    assert_eq!(uses_in("t.txt", tokens, "--words gatto"), ["t: I [gatti]"]);
    let table = "Year\tText\n1950\tA cat.\n";
    assert_eq!(
        uses_in("t.txt", table, "--words cat --every 1"),
        ["1950: A [cat]."]
    );
}

#[test]
fn repetitive_text_still_gets_its_language() {
    let text: String = (0..50)
        .map(|n| format!("The zorbik and the vlenka of kwazul {n}.\n"))
        .collect();
    let sample = Folder::with(&[("t.txt", &text)]).read("t.txt --words zorbik");
    assert_eq!(sample.periods[0].language.as_deref(), Some("en"));
}
