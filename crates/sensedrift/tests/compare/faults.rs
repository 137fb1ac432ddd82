use super::*;

fn listing(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(desk.path(folder)).into_iter().flatten();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn the_users_files_are_never_overwritten() {
    let desk = Desk::new();
    let compare = format!("compare {EXAMPLE} --model tiny --out out");
    desk.write("out/scores.tsv", "mine");
    assert!(desk.fail(&compare).contains("will not be overwritten"));
    assert_eq!(listing(&desk, "out"), ["scores.tsv"]);

    fs::rename(desk.path("out/scores.tsv"), desk.path("out/notes.txt")).unwrap();
    desk.run(&compare);
    desk.run(&compare);
    let annotated = desk.read("out/scores.tsv") + "my remark\n";
    desk.write("out/scores.tsv", &annotated);
    assert!(desk.fail(&compare).contains("has been edited"));
    assert_eq!(
        (desk.read("out/notes.txt"), desk.read("out/scores.tsv")),
        ("mine".into(), annotated)
    );

    let extract = format!("extract {EXAMPLE} --out uses");
    desk.run(&extract);
    desk.write("uses/data/mouse/uses.csv", "edited");
    assert!(desk.fail(&extract).contains("has been edited"));
}

#[test]
fn results_among_the_inputs_are_not_read_back() {
    let desk = Desk::new();
    let corpus = "texts --periods 1900-1950,2000-2050 --words mouse";
    desk.run(&format!("compare {corpus} --model tiny --out texts"));
    let first = desk.read("texts/scores.tsv");
    desk.run(&format!(
        "embed {corpus} --model tiny --out texts/1900-vectors"
    ));
    desk.run(&format!("extract {corpus} --out texts/uses"));
    desk.run(&format!("compare {corpus} --model tiny --out texts"));
    assert_eq!(desk.read("texts/scores.tsv"), first);
    assert!(
        desk.fail(&format!("extract {corpus} --out texts"))
            .contains("is an input")
    );
}

/// The states that a kill between two renames leaves: some files still staged, and none of the old.
#[test]
fn a_save_cut_short_is_finished_by_whoever_comes_next() {
    let desk = Desk::new();
    let compare = format!("compare {EXAMPLE} --model tiny --out out");
    desk.run(&compare);
    desk.write("gold.txt", "mouse 4\ncloud 3\nbread 2\nhorse 1\n");
    let (whole, scores) = (listing(&desk, "out"), desk.read("out/scores.tsv"));
    for (staged, next) in (1..whole.len()).zip(
        [&*compare, "show out", "evaluate out gold.txt"]
            .iter()
            .cycle(),
    ) {
        fs::create_dir_all(desk.path("out/.sensedrift-partial/files")).unwrap();
        for (index, name) in whole[..=staged].iter().enumerate() {
            let place = if index == 0 { "" } else { "files/" };
            fs::rename(
                desk.path(&format!("out/{name}")),
                desk.path(&format!("out/.sensedrift-partial/{place}{name}")),
            )
            .unwrap();
        }
        desk.run(next);
        assert_eq!(
            (listing(&desk, "out"), desk.read("out/scores.tsv")),
            (whole.clone(), scores.clone())
        );
    }
}

#[test]
fn of_several_runs_into_one_new_folder_the_others_are_told_why() {
    let desk = Desk::new();
    for round in 0..5 {
        let line = format!("compare {EXAMPLE} --model tiny --out {round}/out");
        let run = || desk.command(&line).output().unwrap();
        let ends = std::thread::scope(|scope| {
            [(); 4]
                .map(|()| scope.spawn(run))
                .map(|thread| thread.join().unwrap())
        });
        for failed in ends.iter().filter(|end| !end.status.success()) {
            let said = String::from_utf8_lossy(&failed.stderr);
            assert!(said.contains("another run is writing there"), "{said}");
        }
        desk.run(&format!("show {round}/out"));
    }
}

#[test]
fn an_option_that_would_have_no_effect_is_refused() {
    let desk = Desk::new();
    for (command, options, expected) in [
        ("compare", "--model tiny --space sense", "has none"),
        ("compare", "--label top:3", "--label has no effect"),
        ("extract", "--model tiny", "--model has no effect"),
        ("embed", "--measure cos", "--measure has no effect"),
        ("bias", "--method sgns", "--method has no effect"),
    ] {
        let said = desk.fail(&format!("{command} {EXAMPLE} {options}"));
        assert!(said.contains(expected), "{said}");
    }
}

/// A limit on file size makes writes fail as they do on a full disk.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_last_result_whole() {
    let desk = Desk::new();
    desk.write("uses.tsv", many_uses(20));
    desk.run("compare uses.tsv --model tiny --out out");
    let before = (listing(&desk, "out"), desk.read("out/scores.tsv"));
    desk.write("uses.tsv", many_uses(1000));
    let script = "trap '' XFSZ; ulimit -f 64; exec \"$@\" compare uses.tsv --model tiny --out out";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, "sh"]).args(program());
    let said = printed(
        shell
            .current_dir(desk.path(""))
            .env("SENSEDRIFT_CACHE", desk.path("cache")),
        1,
    );
    assert!(
        said.contains("without the vector cache") && said.contains("error: cannot write"),
        "{said}"
    );
    assert_eq!((listing(&desk, "out"), desk.read("out/scores.tsv")), before);
}

#[test]
fn a_cached_model_needs_no_network_and_a_missing_one_says_so() {
    let desk = Desk::new();
    let closed_port = std::net::TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    let compare = |exit_code| {
        let mut command = desk.command(&format!("compare {EXAMPLE} --model some/model"));
        command
            .env("HF_ENDPOINT", format!("http://{closed_port}"))
            .env("HF_HUB_CACHE", desk.path("hub"));
        printed(&mut command, exit_code)
    };
    assert!(compare(1).contains("cannot get the model some/model"));

    let (commit, model) = ("0".repeat(40), "hub/models--some--model");
    desk.write(&format!("{model}/refs/main"), &commit);
    desk.copy(
        "crates/encoder/tests/fixtures/tiny-xlm-roberta",
        &format!("{model}/snapshots/{commit}"),
    );
    compare(0);
    assert_eq!(
        desk.json("sensedrift-out/run.json")["model_revision"],
        *commit
    );
    desk.write(
        &format!("{model}/snapshots/{commit}/model.safetensors"),
        "<html>Bad gateway</html>",
    );
    assert!(compare(1).contains("model.safetensors is damaged"));
}

#[test]
fn input_with_nothing_to_compare_is_explained() {
    let desk = Desk::new();
    desk.write("empty.txt", "");
    desk.write(
        "one-period.tsv",
        use_table([
            ("bank", 1, "a [bank]".into()),
            ("bank", 1, "the [bank]".into()),
        ]),
    );
    for (inputs, expected) in [
        ("empty.txt texts/1900.txt", "no text was found"),
        ("one-period.tsv", "only one period"),
        ("missing", "missing"),
        ("texts/1900.txt texts/2020.txt", "no word has"),
    ] {
        let said = desk.fail(&format!("compare {inputs} --model tiny --out out"));
        assert!(
            said.split_once("error:").unwrap().1.contains(expected),
            "{said}"
        );
        assert!(!desk.path("out").exists());
    }
    assert!(
        desk.fail(&format!("compare {EXAMPLE} --model tiny --layers 9"))
            .contains("no layer 9")
    );
}

#[test]
fn degenerate_uses_get_a_right_row() {
    let desk = Desk::new();
    desk.copy("crates/encoder/tests/fixtures/tiny-bert", "bert");
    let twice_each =
        |word, marked: &str| [1, 1, 2, 2].map(|period| (word, period, marked.to_owned()));
    let rows = [
        twice_each("same", "the [same] again"),
        twice_each("bare", "[bare]"),
        twice_each("unseen", "an [\u{e000}] here"),
    ];
    let once = [
        ("once", 1, "just [once]".to_owned()),
        ("once", 2, "[once] more".to_owned()),
    ];
    desk.write(
        "uses.tsv",
        use_table(rows.into_iter().flatten().chain(once)) + "same\t1\tthe same\t40:44\n",
    );
    let said = desk.run("compare uses.tsv --model bert --measure jsd,cos,apd-old --out out");
    assert!(
        said.contains("line 16") && said.contains("tokeniser drops"),
        "{said}"
    );

    let rows: BTreeMap<_, _> = desk
        .table("out/scores.tsv")
        .into_iter()
        .map(|row| (row["word"].clone(), row))
        .collect();
    for word in ["same", "bare"] {
        assert_eq!(
            ["score", "changed", "p", "jsd"].map(|column| number(&rows[word], column)),
            [0.0, 0.0, 1.0, 0.0]
        );
    }
    assert!(
        rows["once"]["note"].contains("too rare") && rows["unseen"]["note"].contains("tokeniser")
    );
    assert!(!desk.read("out/scores.tsv").contains("NaN"));
}
