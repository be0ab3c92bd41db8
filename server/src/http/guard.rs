//! Keeps other sites out: unknown host names (DNS rebinding), cross-origin writes and sockets,
//! and anything that a page might be tricked into loading.

use std::net::IpAddr;
use std::sync::Arc;

use app::{Error, Result};
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::routes::error::{Failure, bad_request};

const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; \
    object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

const HEADERS: [(HeaderName, &str); 3] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
];

/// The names that this server answers to, beside IP addresses and `*.local`.
pub struct ServerNames(Vec<String>);

impl ServerNames {
    pub fn new(allowed: &[String]) -> Self {
        let machine = gethostname::gethostname().to_string_lossy().into_owned();
        let short = machine.split('.').next().unwrap_or_default();
        let names =
            ["localhost", &machine, short].into_iter().chain(allowed.iter().map(String::as_str));
        Self(names.map(canonical).collect())
    }

    fn contains(&self, host: &str) -> bool {
        let host = canonical(host);
        host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || host.ends_with(".local")
            || self.0.contains(&host)
    }
}

fn canonical(host: &str) -> String {
    host.trim_end_matches('.').to_ascii_lowercase()
}

pub async fn guard(
    State(names): State<Arc<ServerNames>>,
    request: Request,
    next: Next,
) -> Response {
    let agent = request.headers().get(header::USER_AGENT).and_then(|agent| agent.to_str().ok());
    let needs_eval = agent.is_some_and(is_webkit_15);
    let mut response = match check(&names, &request) {
        Ok(()) => next.run(request).await,
        Err(error) => Failure::from(error).into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    if needs_eval && let Ok(policy) = POLICY.replace("wasm-unsafe-eval", "unsafe-eval").parse() {
        response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    }
    response
}

/// Safari 15, and every browser on iOS 15, runs WebAssembly only where `eval` is allowed too.
fn is_webkit_15(agent: &str) -> bool {
    (agent.contains(" Version/15.") && agent.contains(" Safari/")) || agent.contains(" OS 15_")
}

fn check(names: &ServerNames, request: &Request) -> Result<()> {
    let headers = request.headers();
    let host = headers.get(header::HOST).ok_or_else(|| bad_request("it has no Host header"))?;
    let host = Authority::try_from(host.as_bytes()).map_err(bad_request)?;
    if !names.contains(host.host()) {
        return Err(Error::UnknownHost(host.host().to_owned()));
    }
    // Browsers name the origin on every write and socket; a script names none and needs no guard.
    // The scheme is not compared, because a TLS proxy changes it.
    let acts = !request.method().is_safe() || headers.contains_key(header::UPGRADE);
    let is_foreign = |origin: &HeaderValue| {
        let authority = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
        authority.is_none_or(|(_, authority)| host != *authority)
    };
    if acts && headers.get(header::ORIGIN).is_some_and(is_foreign) {
        return Err(Error::CrossOrigin);
    }
    Ok(())
}
