//! The verdict through the real readers, at the sizes that people have.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::*;

/// Invented sentences of about `bytes` in all. One in twenty has "bank", which is among `company`.
pub fn prose(bytes: usize, company: &str, seed: u64) -> String {
    let (mut random, mut text) = (Pcg64Mcg::seed_from_u64(seed), String::new());
    let usual = [
        "river", "house", "garden", "window", "letter", "market", "winter", "morning",
    ];
    for sentence in 0.. {
        let words: Vec<_> = (0..7)
            .map(|_| usual[random.random_range(0..usual.len())])
            .collect();
        text += &match sentence % 20 {
            0 => format!(
                "The {} {company} bank {company} {}.\n",
                words[..3].join(" "),
                words[3]
            ),
            _ => format!("The {}.\n", words.join(" ")),
        };
        if text.len() >= bytes {
            break;
        }
    }
    text
}

pub const OLD: &str = "aaa aaa aaa";
pub const NEW: &str = "Xerxes: Quiz, zoo";
pub const BANK: &str = "--words bank --lang en --model tiny --out out";

#[test]
fn a_change_is_found_in_one_file_a_period_with_or_without_scraps() {
    for (bytes, scraps) in [30_000, 100_000, 200_000, 3_000_000]
        .into_iter()
        .flat_map(|bytes| [(bytes, 0), (bytes, 7)])
    {
        let desk = Desk::new();
        for (seed, (period, company)) in (0..).zip([("old", OLD), ("new", NEW)]) {
            desk.write(&format!("{period}/all.txt"), prose(bytes, company, seed));
            for scrap in 0..scraps {
                desk.write(
                    &format!("{period}/scrap-{scrap}.txt"),
                    prose(300, OLD, 10 + 10 * seed + scrap),
                );
            }
        }
        desk.run(&format!("compare old new {BANK}"));
        assert_eq!(
            desk.table("out/words.tsv")[0]["changed"],
            "1",
            "{bytes} bytes, {scraps} scraps"
        );
    }
}

#[test]
fn files_csv_and_json_lines_give_one_verdict_with_the_same_date() {
    let desk = Desk::new();
    let (mut csv, mut lines) = (String::from("id,date,text\n"), String::new());
    for year in 1900..1980 {
        let mut text = prose(3000, if year < 1947 { OLD } else { NEW }, year);
        text +=
            &format!("The gadget of {year} lay by the river.\n").repeat(usize::from(year >= 1955));
        desk.write(&format!("years/{year}.txt"), &text);
        csv += &format!("{year}.txt,{year},\"{text}\"\n");
        lines += &format!(
            "{}\n",
            serde_json::json!({"id": format!("{year}.txt"), "date": year, "text": text})
        );
    }
    desk.write("years.csv", csv);
    desk.write("years.jsonl", lines);
    let [files, csv, lines] = ["years", "years.csv", "years.jsonl"].map(|input| {
        desk.run(&format!("compare {input} --every 20 --words gadget {BANK}"));
        ["words", "scores", "shares"].map(|table| desk.read(&format!("out/{table}.tsv")))
    });
    assert!(
        files == csv && csv == lines,
        "{files:?}\n{csv:?}\n{lines:?}"
    );

    let rows = desk.table("out/words.tsv");
    let [bank, gadget] =
        ["bank", "gadget"].map(|word| rows.iter().find(|row| row["word"] == word).unwrap());
    assert_eq!([&bank["changed"], &bank["shape"]], ["1", "abrupt"]);
    assert!(
        [
            1944.0,
            number(bank, "when_low"),
            1947.0,
            number(bank, "when_high"),
            1950.0
        ]
        .is_sorted(),
        "{bank:?}"
    );
    assert_eq!([&gadget["when"], &gadget["shape"]], ["1955", "appeared"]);
    assert!(!gadget["note"].contains("too rare"));
}

#[test]
fn frequent_words_can_be_asked_for_with_a_small_sample() {
    let desk = Desk::new();
    desk.write("old.txt", prose(100_000, OLD, 1));
    desk.write("new.txt", prose(100_000, OLD, 2));
    let said = desk.run(&format!(
        "compare old.txt new.txt {BANK} --min-uses 50 --max-uses 4"
    ));
    let row = &desk.table("out/words.tsv")[0];
    assert_eq!([&row["n"], &row["changed"]], ["8", "0"]);
    assert!(said.contains("The sample was too small"), "{said}");
    desk.run(&format!(
        "compare old.txt new.txt {BANK} --min-uses 500 --max-uses 4"
    ));
    assert!(desk.table("out/words.tsv")[0]["note"].starts_with("too rare"));
}
