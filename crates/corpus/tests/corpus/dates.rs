use std::collections::BTreeSet;

use sensedrift_corpus::{Document, Result, Sample};

use crate::support::*;

fn read_files(files: &[(&str, String)], options: &str) -> Result<Sample> {
    let folder = Folder::with(&[]);
    files
        .iter()
        .for_each(|(name, content)| folder.write(&format!("c/{name}"), content));
    folder.try_read(format!("c --words cat --lemmas stemmer --lang en {options}").trim())
}

fn dates(sample: Result<Sample>) -> String {
    let dates = |sample: Sample| {
        sample
            .documents
            .into_iter()
            .filter_map(|document| document.date)
            .collect::<BTreeSet<_>>()
    };
    sample.map_or_else(
        |error| error.to_string(),
        |sample| Vec::from_iter(dates(sample)).join(" "),
    )
}

fn named(names: &str, options: &str) -> Result<Sample> {
    let names: Vec<String> = names.split(' ').map(|name| format!("{name}.txt")).collect();
    let files: Vec<_> = names
        .iter()
        .zip(1..)
        .map(|(name, n)| (&**name, format!("A cat of {n}.")))
        .collect();
    read_files(&files, options)
}

#[test]
fn names_give_dates_but_no_serial_numbers_clock_times_or_titles() {
    let cases = [
        ("1850/item_1990 1850/item_7 2000/item_1851", "1850 2000"),
        ("fic_1850_1987 mag_1990_4712 news_1900_12", "1850 1900 1990"),
        (
            "20200325_1930 1930-01-02T2015 25.03.1999_1850",
            "1930-01-02 1999-03-25 2020-03-25",
        ),
        ("2001_An_Odyssey_1968 Emma_1815 Kim_1901", "1815 1901 1968"),
        (
            "1850s/a_1853 1860/b_1867 1900_1950/c_1920",
            "1853 1867 1920",
        ),
        (
            "scan2021/a_1850 scan2021/b_1860 scan2021/c_1870",
            "1850 1860 1870",
        ),
        ("1850/pg1984 1900/no.1342", "1850 1900"),
        ("1900-11 1901-12 1902-13", "1900 1901 1902"),
        ("RC_2010-01 RC_2020-09", "2010-01 2020-09"),
    ];
    for (names, expected) in cases {
        assert_eq!(dates(named(names, "--every 10")), expected, "{names}");
    }
    let serials: Vec<String> = (1..2100)
        .step_by(7)
        .map(|n| format!("text{n:04}"))
        .collect();
    assert!(dates(named(&serials.join(" "), "--every 10")).contains("300 documents with no date"));
}

#[test]
fn a_conflict_that_the_corpus_does_not_settle_is_named() {
    let cases = [
        (
            "2001_An_Odyssey_1968 Emma_1815",
            "2001 in its name and 1968 in its name",
            "last",
            "1815 1968",
        ),
        (
            "1850/a_1990 2000/b_1851",
            "in its folder's name and",
            "folder",
            "1850 2000",
        ),
        (
            "1984 Emma_1815 Kim_1901 Nana_1880",
            "part of a title",
            "first",
            "1815 1880 1901 1984",
        ),
    ];
    for (names, conflict, place, expected) in cases {
        let message = dates(named(names, "--every 10"));
        assert!(
            message.contains(conflict) && message.contains("--dates-from"),
            "{message}"
        );
        assert_eq!(
            dates(named(names, &format!("--every 10 --dates-from {place}"))),
            expected
        );
    }
}

fn tei(source: &str) -> String {
    format!(
        "<TEI><teiHeader><fileDesc><titleStmt><title>Cats</title><author>Writer, A. (1780-1860)</author></titleStmt>\
         <publicationStmt><date>2020</date></publicationStmt><sourceDesc><bibl>{source}</bibl></sourceDesc></fileDesc>\
         </teiHeader><text><p>A cat sat here.</p></text></TEI>"
    )
}

#[test]
fn tei_is_dated_by_the_work() {
    let read = |name, source| read_files(&[(name, tei(source))], "--periods 1800-1899");
    let cases = [
        (
            "<author>A <date>1801</date></author><title>In <date>1812</date></title><date>1850</date>",
            "1850",
        ),
        (
            "<date notBefore='1850-03-01' notAfter='1855'/>",
            "1850-1855",
        ),
        ("<date>1965</date><date>1850</date>", "1850"),
    ];
    for (source, expected) in cases {
        assert_eq!(dates(read("a.xml", source)), expected);
    }
    assert!(dates(read("a.xml", "<date notAfter='1850'/>")).contains("not wholly"));
    assert!(
        dates(read("a_1810.xml", "<date>1850</date>"))
            .contains("1850 in its header and 1810 in its path")
    );
    assert_eq!(dates(read("a_1810.xml", "<date>1965</date>")), "1810");
    let reprint = read("a.xml", "<date>1890</date>").unwrap();
    assert_eq!(skipped(&reprint, "after their author's death"), 1);
    assert_eq!(
        reprint.documents[0].fields.get("author"),
        Some("Writer, A. (1780-1860)")
    );
}

#[test]
fn a_cells_other_numbers_are_not_its_year() {
    let year = |date: &str| {
        Document {
            date: Some(date.into()),
            ..Document::default()
        }
        .year()
    };
    for date in [
        "20200325_1930",
        "202003251930",
        "20200325193000",
        "No. 1850, 25 March 2020",
        "2020-03-25 19:30:00.1850-0500",
        "25. März 2020",
    ] {
        assert_eq!(year(date), year("2020-03-25"), "{date}");
    }
    assert_eq!(
        ["1850", "1850s", "1850-53", "Marseille, 1850"].map(year),
        [1850.5, 1855.0, 1852.0, 1850.5].map(Some)
    );
    assert_eq!(
        ["19:30", "1930 hrs", "1965 (first 1850)", "..1850"].map(year),
        [None; 4]
    );
    assert!((year("2020-07-01").unwrap() - 2020.5).abs() < 0.005);
}

#[test]
fn spreadsheets_and_parquet_give_the_days_that_their_writers_saw() {
    let read = |name| {
        read_in(
            &fixtures(),
            &format!("{name} --words mouse --every 1 --lemmas stemmer"),
        )
    };
    assert_eq!(dates(read("early.xlsx")), "1790-03-04 1899-12-01");
    assert_eq!(dates(read("zoned.parquet")), "1950-01-01 2000-01-01");
    assert_eq!(
        read("zoned.parquet").unwrap().documents[0]
            .fields
            .get("meta.by"),
        Some("Ann")
    );
}

#[test]
fn a_dated_corpus_gets_periods_chosen_for_it() {
    let years: Vec<String> = (1795..1905)
        .map(|year| format!("data/{year}-speech"))
        .collect();
    let sample = named(&years.join(" "), "").unwrap();
    assert_eq!(
        period_names(&sample),
        [
            "1795-1799",
            "1800-1819",
            "1820-1839",
            "1840-1859",
            "1860-1879",
            "1880-1899",
            "1900-1904"
        ]
    );
    assert!(
        sample
            .choices
            .iter()
            .any(|choice| choice.contains("7 periods of 20 years"))
    );
    assert!(
        sample
            .choices
            .contains(&"Dates come from the names of the files.".into())
    );
    assert_eq!(
        period_names(&named("2020-01-05 2020-02-01 2020-09-09", "").unwrap()),
        ["2020-01..2020-03", "2020-07..2020-09"]
    );
    assert_eq!(
        period_names(&named("a b c_1850 d_1950", "").unwrap()),
        ["c"]
    );
}

#[test]
fn an_option_with_no_effect_is_refused() {
    let folder = Folder::with(&[
        ("c/a.txt", "A cat."),
        ("m.csv", "file,year\nother.txt,1900\n"),
        ("u.csv", &use_table("cat", &[("1", "a cat", "2:5")])),
    ]);
    for command_line in [
        "c --text-column body",
        "c --date-column day",
        "c --dates-from folder",
        "c --metadata @m.csv",
        "u.csv --neighbours",
        "u.csv --metadata @m.csv",
    ] {
        let message = folder.error(&format!("{command_line} --words cat --lemmas stemmer"));
        assert!(
            message.contains("has no effect"),
            "{command_line}: {message}"
        );
    }
    assert!(
        folder
            .error("c --every 10 --group-column party")
            .contains("give one of them")
    );
    assert_eq!(folder.read("u.csv --min-uses 50 --max-uses 5").min_uses, 50);
}
