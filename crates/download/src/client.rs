//! HTTP requests: certificates, timeouts, redirects and retries.

use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use ureq::Agent;
use ureq::http::{Method, Request, Uri};
use ureq::tls::{Certificate, TlsConfig};

use crate::error::{Error, Result};
use crate::{environment, proxy};

pub(crate) type Response = ureq::http::Response<ureq::Body>;

const MAX_REDIRECTS: usize = 10;
/// How many attempts in a row may fail without gaining a byte.
const MAX_FAILURES: u32 = 3;

static ROOTS: LazyLock<Vec<Certificate<'static>>> = LazyLock::new(|| {
    let found = rustls_native_certs::load_native_certs().certs;
    (found
        .iter()
        .map(|der| Certificate::from_der(der).to_owned()))
    .collect()
});

pub(crate) struct Client {
    stall_timeout: Duration,
    /// A bearer token, for the origin of the URL asked for and no other.
    token: Option<String>,
}

impl Client {
    pub fn new(token: Option<String>) -> Result<Self> {
        Ok(Self {
            stall_timeout: environment::stall_timeout()?,
            token,
        })
    }

    /// Asks for the bytes from `start` on.
    pub fn get(&self, url: &str, start: u64) -> Result<Response> {
        self.follow(Method::GET, url, start, |_| false)
    }

    /// Follows redirects until a response `is_final`.
    pub fn head(&self, url: &str, is_final: fn(&Response) -> bool) -> Result<Response> {
        self.follow(Method::HEAD, url, 0, is_final)
    }

    /// Redirects are followed here, as each hop has its own proxy and its own right to the token.
    fn follow(
        &self,
        method: Method,
        url: &str,
        start: u64,
        is_final: fn(&Response) -> bool,
    ) -> Result<Response> {
        let parse = |text: &str| {
            text.parse::<Uri>()
                .map_err(|error| Error::refused(url, error))
        };
        let first = parse(url)?;
        let mut uri = first.clone();
        for _ in 0..MAX_REDIRECTS {
            let mut request = Request::builder().method(&method).uri(&uri);
            request = request.header("accept-encoding", "identity");
            if start > 0 {
                request = request.header("range", format!("bytes={start}-"));
            }
            if let Some(token) = self
                .token
                .as_ref()
                .filter(|_| origin(&uri) == origin(&first))
            {
                request = request.header("authorization", format!("Bearer {token}"));
            }
            let request = request
                .body(())
                .map_err(|error| Error::refused(url, error))?;
            let response = self.agent(&uri)?.run(request);
            let response = response.map_err(|error| self.failure(url, error))?;
            let status = response.status();
            if status.is_server_error() || matches!(status.as_u16(), 408 | 429) {
                return Err(Error::network(url, answer(&response)));
            }
            match header(&response, "location") {
                Some(location) if status.is_redirection() && !is_final(&response) => {
                    uri = parse(&join(&uri, location))?;
                }
                _ => return Ok(response),
            }
        }
        Err(Error::refused(url, "it redirects too often"))
    }

    fn agent(&self, uri: &Uri) -> Result<Agent> {
        if uri.scheme_str() == Some("https") && ROOTS.is_empty() {
            return Err(Error::Setting(
                "no root certificates were found: install them, or name a file of them in \
                 SSL_CERT_FILE"
                    .into(),
            ));
        }
        #[allow(deprecated, reason = "only for lacking post-quantum key exchange")]
        let provider = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder()
            .root_certs(ROOTS.iter().cloned().into())
            .unversioned_rustls_crypto_provider(Arc::new(provider));
        let limit = Some(self.stall_timeout);
        let config = Agent::config_builder()
            .user_agent(concat!("sensedrift/", env!("CARGO_PKG_VERSION")))
            .tls_config(tls.build())
            .proxy(proxy::for_uri(uri)?)
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_resolve(limit)
            .timeout_connect(limit)
            .timeout_per_write(limit)
            .timeout_per_read(limit);
        Ok(config.build().new_agent())
    }

    pub fn failure(&self, url: &str, error: ureq::Error) -> Error {
        match error {
            ureq::Error::Timeout(_) => {
                let seconds = self.stall_timeout.as_secs();
                let reason = format!(
                    "it timed out after {seconds} s of silence; HF_HUB_DOWNLOAD_TIMEOUT sets the limit"
                );
                Error::network(url, reason)
            }
            ureq::Error::BadUri(_) | ureq::Error::Http(_) => Error::refused(url, error),
            ureq::Error::Io(cause) => Error::network(url, cause),
            _ => Error::network(url, error),
        }
    }
}

/// Repeats `attempt` after network failures, for as long as `reached` keeps setting new highs.
pub(crate) fn retry<T>(reached: impl Fn() -> u64, attempt: impl Fn() -> Result<T>) -> Result<T> {
    let (mut failures, mut furthest) = (0, reached());
    loop {
        let result = attempt();
        if !matches!(result, Err(Error::Network { .. })) {
            return result;
        }
        let now = reached();
        failures = if now > furthest { 0 } else { failures + 1 };
        furthest = furthest.max(now);
        if failures == MAX_FAILURES {
            return result;
        }
        thread::sleep(Duration::from_millis(100 << (2 * failures)));
    }
}

pub(crate) fn header<'a>(response: &'a Response, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

/// A response's status, in words for a message.
pub(crate) fn answer(response: &Response) -> String {
    let status = response.status();
    match header(response, "x-error-message") {
        Some(message) => format!("the server answered {status}: {message}"),
        None => format!("the server answered {status}"),
    }
}

fn origin(uri: &Uri) -> String {
    let authority = uri.authority().map_or("", |authority| authority.as_str());
    format!("{}://{authority}", uri.scheme_str().unwrap_or_default())
}

/// Resolves a `Location` against the URL that sent it.
fn join(base: &Uri, location: &str) -> String {
    if location.starts_with("http://") || location.starts_with("https://") {
        location.to_owned()
    } else if location.starts_with("//") {
        format!("{}:{location}", base.scheme_str().unwrap_or_default())
    } else if location.starts_with('/') {
        origin(base) + location
    } else {
        let (folder, _) = base.path().rsplit_once('/').unwrap_or_default();
        format!("{}{folder}/{location}", origin(base))
    }
}
