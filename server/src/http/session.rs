//! The cookie that makes a browser a person.

use app::Result;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;
use cookie::{Cookie, SameSite};

use super::Services;
use super::error::Failure;
use crate::people::Visitor;

/// The longest life that browsers allow. Each page load renews it.
const LIFE: cookie::time::Duration = cookie::time::Duration::days(400);

pub struct Session {
    pub visitor: Visitor,
    pub set_cookie: HeaderValue,
    is_new: bool,
}

impl Session {
    pub async fn of(services: &Services, headers: &HeaderMap) -> Result<Self> {
        // Cookies ignore ports, so with one name, another Rookery on this host would overwrite ours.
        let name = format!("rookery_{}", services.club_id);
        let lines = headers
            .get_all(header::COOKIE)
            .iter()
            .map(|line| String::from_utf8_lossy(line.as_bytes()));
        let sent =
            lines.flat_map(Cookie::split_parse).flatten().find(|cookie| cookie.name() == name);
        let sent = sent.map(|cookie| cookie.value().to_owned());
        let (visitor, token) = Visitor::identify(services.store.clone(), sent.clone()).await?;
        let is_new = sent.as_ref() != Some(&token);
        // Browsers drop a `Secure` cookie on plain http, which is what a LAN has.
        let behind_tls = headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
        let cookie = Cookie::build((name, token))
            .path("/")
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(behind_tls)
            .max_age(LIFE);
        let set_cookie = cookie.to_string().try_into().expect("a token is hexadecimal");
        Ok(Self { visitor, set_cookie, is_new })
    }
}

/// Gives the handler a [`Visitor`].
pub async fn identify(
    State(services): State<Services>,
    mut request: Request,
    next: Next,
) -> Result<Response, Failure> {
    let session = Session::of(&services, request.headers()).await?;
    request.extensions_mut().insert(session.visitor);
    let mut response = next.run(request).await;
    if session.is_new {
        response.headers_mut().append(header::SET_COOKIE, session.set_cookie);
    }
    Ok(response)
}
