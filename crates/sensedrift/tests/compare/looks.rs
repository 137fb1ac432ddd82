//! The whole vocabulary, where sampling stops early.

use super::*;

const WORDS: u64 = 60;

fn word(number: u64) -> String {
    let syllable =
        |digit: u64| ["ka", "lo", "mi", "ru", "te", "no", "ba", "si"][digit as usize % 8];
    format!("{}{}v", syllable(number), syllable(number / 8))
}

/// Words in random order, but for `kakav`, which in the new period has a phrase of its own.
fn write_period(desk: &Desk, period: &str, mut state: u64) {
    let mut draw = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        word((state >> 33) % WORDS)
    };
    for document in 0..40 {
        let mut text = String::new();
        for _ in 0..120 {
            let mut words = [draw(), draw(), draw()].join(" ");
            if period == "new" && words.contains("kakav") {
                words = format!("{} 17 19 23 29 31 37 kakav {}", text.len(), document);
            }
            text += &format!("{words}.\n\n");
        }
        desk.write(&format!("{period}/{document}.txt"), text);
    }
}

#[test]
fn half_the_uses_give_the_verdicts_of_the_whole_sample() {
    let desk = Desk::new();
    write_period(&desk, "old", 1);
    write_period(&desk, "new", 2);
    let said = desk.run("compare old new --model tiny --out early");
    assert!(said.contains("Sampling stopped early"), "{said}");
    desk.run("compare old new --model tiny --max-uses 200 --out whole");

    let [early, whole] = ["early", "whole"].map(|run| desk.table(&format!("{run}/words.tsv")));
    for rows in [&early, &whole] {
        let changed = rows.iter().filter(|row| row["changed"] == "1");
        assert_eq!(Vec::from_iter(changed.map(|row| &row["word"])), ["kakav"]);
    }
    assert!((number(&early[0], "score") - number(&whole[0], "score")).abs() < 0.1);
    let uses = |rows: &[Row]| rows.iter().map(|row| number(row, "n")).sum::<f64>();
    assert!(2.0 * uses(&early) < uses(&whole));
    assert_eq!(desk.table("early/senses.tsv").len() as f64, uses(&early));
}
