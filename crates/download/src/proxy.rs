//! Chooses a URL's proxy as curl and Python do. ureq's own choice ignores the scheme, and its
//! `NO_PROXY` leaves out subdomains.

use ureq::Proxy;
use ureq::http::Uri;

use crate::environment::first_set;
use crate::error::{Error, Result};

pub(crate) fn for_uri(uri: &Uri) -> Result<Option<Proxy>> {
    let exemptions = first_set(&["no_proxy", "NO_PROXY"]).unwrap_or_default();
    if exemptions.split(',').any(|entry| exempts(entry, uri)) {
        return Ok(None);
    }
    let names = match uri.scheme_str() {
        Some("https") => ["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"],
        _ => ["http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"],
    };
    let parse = |name| {
        let proxy = Proxy::new(&first_set(&[name])?);
        Some(proxy.map_err(|_| Error::Setting(format!("{name} is not the address of a proxy"))))
    };
    names.into_iter().find_map(parse).transpose()
}

fn exempts(entry: &str, uri: &Uri) -> bool {
    let entry = entry.trim().to_lowercase();
    let domain = entry.trim_start_matches(['*', '.']);
    let host = uri.host().unwrap_or_default().to_lowercase();
    let with_port = format!("{host}:{}", uri.port_u16().unwrap_or_default());
    let is_within = |name: &str| name == domain || name.ends_with(&format!(".{domain}"));
    entry == "*" || is_within(host.trim_matches(['[', ']'])) || is_within(&with_port)
}

#[cfg(test)]
mod tests {
    use super::exempts;

    #[test]
    fn an_exemption_covers_a_domain_and_its_subdomains() {
        let uri = "https://files.example.org:8443/a".parse().unwrap();
        for entry in [
            "*",
            "example.org",
            " .Example.org",
            "files.example.org:8443",
        ] {
            assert!(exempts(entry, &uri), "{entry}");
        }
        for entry in ["", "ample.org", "example.org:1", "files"] {
            assert!(!exempts(entry, &uri), "{entry}");
        }
        assert!(exempts("::1", &"http://[::1]/".parse().unwrap()));
    }
}
