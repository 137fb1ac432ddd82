use crate::support::*;

fn dated(dates: &[&str], options: &str) -> sensedrift_corpus::Result<sensedrift_corpus::Sample> {
    let rows: String = dates
        .iter()
        .map(|date| format!("{date}\tA cat.\n"))
        .collect();
    Folder::with(&[("t.tsv", &format!("date\ttext\n{rows}"))])
        .try_read(&format!("t.tsv --words cat {options}"))
}

#[test]
fn dates_are_read_however_they_are_spelt() {
    for date in [
        "1999-03-25",
        "1999/3/25",
        "25.03.1999",
        "3/25/1999",
        "25/3/1999",
        "March 25, 1999",
        "25 Mar 1999",
        "19990325",
        "36244",
        "922320000",
        "922320000000",
        "1999-03-25T10:11:12Z",
        "Thu Mar 25 10:11:12 +0000 1999",
        "Thu, 25 Mar 1999 10:11:12 +0100",
    ] {
        let sample = dated(&[date], "--periods 1999-03-25..1999-03-25")
            .unwrap_or_else(|error| panic!("{date}: {error}"));
        assert_eq!(sample.documents[0].date.as_deref(), Some("1999-03-25"));
    }
    for date in [
        "1850",
        "1850.0",
        "1,850",
        "c. 1850",
        "[1850?]",
        "1850s",
        "1850-1855",
        "１８５０",
        "03/1850",
    ] {
        assert!(dated(&[date], "--periods 1850-1859").is_ok(), "{date}");
    }
}

#[test]
fn a_doubtful_date_is_never_guessed() {
    let sample = dated(
        &["2024-01-20", "01/02/2024", "1/2/24", "", "2025"],
        "--periods 2024-01",
    )
    .unwrap();
    let counts = ["not wholly", "could not be read", "no date", "outside"]
        .map(|reason| skipped(&sample, reason));
    assert_eq!(counts, [1; 4]);
    assert!(dated(&["01/02/2024"], "--periods 2024").is_ok());
}

#[test]
fn periods_that_cannot_work_say_why() {
    let message = |options| dated(&["1900", "soon"], options).unwrap_err().to_string();
    assert!(message("--periods 1800-1900,1900-2000").contains("overlap"));
    assert!(message("--periods 1950-60").contains("ends before"));
    assert!(message("--periods 1900,2000").contains("for the period 2000"));
    assert!(message("--periods 2000").contains("line 3 (\"soon\")"));
    assert!(message("--group-column party").contains("no column \"party\""));
}

#[test]
fn every_cuts_at_round_years_and_names_only_the_years_with_text() {
    let sample = dated(&["2001", "1790", "1799", "1800"], "--every 20").unwrap();
    assert_eq!(period_names(&sample), ["1790-1799", "1800", "2001"]);
    assert_eq!(sample.periods[0].documents, 2);
}

#[test]
fn inputs_folders_and_metadata_all_make_periods() {
    let folder = Folder::with(&[
        ("c/part10/text/a.txt", "A cat."),
        ("c/part2/text/b.txt", "The cat."),
        ("c/README.md", "No cat."),
        (
            "c/m.csv",
            "Name;Year;Party\nA.txt;1901;Whig\nb;2001; whig\n",
        ),
    ]);
    let names = |command_line: &str| {
        period_names(&folder.read(&format!("{command_line} --words cat"))).join(" ")
    };
    assert_eq!(names("c"), "part2 part10");
    assert_eq!(names("c/part10/text c/part2/text"), "part10 part2");
    assert_eq!(names("c --metadata @c/m.csv --every 1"), "1901 2001");
    assert_eq!(names("c --metadata @c/m.csv --group-column party"), "Whig");
}

#[test]
fn an_undated_row_does_not_take_the_year_of_its_export() {
    let folder = Folder::with(&[("export-2024.csv", "date,text\n2024,A cat.\n,No cat.\n")]);
    let sample = folder.read("export-2024.csv --words cat --every 1");
    assert_eq!(
        (sample.periods[0].documents, skipped(&sample, "no date")),
        (1, 1)
    );
}
