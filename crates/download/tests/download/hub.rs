use std::fs;
use std::sync::Barrier;

use sensedrift_download::Result;
use sensedrift_download::hub::{Pin, Repository};

use crate::mock::{Reply, Request, SHA256, SIZE, Server, contents};
use crate::{Clients, assert_fails, outcome};

const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";
const MODEL: &str = ".cache/huggingface/hub/models--some--model";

/// Fetches `FILE` or `FILE@REVISION`, where the revision `pin` stands for a pin.
fn client(wanted: &str) -> Result<String> {
    let (file, revision) = wanted.split_once('@').unwrap_or((wanted, "main"));
    let pin = Pin {
        name: "some/model",
        revision: COMMIT,
        files: &[("weights", SHA256)],
    };
    let repository = match revision {
        "pin" => Repository::pinned(pin)?,
        _ => Repository::new("some/model", Some(revision))?,
    };
    let Some(path) = repository.get(file, &|_, _| ())? else {
        return Ok("absent".into());
    };
    assert!(fs::read(path).unwrap() == contents());
    Ok(repository.commit().unwrap().into())
}

fn described(reply: Reply) -> Reply {
    reply
        .with("x-repo-commit", COMMIT)
        .with("etag", "W/\"tag\"")
}

fn answer(request: &Request) -> Reply {
    described(match request.path.ends_with("weights") {
        true => Reply::file(request),
        false => Reply::status(404).with("x-error-code", "EntryNotFound"),
    })
}

fn at(hub: &Server) -> (&'static str, &str) {
    ("HF_ENDPOINT", &hub.url)
}

#[test]
fn the_cache_is_laid_out_as_in_python_and_then_needs_no_hub() {
    let clients = Clients::new(client);
    let hub = Server::new(answer);
    for offline in ["0", "0", "1"] {
        let variables = [at(&hub), ("HF_HUB_OFFLINE", offline)];
        assert_eq!(clients.run("deep/weights", &variables), COMMIT);
        assert_eq!(
            clients.run(&format!("deep/weights@{COMMIT}"), &variables),
            COMMIT
        );
        assert_eq!(clients.run("other", &variables), "absent");
    }
    assert_eq!(hub.requests().len(), 3);
    let model = clients.path(MODEL);
    assert_eq!(fs::read_to_string(model.join("refs/main")).unwrap(), COMMIT);
    assert!(model.join(format!(".no_exist/{COMMIT}/other")).is_file());
    assert!(
        model
            .join("../.locks/models--some--model/tag.lock")
            .is_file()
    );
    #[cfg(unix)]
    assert_eq!(
        fs::read_link(model.join(format!("snapshots/{COMMIT}/deep/weights"))).unwrap(),
        std::path::Path::new("../../../blobs/tag")
    );
    assert_fails(
        &clients.run("new", &[at(&hub), ("HF_HUB_OFFLINE", "1")]),
        "new is not cached",
    );
}

#[test]
fn the_cache_is_where_python_puts_it() {
    let clients = Clients::new(client);
    let hub = Server::new(answer);
    let mut variables = vec![at(&hub), ("PLACE", "c")];
    for (name, value, cache) in [
        ("XDG_CACHE_HOME", "a", "a/huggingface/hub"),
        ("HF_HOME", "~/b", "b/hub"),
        ("HF_HUB_CACHE", "$PLACE/d", "c/d"),
    ] {
        variables.push((name, value));
        assert_eq!(clients.run("weights", &variables), COMMIT);
        assert!(
            clients
                .path(cache)
                .join("models--some--model/blobs/tag")
                .is_file()
        );
    }
}

#[test]
fn a_download_cut_half_way_finishes_without_starting_again() {
    let clients = Clients::new(client);
    let hub = Server::new(|request| answer(request).cut_after(SIZE / 2));
    assert_eq!(clients.run("weights", &[at(&hub)]), COMMIT);
    assert_eq!(hub.starts(), [0, SIZE / 2]);
}

#[test]
fn two_cold_processes_share_one_download() {
    let clients = Clients::new(client);
    let both_are_cold = Barrier::new(2);
    let hub = Server::new(move |request| {
        if request.method == "HEAD" {
            both_are_cold.wait();
        }
        answer(request).cut_after(SIZE / 2)
    });
    let started = [(); 2].map(|()| clients.start("weights", &[at(&hub)]));
    assert_eq!(started.map(outcome), [COMMIT; 2]);
    assert_eq!(hub.starts(), [0, SIZE / 2]);
}

#[test]
fn the_token_goes_to_the_hub_and_not_to_the_host_that_stores_the_file() {
    let clients = Clients::new(client);
    clients.write("from-file/token", "stored\n");
    for (home, variable, token) in [("from-file", "", "stored"), ("named", "named", "named")] {
        let store = Server::new(Reply::file);
        let location = store.url.clone();
        let hub = Server::new(move |request| match request.path.starts_with("/renamed") {
            false => Reply::status(307).with("location", "/renamed"),
            true => described(Reply::status(302))
                .with("location", &location)
                .with("x-linked-etag", &format!("\"{SHA256}\"")),
        });
        let variables = [at(&hub), ("HF_HOME", home), ("HF_TOKEN", variable)];
        assert_eq!(clients.run("weights", &variables), COMMIT);
        let bearer = format!("Bearer {token}");
        assert!(
            (hub.requests().iter()).all(|asked| asked.header("authorization") == Some(&bearer))
        );
        assert_eq!(store.requests()[0].header("authorization"), None);
        assert!(
            clients
                .path(home)
                .join("hub/models--some--model/blobs")
                .join(SHA256)
                .is_file()
        );
    }
}

#[test]
fn a_file_unlike_its_pin_or_its_listing_is_refused() {
    let clients = Clients::new(client);
    let wrong = || described(Reply::whole(vec![0; SIZE]));
    let hub = Server::new(move |_| wrong());
    assert_fails(&clients.run("weights@pin", &[at(&hub)]), SHA256);
    let hub = Server::new(move |_| wrong().with("x-linked-etag", SHA256));
    assert_fails(&clients.run("weights", &[at(&hub)]), SHA256);

    let hub = Server::new(answer);
    assert_eq!(clients.run("unlisted@pin", &[at(&hub)]), "absent");
    assert!(hub.requests().is_empty());
    assert_eq!(clients.run("weights@pin", &[at(&hub)]), COMMIT);
}

#[test]
fn files_never_come_from_two_commits() {
    let clients = Clients::new(client);
    clients.write(&format!("{MODEL}/refs/main"), COMMIT);
    let hub = Server::new(|request| match request.path.contains(COMMIT) {
        true => answer(request),
        false => Reply::whole(vec![1])
            .with("x-repo-commit", &"f".repeat(40))
            .with("etag", "new"),
    });
    assert_eq!(clients.run("weights", &[at(&hub)]), COMMIT);
    let other = format!("weights@{}", "e".repeat(40));
    assert_fails(&clients.run(&other, &[at(&hub)]), "has it at commit ffff");
}

#[test]
fn a_bad_revision_or_server_is_explained() {
    let clients = Clients::new(client);
    let hub = Server::new(|_| Reply::status(404).with("x-error-code", "RevisionNotFound"));
    assert_fails(
        &clients.run("weights@v9", &[at(&hub)]),
        "Check the name and revision",
    );
    assert_fails(
        &clients.run("weights@../up", &[at(&hub)]),
        "is not a Hugging Face name",
    );
    let other = Server::new(Reply::file);
    assert_fails(&clients.run("weights", &[at(&other)]), "HF_ENDPOINT");
}
