//! The front end, which is compressed at build time and carried in the release binary.

use std::io::Read;
use std::net::SocketAddr;

use app::Error;
use app::people::{AccountFault, SIGN_IN_PAGE, SIGN_UP_PAGE};
use axum::body::Bytes;
use axum::extract::{ConnectInfo, State};
use axum::http::uri::PathAndQuery;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use flate2::read::GzDecoder;
use rust_embed::Embed;

use super::error::Failure;
use super::{Services, session};
use crate::store::failure;

/// Only gzip: on plain http, browsers accept nothing better.
#[derive(Embed)]
#[folder = "../dist"]
#[include = "*.gz"]
#[allow_missing = true]
struct Site;

/// Serves a file, or the app's one page for any address that is not a file's or the API's.
pub async fn serve(
    State(services): State<Services>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let path = uri.path().trim_start_matches('/');
    if !method.is_safe() || path.starts_with("api/") {
        return Err(Error::NoSuchRoute.into());
    }
    if path.contains('.') {
        return file(path, &headers);
    }
    // The cookie comes with the page, so that the page's first calls all speak for one person.
    // If no guest can be stored, the page still loads and its calls say why.
    let Ok(mut browser) = session::browser(&services, peer, &headers) else {
        return file("index.html", &headers);
    };
    let is_barred = browser.open_page().await == Err(AccountFault::SignInRequired.into());
    if is_barred && ![SIGN_IN_PAGE, SIGN_UP_PAGE].contains(&uri.path()) {
        return Ok(to_sign_in(&uri));
    }
    let page = file("index.html", &headers)?;
    Ok((session::set_cookie(&services, &browser, &headers), page).into_response())
}

fn to_sign_in(wanted: &Uri) -> Response {
    let wanted = wanted.path_and_query().map_or("/", PathAndQuery::as_str);
    let next: String = form_urlencoded::byte_serialize(wanted.as_bytes()).collect();
    let redirect = Redirect::to(&format!("{SIGN_IN_PAGE}?next={next}"));
    ([(header::CACHE_CONTROL, "no-store")], redirect).into_response()
}

fn file(path: &str, request: &HeaderMap) -> Result<Response, Failure> {
    let packed = Site::get(&format!("{path}.gz")).ok_or(Error::NoSuchRoute)?;
    let tag = format!("W/\"{}\"", hex::encode(&packed.metadata.sha256_hash()[..8]));
    let text =
        |name| request.get(name).and_then(|value: &HeaderValue| value.to_str().ok()).unwrap_or("");
    let head = [
        (header::CONTENT_TYPE, media_type(path)),
        (header::CACHE_CONTROL, cache_policy(path)),
        (header::VARY, "Accept-Encoding"),
        (header::ETAG, &tag),
    ];
    Ok(if text(header::IF_NONE_MATCH) == tag {
        (StatusCode::NOT_MODIFIED, head).into_response()
    } else if text(header::ACCEPT_ENCODING).contains("gzip") {
        (head, [(header::CONTENT_ENCODING, "gzip")], Bytes::from_owner(packed.data)).into_response()
    } else {
        let mut plain = Vec::new();
        GzDecoder::new(&*packed.data).read_to_end(&mut plain).map_err(failure)?;
        (head, plain).into_response()
    })
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("webmanifest") => "application/manifest+json",
        _ => "application/octet-stream",
    }
}

fn cache_policy(path: &str) -> &'static str {
    // Trunk ends a name with a hash of the contents: `name-0123abcd….js`, `name-…_bg.wasm`.
    let hash =
        path.rsplit_once('-').and_then(|(_, end)| end.split(['.', '_']).next()).unwrap_or("");
    if hash.len() >= 8 && hash.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        "public, max-age=31536000, immutable"
    } else if path.starts_with("pieces/") {
        "public, max-age=86400"
    } else {
        "private, no-cache"
    }
}
