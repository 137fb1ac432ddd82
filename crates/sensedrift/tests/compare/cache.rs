use std::process::Stdio;
use std::time::Duration;

use super::*;

const DATABASE: &str = "cache/vectors-1.sqlite";
const COMPARE: &str = "compare uses.tsv --model tiny";

fn desk_with(uses: usize) -> Desk {
    let desk = Desk::new();
    desk.write("uses.tsv", many_uses(uses));
    desk
}

/// Runs `compare`, and returns how many passages it had to encode.
fn encoded(desk: &Desk, options: &str) -> u64 {
    desk.run(format!("{COMPARE} --out out {options}").trim());
    desk.json("out/run.json")["work"]["passages_encoded"]
        .as_u64()
        .unwrap()
}

#[test]
fn the_key_holds_all_that_shapes_a_vector_and_no_more() {
    let desk = desk_with(20);
    assert_eq!(encoded(&desk, ""), 20);
    assert_eq!(encoded(&desk, "--measure jsd --space raw --threads 1"), 0);
    for options in [
        "--layers 2",
        "--window 3",
        "--precision exact",
        "--no-cache",
    ] {
        assert_eq!(encoded(&desk, options), 20, "{options}");
    }
    desk.write(
        "tiny/config.json",
        desk.read("tiny/config.json")
            .replace("\"gelu\"", "\"relu\""),
    );
    assert_eq!(encoded(&desk, ""), 20);
    desk.write("uses.tsv", many_uses(22));
    assert_eq!(encoded(&desk, ""), 2);
}

#[test]
fn a_damaged_cache_changes_no_score() {
    let desk = desk_with(200);
    encoded(&desk, "");
    let (scores, sound) = (
        desk.read("out/scores.tsv"),
        fs::read(desk.path(DATABASE)).unwrap(),
    );
    let mut speckled = sound.clone();
    speckled
        .iter_mut()
        .skip(9000)
        .step_by(1009)
        .for_each(|byte| *byte ^= 0x55);
    for damaged in [
        &speckled[..],
        &sound[..sound.len() / 2],
        b"not a database, though long enough",
    ] {
        desk.write(DATABASE, damaged);
        assert!(encoded(&desk, "") > 0);
        assert_eq!(desk.read("out/scores.tsv"), scores);
    }
    assert_eq!(encoded(&desk, ""), 0);
}

#[test]
fn two_runs_share_a_cache() {
    let desk = desk_with(2000);
    std::thread::scope(|scope| {
        for out in ["a", "b"] {
            let desk = &desk;
            scope.spawn(move || {
                assert!(
                    !desk
                        .run(&format!("{COMPARE} --out {out}"))
                        .contains("without the vector cache")
                )
            });
        }
    });
    assert_eq!(desk.read("a/scores.tsv"), desk.read("b/scores.tsv"));
    assert_eq!(encoded(&desk, ""), 0);
}

/// Ctrl-C is such a kill: the program leaves the signal to the system.
#[test]
fn a_killed_run_resumes_to_the_same_scores() {
    let desk = desk_with(8000);
    desk.run(&format!("{COMPARE} --no-cache --out whole"));
    let start = || {
        desk.command(&format!("{COMPARE} --threads 1 --out out"))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    for milliseconds in [5, 60, 200] {
        let mut child = start();
        std::thread::sleep(Duration::from_millis(milliseconds));
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    let mut child = start();
    while desk.run("cache").contains("\n0 passages") {
        assert!(
            child
                .try_wait()
                .unwrap()
                .is_none_or(|status| status.success())
        );
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(encoded(&desk, "") < 8000);
    assert_eq!(desk.read("out/scores.tsv"), desk.read("whole/scores.tsv"));
}

#[test]
fn the_cache_is_private_bounded_and_can_be_cleared() {
    let desk = desk_with(100);
    for window in 20..36 {
        printed(
            desk.command(&format!("{COMPARE} --window {window}"))
                .env("SENSEDRIFT_CACHE_MB", "1"),
            0,
        );
    }
    assert!((300_000..=1_000_000).contains(&fs::metadata(desk.path(DATABASE)).unwrap().len()));
    assert_eq!(encoded(&desk, "--window 35"), 0);
    #[cfg(unix)]
    for name in ["cache", DATABASE] {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(fs::metadata(desk.path(name)).unwrap().mode() & 0o077, 0);
    }
    assert!(desk.run("cache clear").contains("\n0 passages"));
}
