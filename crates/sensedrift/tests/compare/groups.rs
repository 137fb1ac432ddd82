//! Who is speaking, through the real readers.

use super::verdict::{BANK, NEW, OLD, prose};
use super::*;

/// A speech a year. The blue party grows from a fifth of them to four fifths in 1950. `is_new` says
/// whether a speech has the new use, from its year and whether it is blue.
fn speeches(is_new: impl Fn(u64, bool) -> bool) -> Desk {
    let desk = Desk::new();
    let speech = |year: u64| {
        let is_blue = year.is_multiple_of(5) == (year < 1950);
        let text = prose(2500, if is_new(year, is_blue) { NEW } else { OLD }, year);
        let party = if is_blue { "blue" } else { "red" };
        let speech = serde_json::json!({"date": year, "party": party, "speaker": format!("S{}", year / 10), "text": text});
        format!("{speech}\n")
    };
    desk.write(
        "speeches.jsonl",
        (1900..2000).map(speech).collect::<String>(),
    );
    desk
}

fn verdict(desk: &Desk, options: &str) -> Row {
    desk.run(format!("compare speeches.jsonl --every 50 {BANK} {options}").trim());
    desk.table("out/words.tsv").remove(0)
}

#[test]
fn a_growing_group_gets_a_caution_and_balance_removes_it() {
    let desk = speeches(|_, is_blue| is_blue);
    let pooled = verdict(&desk, "");
    assert_eq!(
        [&pooled["changed"], &pooled["note"]],
        ["1", "follows the mix of groups: party"]
    );
    for options in ["--balance party", "--where party=blue"] {
        assert_eq!(verdict(&desk, options)["changed"], "0", "{options}");
    }
}

#[test]
fn a_change_within_the_groups_survives_balance_and_has_no_caution() {
    let desk = speeches(|year, _| year >= 1950);
    for options in ["", "--balance party"] {
        let found = verdict(&desk, options);
        assert_eq!([&found["changed"], &found["note"]], ["1", ""], "{options}");
    }
}

#[test]
fn each_group_has_its_own_verdict_and_shares() {
    let desk = speeches(|year, is_blue| is_blue && year >= 1950);
    let pooled = verdict(&desk, "");
    assert_eq!(verdict(&desk, "--by party"), pooled);
    let groups = desk.table("out/groups.tsv");
    let changed: BTreeMap<_, _> = groups
        .iter()
        .map(|row| (&*row["group"], &*row["changed"]))
        .collect();
    assert_eq!(changed, [("blue", "1"), ("red", "0")].into());
    let shares = desk.table("out/shares.tsv");
    let uses = |group: &str| {
        shares
            .iter()
            .filter(|row| row["group"] == group)
            .map(|row| number(row, "n"))
            .sum::<f64>()
    };
    assert_eq!(
        [uses(""), uses("blue") + uses("red")],
        [number(&pooled, "n"); 2]
    );
    assert!(desk.run("show out bank").contains("blue"));
}
