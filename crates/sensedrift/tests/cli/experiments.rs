use sensedrift_analysis::bias::Factor;
use sensedrift_analysis::measures::Measure;
use sensedrift_papers::{Bias, Sweep};

use crate::support::{Desk, data};

const FEW_WORDS: &str = "--words plane_nn,tip_vb,lass_nn,face_nn,gas_nn --max-uses 8 --model google-bert/bert-base-cased --out out";

#[test]
#[ignore = "needs SENSEDRIFT_DATA"]
fn a_sweep_agrees_with_compare_and_evaluate() {
    let (desk, uses, gold) = (
        Desk::new(),
        data("semeval_uses/eng"),
        data("gold/semeval2020/english"),
    );
    let printed = desk
        .run(&format!("sweep {FEW_WORDS}"), &[&uses, "--gold", &gold])
        .unwrap();
    assert!((1..=4).all(|table| printed.contains(&format!("Table {table}."))));
    assert_eq!(desk.table("out/sweep.tsv").len(), 15);
    assert_eq!(desk.table("out/table-6.tsv").len(), 4 * 3 * 5);

    let sweep: Sweep = serde_json::from_str(&desk.read("out/sweep.json")).unwrap();
    let row = sweep.data[0].row(sweep.preprocess[2], 2).unwrap();
    let setting = "--preprocess toklem --layers 1+12 --space raw --window full --measure cos,jsd";
    desk.run(&format!("compare {FEW_WORDS} {setting}"), &[&uses])
        .unwrap();
    let found = desk
        .run("evaluate --json --column apd,cos,jsd", &["out", &gold])
        .unwrap();
    let found: serde_json::Value = serde_json::from_str(&found).unwrap();
    for (index, name) in ["apd", "cos", "jsd"].into_iter().enumerate() {
        let swept = row
            .result(name.parse::<Measure>().unwrap())
            .unwrap()
            .spearman;
        assert_eq!(
            found[0]["graded"][index]["spearman"].as_f64(),
            swept,
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs SENSEDRIFT_DATA"]
fn the_first_layer_clusters_by_spelling_until_it_is_hidden() {
    let desk = Desk::new();
    let bias = |preprocess: &str| -> Bias {
        let options =
            "--words tip_vb,attack_nn --model google-bert/bert-base-cased --layers 1 --space raw";
        desk.run(
            &format!("bias {options} --preprocess {preprocess} --out out"),
            &[&data("dwug_en")],
        )
        .unwrap();
        serde_json::from_str(&desk.read("out/bias.json")).unwrap()
    };
    let (token, toklem) = (bias("token"), bias("toklem"));
    assert!(
        token.verdict.contains("mostly follow spelling"),
        "{}",
        token.verdict
    );
    assert!(
        token
            .overall
            .influence(Factor::Names)
            .unwrap()
            .gold
            .is_some()
    );
    assert!(toklem.overall.influence(Factor::Form).unwrap().clusters < 0.15);
}

#[test]
#[ignore = "needs SENSEDRIFT_DATA"]
fn the_submissions_label_their_share_of_words() {
    let desk = Desk::new();
    desk.run(
        &format!("diacr-ita {FEW_WORDS}"),
        &[&data("semeval_uses/eng")],
    )
    .unwrap();
    let systems = desk.table("out/diacr-ita.tsv");
    assert_eq!(
        systems
            .iter()
            .map(|row| &*row["changed"])
            .collect::<Vec<_>>(),
        ["2", "2", "3", "2", "0"]
    );
    for row in desk.table("out/diacr-ita-scores.tsv") {
        let [four, ends, average] = ["last-four", "first-and-last", "average"]
            .map(|name| row[name].parse::<f64>().unwrap());
        assert!(four != ends && average == (four + ends) / 2.0);
    }
    assert_eq!(
        desk.read("out/answers/average.txt")
            .matches("\t1\n")
            .count(),
        3
    );
}
