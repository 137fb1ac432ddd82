use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::support::Desk;

/// Invented sentences from eight topics of eight words each. "drifter" changes its topic.
fn desk() -> Desk {
    let (desk, letters) = (Desk::new(), ['b', 'd', 'f', 'g', 'k', 'm', 'p', 't']);
    for (host, name) in ["old.txt", "new.txt"].into_iter().enumerate() {
        let mut random = Pcg64Mcg::seed_from_u64(host as u64);
        let mut text = String::new();
        for topic in (0..2400).map(|sentence| sentence % 8) {
            text += if topic == host {
                "Some drifter"
            } else {
                "Some"
            };
            (0..7).for_each(|_| {
                text += &format!(
                    " {}o{}ux",
                    letters[topic],
                    letters[random.random_range(0..8)]
                )
            });
            text += ".\n";
        }
        desk.write(name, text);
    }
    desk
}

const COMPARE: &str =
    "compare old.txt new.txt --lang en --words bobux,drifter,dodux,kokux,tomux,absent --out out";

#[test]
fn skip_gram_finds_the_drifter_and_saves_its_vectors() {
    let desk = desk();
    desk.run(&format!("{COMPARE} --method sgns --dimensions 16"), &[])
        .unwrap();
    let scores = desk.table("out/scores.tsv");
    assert_eq!(
        [
            &scores[0]["word"],
            &scores[0]["changed"],
            &scores[1]["changed"]
        ],
        ["drifter", "1", "0"]
    );
    assert!(scores[5]["score"].is_empty() && scores[5]["note"].starts_with("0 uses in old"));

    let neighbours = desk.table("out/neighbours.tsv");
    let nearest = neighbours
        .iter()
        .filter(|row| row["word"] == "drifter" && row["rank"] == "1");
    assert_eq!(
        nearest
            .map(|row| &row["neighbour"][..2])
            .collect::<Vec<_>>(),
        ["bo", "do"]
    );

    let vectors = desk.read("out/vectors/old.vec");
    assert!(
        vectors.starts_with("66 16\n")
            && vectors
                .lines()
                .skip(1)
                .all(|line| line.split(' ').count() == 17)
    );
}

#[test]
fn the_baselines_see_company_and_frequency() {
    let desk = desk();
    desk.run(
        &format!("{COMPARE} --method collocations --label top:1"),
        &[],
    )
    .unwrap();
    assert_eq!(desk.table("out/scores.tsv")[0]["word"], "drifter");
    desk.run(&format!("{COMPARE} --method frequency"), &[])
        .unwrap();
    let scores = desk.table("out/scores.tsv");
    assert_eq!(
        scores.iter().find(|row| row["word"] == "drifter").unwrap()["score"],
        "0"
    );
}

#[test]
fn options_that_cannot_work_are_refused() {
    let desk = desk();
    desk.fails(
        &format!("{COMPARE} --method sgns"),
        "too few to align 300 dimensions",
    );
    desk.fails(
        &format!("{COMPARE} --method sgns --epochs 0"),
        "--epochs must be from 1",
    );
    desk.fails(
        &format!("{COMPARE} --method sgns --layers 12"),
        "--layers has no effect",
    );
    desk.fails(
        &format!("{COMPARE} --method frequency --epochs 2"),
        "--epochs has no effect",
    );
    desk.fails(&format!("{COMPARE} --epochs 2"), "--method");
}
