use sensedrift_papers::Evaluation;

use crate::support::{Desk, data};

const SCORES: &str = "word\told\tnew\tn_old\tscore\tchanged\tapd\tnote\n\
    plane\t1\t2\t9\t0.9\t1\t0.1\t\nword\t1\t2\t9\t0.5\t1\t0.2\t\ntree\t1\t2\t9\t0.1\t0\t0.3\t\n\
    extra\t1\t2\t9\t0.0\t0\t0.4\t\nrare\t1\t2\t1\t\t\t\ttoo rare\n";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("out/scores.tsv", SCORES);
    desk.write(
        "gold/graded.txt",
        "word\t0.4\nplane_nn\t0.8\ntree_nn\t0\nrare\t0.2\n",
    );
    desk.write("gold/binary.txt", "word 0\nplane_nn 1\ntree_nn 0\nrare 0\n");
    desk
}

fn evaluate(desk: &Desk, options: &str, paths: &[&str]) -> Vec<Evaluation> {
    serde_json::from_str(
        &desk
            .run(&format!("evaluate --json {options}"), paths)
            .unwrap(),
    )
    .unwrap()
}

#[test]
fn every_prediction_is_scored_and_gaps_are_listed() {
    let found = evaluate(&desk(), "out gold", &[]).remove(0);
    let graded: Vec<_> = found
        .graded
        .iter()
        .map(|row| (&*row.column, row.words, row.spearman))
        .collect();
    assert_eq!(graded, [("score", 3, Some(1.0)), ("apd", 3, Some(-1.0))]);
    assert_eq!(
        (found.binary[0].accuracy, found.binary[0].f1),
        (2.0 / 3.0, 2.0 / 3.0)
    );
    assert_eq!(
        (found.unscored, found.not_in_gold),
        (vec!["rare".into()], vec!["extra".into()])
    );
}

#[test]
fn graded_scores_need_a_rule_to_meet_binary_gold() {
    let desk = desk();
    desk.fails("evaluate out gold/binary.txt --column score", "--label");
    let found = evaluate(
        &desk,
        "out gold/binary.txt --column score --label top:1",
        &[],
    );
    assert_eq!(found[0].binary[0].accuracy, 1.0);
}

#[test]
fn resaved_answers_read_alike() {
    let desk = desk();
    for text in [
        "\u{feff}plane_nn;0,9\r\nword;0,5\r\n\r\ntree_nn;0,1\r\n",
        "My results\n\nplane_nn 0.9\nword 0.5\ntree_nn 1e-1\n",
        "Lemma,Mine\nPlane,0.9\nWord,0.5\nTree,0.1\n",
    ] {
        desk.write("answer.txt", text);
        let found = &evaluate(&desk, "answer.txt gold", &[])[0].graded[0];
        assert_eq!((found.words, found.spearman), (3, Some(1.0)), "{text}");
    }
}

#[test]
fn faults_are_named_with_their_line() {
    let desk = desk();
    for (text, message) in [
        (
            "plane\t0.1\ntree\t0.2\nplane\t0.3\n",
            "line 3: \"plane\" is already on line 1",
        ),
        ("plane\tinf\ntree\t0.2\n", "line 1: \"inf\" is not a number"),
        ("plane_vb\t0.1\ntree_vb\t0.2\n", "share no word"),
        ("", "no scores"),
    ] {
        desk.write("answer.txt", text);
        desk.fails("evaluate answer.txt gold", message);
    }
}

#[test]
fn submissions_follow_the_targets_and_have_no_gaps() {
    let desk = desk();
    desk.fails("submit out", "empty for rare");
    desk.write("targets.txt", "tree_nn\nplane_nn\n");
    desk.run("submit out --targets targets.txt --out s", &[])
        .unwrap();
    desk.run(
        "submit out --targets targets.txt --out s --language latin --column apd --label top:1",
        &[],
    )
    .unwrap();
    assert_eq!(
        desk.read("s/answer/task1/english.txt"),
        "tree_nn\t0\nplane_nn\t1\n"
    );
    assert_eq!(
        desk.read("s/answer/task2/english.txt"),
        "tree_nn\t0.1\nplane_nn\t0.9\n"
    );
    assert_eq!(
        desk.read("s/answer/task1/latin.txt"),
        "tree_nn\t1\nplane_nn\t0\n"
    );
}

#[test]
#[ignore = "needs SENSEDRIFT_DATA"]
fn the_best_diacr_ita_run_scores_as_reported() {
    // Section 6 of the paper names the five words that the run got wrong.
    let wrong = [
        ("cappuccio", 1),
        ("unico", 1),
        ("campionato", 1),
        ("palmare", 0),
        ("rampante", 0),
    ];
    let (desk, gold) = (Desk::new(), data("gold/diacr_ita/gold.txt"));
    let right = desk.read(&gold);
    let right = right
        .lines()
        .filter(|line| wrong.iter().all(|(word, _)| !line.starts_with(word)));
    let lines: Vec<String> = right
        .map(String::from)
        .chain(wrong.map(|(word, label)| format!("{word} {label}")))
        .collect();
    desk.write("best.txt", lines.join("\n"));
    let found = &evaluate(&desk, "", &["best.txt", &gold])[0].binary[0];
    assert_eq!(found.accuracy, 13.0 / 18.0);
    assert_eq!(
        found.counts.true_positives + found.counts.false_positives,
        7
    );
}

#[test]
#[ignore = "needs SENSEDRIFT_DATA"]
fn an_answer_tree_is_scored_language_by_language() {
    let paths = [
        data("gold/semeval2020/sample_submission"),
        data("gold/semeval2020"),
    ];
    let found = evaluate(&Desk::new(), "", &[&paths[0], &paths[1]]);
    let sizes: Vec<_> = found
        .iter()
        .map(|set| (&*set.name, set.graded[0].words, set.binary.len()))
        .collect();
    assert_eq!(
        sizes,
        [
            ("english", 37, 1),
            ("german", 48, 1),
            ("latin", 40, 1),
            ("swedish", 31, 1)
        ]
    );
}
