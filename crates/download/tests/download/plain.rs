use std::cell::Cell;
use std::fs;

use sensedrift_download::{Result, fetch, folder};

use crate::mock::{Reply, SHA256, SIZE, Server, contents};
use crate::{Clients, assert_fails};

const DONE: &str = "100000 of 100000";
const HERE: (&str, &str) = ("SENSEDRIFT_DOWNLOADS", "here");

fn client(url: &str) -> Result<String> {
    let (path, last) = (folder()?.join("file"), Cell::new((0, 0)));
    fetch(url, &path, SHA256, &|done, size| last.set((done, size)))?;
    assert!(fs::read(path).unwrap() == contents());
    Ok(format!("{} of {}", last.get().0, last.get().1))
}

#[test]
fn a_download_goes_on_from_each_cut_and_is_then_kept() {
    let clients = Clients::new(client);
    let server = Server::new(|request| Reply::file(request).cut_after(20_000));
    assert_eq!(clients.run(&server.url, &[HERE]), DONE);
    assert_eq!(
        clients.run(&server.url, &[HERE, ("HF_HUB_OFFLINE", "1")]),
        "0 of 0"
    );
    assert_eq!(server.starts(), [0, 20_000, 40_000, 60_000, 80_000]);
}

#[test]
fn a_stalled_download_times_out_and_a_later_run_resumes_it() {
    let clients = Clients::new(client);
    let stalling = Server::new(|request| Reply::file(request).stalled_after(500 - request.start()));
    let outcome = clients.run(&stalling.url, &[HERE, ("HF_HUB_DOWNLOAD_TIMEOUT", "1")]);
    assert_fails(&outcome, "timed out after 1 s");
    assert!(!clients.path("here/file").exists());

    let server = Server::new(Reply::file);
    assert_eq!(clients.run(&server.url, &[HERE]), DONE);
    assert_eq!(server.starts(), [500]);
}

#[test]
fn a_part_that_is_wrong_or_cannot_be_resumed_is_fetched_again() {
    let clients = Clients::new(client);
    let (ranges, no_ranges) = (
        Server::new(Reply::file),
        Server::new(|_| Reply::whole(contents())),
    );
    for (server, left) in [(&ranges, 10), (&ranges, 2 * SIZE), (&no_ranges, 10)] {
        clients.write("here/file.incomplete", vec![7; left]);
        assert_eq!(clients.run(&server.url, &[HERE]), DONE);
        fs::remove_file(clients.path("here/file")).unwrap();
    }
}

#[test]
fn a_wrong_file_is_refused_and_not_kept() {
    let clients = Clients::new(client);
    let server = Server::new(|_| Reply::whole(b"<html>Please log in</html>".into()));
    assert_fails(&clients.run(&server.url, &[HERE]), SHA256);
    assert!(!clients.path("here/file").exists() && !clients.path("here/file.incomplete").exists());
}

#[test]
fn failures_name_their_cause_and_no_password() {
    let clients = Clients::new(client);
    for (status, attempts) in [(404, 1), (503, 3)] {
        let server = Server::new(move |_| Reply::status(status));
        let outcome = clients.run(&server.url.replace("//", "//me:secret@"), &[HERE]);
        assert_fails(&outcome, &format!("answered {status}"));
        assert_fails(&outcome, &server.url);
        assert_eq!(server.requests().len(), attempts);
    }
    let server = Server::new(Reply::file);
    for (name, value) in [
        ("HF_HUB_OFFLINE", "yes"),
        ("HF_HUB_DOWNLOAD_TIMEOUT", "soon"),
    ] {
        assert_fails(&clients.run(&server.url, &[HERE, (name, value)]), name);
    }
    let secure = server.url.replace("http", "https");
    assert_fails(
        &clients.run(&secure, &[HERE, ("SSL_CERT_FILE", "missing")]),
        "SSL_CERT_FILE",
    );
    assert!(server.requests().is_empty());
}

#[test]
fn the_proxy_variables_are_honoured() {
    let clients = Clients::new(client);
    for (variable, exempt, is_proxied) in [
        ("HTTP_PROXY", "", true),
        ("ALL_PROXY", "example.org", true),
        ("HTTPS_PROXY", "", false),
        ("http_proxy", "example.org, 127.0.0.1", false),
    ] {
        let (server, proxy) = (Server::new(Reply::file), Server::new(Reply::file));
        let variables = [HERE, (variable, &proxy.url), ("NO_PROXY", exempt)];
        assert_eq!(clients.run(&server.url, &variables), DONE);
        assert_eq!(server.requests().is_empty(), is_proxied, "{variable}");
        fs::remove_file(clients.path("here/file")).unwrap();
    }
}
