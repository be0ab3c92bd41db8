//! The front end, which is compressed at build time and carried in the release binary.

use std::io::Read;
use std::net::SocketAddr;
use std::sync::Arc;

use app::Error;
use app::organiser::CARD_PAGE;
use app::people::{AccountFault, SIGN_IN_PAGE, SIGN_UP_PAGE};
use axum::body::Bytes;
use axum::extract::{ConnectInfo, State};
use axum::http::uri::PathAndQuery;
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use flate2::read::GzDecoder;
use headers::{ContentType, ETag, HeaderMapExt, IfNoneMatch};
use rust_embed::Embed;

use super::session;
use crate::database::failure;
use crate::features::Features;
use crate::routes::error::Failure;

/// Only gzip: on plain http, browsers accept nothing better.
#[derive(Embed)]
#[folder = "../dist"]
#[include = "*.gz"]
#[allow_missing = true]
struct Site;

/// Serves a file, or the app's one page for any address that is not a file's or the API's.
pub async fn serve(
    State(features): State<Arc<Features>>,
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
    let Ok(mut browser) = session::browser(&features, peer, &headers) else {
        return file("index.html", &headers);
    };
    let is_barred = browser.open_page().await == Err(AccountFault::SignInRequired.into());
    if is_barred && ![SIGN_IN_PAGE, SIGN_UP_PAGE, CARD_PAGE].contains(&uri.path()) {
        return Ok(to_sign_in(&uri));
    }
    let page = file("index.html", &headers)?;
    Ok((session::set_cookie(&features, &browser, &headers), page).into_response())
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
    let tag: ETag = tag.parse().expect("hex digits in quotes are a tag");
    let is_current =
        request.typed_get().is_some_and(|held: IfNoneMatch| !held.precondition_passes(&tag));
    let accepted = request.get(header::ACCEPT_ENCODING).and_then(|list| list.to_str().ok());
    let head = [(header::CACHE_CONTROL, cache_policy(path)), (header::VARY, "Accept-Encoding")];
    let mut response = if is_current {
        (StatusCode::NOT_MODIFIED, head).into_response()
    } else if accepted.is_some_and(|list| list.contains("gzip")) {
        (head, [(header::CONTENT_ENCODING, "gzip")], Bytes::from_owner(packed.data)).into_response()
    } else {
        let mut plain = Vec::new();
        GzDecoder::new(&*packed.data).read_to_end(&mut plain).map_err(failure)?;
        (head, plain).into_response()
    };
    let media_type = mime_guess::from_path(path).first_or_octet_stream();
    response.headers_mut().typed_insert(ContentType::from(media_type));
    response.headers_mut().typed_insert(tag);
    Ok(response)
}

fn cache_policy(path: &str) -> &'static str {
    // The rest of the folder's name is a hash of its contents.
    if path.starts_with("app-") {
        "public, max-age=31536000, immutable"
    } else if path.starts_with("pieces/") {
        "public, max-age=86400"
    } else {
        "private, no-cache"
    }
}
