use sensedrift_corpus::nfc;

use crate::support::{Desk, data};

/// Six uses a period. All old uses and one new use share a sense, and the rest another.
fn desk() -> Desk {
    let desk = Desk::new();
    let uses = (0..12).map(|index| format!("u{index}\t{}\n", ["old", "new"][index / 6]));
    desk.write(
        "set/data/w/uses.csv",
        "identifier\tgrouping\n".to_owned() + &uses.collect::<String>(),
    );
    let pairs = (0..12).flat_map(|a| (0..a).map(move |b| (a, b)));
    let rows = pairs.map(|(a, b)| {
        format!(
            "u{a}\tu{b}\tx\t{}\n",
            if (a < 7) == (b < 7) { "4.0" } else { "1" }
        )
    });
    let header = "identifier1\tidentifier2\tannotator\tjudgment\n".to_owned();
    desk.write(
        "set/data/w/judgments.csv",
        header + &rows.collect::<String>(),
    );
    desk
}

#[test]
fn judgments_become_clusters_and_change() {
    let desk = desk();
    desk.run("gold set --out g", &[]).unwrap();
    let row = &desk.table("g/stats/opt/stats_groupings.csv")[0];
    let columns = [
        "grouping",
        "cluster_freq_dist1",
        "cluster_freq_dist2",
        "change_binary_gain",
        "change_binary_loss",
    ];
    assert_eq!(
        columns.map(|column| &*row[column]),
        ["old_new", "[6, 0]", "[1, 5]", "1", "1"]
    );
    assert_eq!(desk.table("g/clusters/opt/w.csv")[11]["cluster"], "1");

    desk.run("gold set --out g -k 0 -n 6", &[]).unwrap();
    assert_eq!(
        desk.table("g/stats/opt/stats_groupings.csv")[0]["change_binary"],
        "0"
    );
}

#[test]
fn faulty_judgments_are_refused() {
    for (row, message) in [
        ("u0\tu99\tx\t4\n", "line 68: no use has"),
        ("u0\tu1\tx\t7\n", "line 68: \"7\" is not"),
    ] {
        let (desk, file) = (desk(), "set/data/w/judgments.csv");
        desk.write(file, desk.read(file) + row);
        desk.fails("gold set", message);
    }
    desk().fails("gold set --from-clusters", "there is no clusters/opt/w.csv");
}

#[test]
fn released_clusters_are_never_overwritten() {
    let (desk, released) = (desk(), "identifier\tcluster\nu0\t0\n");
    desk.write("set/clusters/opt/w.csv", released);
    desk.fails("gold set --out set", "will not be overwritten");
    assert_eq!(desk.read("set/clusters/opt/w.csv"), released);
}

#[test]
#[ignore = "needs SENSEDRIFT_DATA"]
fn released_clusters_give_the_released_change() {
    for set in ["dwug_en", "dwug_de", "dwug_sv"].map(data) {
        let desk = Desk::new();
        desk.run("gold --from-clusters --out g", &[&set]).unwrap();
        let [ours, theirs] =
            ["g", &set].map(|root| desk.table(&format!("{root}/stats/opt/stats_groupings.csv")));
        assert_eq!(ours.len(), theirs.len());
        for theirs in theirs {
            let ours = ours
                .iter()
                .find(|row| row["lemma"] == nfc(&theirs["lemma"]))
                .unwrap();
            for column in [
                "change_graded",
                "change_binary",
                "change_binary_gain",
                "change_binary_loss",
                "n1",
            ] {
                let [ours, theirs] = [ours, &theirs].map(|row| row[column].parse::<f64>().unwrap());
                assert!(
                    (ours - theirs).abs() < 1e-9,
                    "{column}: {ours} against {theirs}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs SENSEDRIFT_DATA"]
fn our_clusters_lose_no_more_than_the_released() {
    let desk = Desk::new();
    desk.run("gold --out g", &[&data("dwug_de")]).unwrap();
    let words = desk.table("g/stats/opt/stats.csv");
    let worse = words
        .iter()
        .filter(|row| row["loss"].parse::<f64>().unwrap() > row["released_loss"].parse().unwrap());
    assert!(words.len() == 50 && worse.count() <= 2);
}
