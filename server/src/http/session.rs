//! The cookie that makes a browser a person, and what each route demands of its caller.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use app::Result;
use app::calls::Access;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::{HeaderMap, HeaderName, header};
use axum::middleware::Next;
use axum::response::{AppendHeaders, IntoResponse, Response};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};

use crate::features::Features;
use crate::limits::Address;
use crate::people::{Browser, CookieChange};
use crate::routes::error::Failure;

/// The longest life that browsers allow. Each page load renews it.
const LIFE: Duration = Duration::days(400);

/// Gives the handler the [`Browser`] and, where the route is for visitors, the
/// [`Visitor`](crate::people::Visitor) and their id.
pub async fn identify(
    State((features, access)): State<(Arc<Features>, Access)>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Result<Response, Failure> {
    let headers = request.headers().clone();
    let mut browser = browser(&features, peer, &headers)?;
    match access {
        Access::Anyone => {}
        Access::Reader => browser.check_admission()?,
        Access::Visitor | Access::Organiser => {
            let visitor = match access {
                Access::Organiser => browser.organiser()?,
                _ => browser.enter().await?,
            };
            request.extensions_mut().insert(visitor.person);
            request.extensions_mut().insert(visitor);
        }
    }
    request.extensions_mut().insert(browser.clone());
    let response = next.run(request).await;
    Ok((set_cookie(&features, &browser, &headers), response).into_response())
}

pub fn browser(features: &Features, peer: SocketAddr, headers: &HeaderMap) -> Result<Browser> {
    let name = cookie_name(features);
    let lines =
        headers.get_all(header::COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    let sent = lines.flat_map(Cookie::split_parse).flatten().find(|cookie| cookie.name() == name);
    let token = sent.map(|cookie| cookie.value().to_owned());
    let is_remote = Address::from(peer.ip()) != Address::Local;
    Browser::identify(Arc::clone(&features.people), address(peer.ip(), headers), is_remote, token)
}

/// The header that carries out the browser's change of cookie, if it has one.
pub fn set_cookie(
    features: &Features,
    browser: &Browser,
    request: &HeaderMap,
) -> AppendHeaders<Option<(HeaderName, String)>> {
    AppendHeaders(browser.take_cookie_change().map(|change| {
        let (token, life) = match change {
            CookieChange::Set(token) => (token, LIFE),
            CookieChange::Clear => (String::new(), Duration::ZERO),
        };
        // Browsers drop a `Secure` cookie on plain http, which is what a LAN has.
        let behind_tls = request.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
        let cookie = Cookie::build((cookie_name(features), token))
            .path("/")
            .http_only(true)
            .same_site(SameSite::Lax)
            .secure(behind_tls)
            .max_age(life);
        (header::SET_COOKIE, cookie.to_string())
    }))
}

/// Cookies ignore ports, so with one name, another Rookery on this host would overwrite ours.
fn cookie_name(features: &Features) -> String {
    format!("rookery_{}", features.club_id)
}

/// Only a proxy on this machine is believed, and only for the hop that it added itself: the last.
fn address(peer: IpAddr, headers: &HeaderMap) -> Address {
    let peer = Address::from(peer);
    let forwarded = headers.get_all("x-forwarded-for").iter().next_back();
    let Some(hops) = forwarded.filter(|_| peer == Address::Local) else { return peer };
    let last = hops.to_str().ok().and_then(|hops| hops.rsplit(',').next()).unwrap_or("").trim();
    let ip = last.parse().or_else(|_| last.parse().map(|with_port: SocketAddr| with_port.ip()));
    // Whatever cannot be read shares one allowance.
    ip.unwrap_or(IpAddr::V4(Ipv4Addr::UNSPECIFIED)).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_hop_of_a_proxy_on_this_machine_is_believed() {
        let ip = |text: &str| text.parse::<IpAddr>().unwrap();
        for (peer, forwarded, counted) in [
            ("127.0.0.1", &[][..], "127.0.0.1"),
            ("192.0.2.1", &["192.0.2.9"], "192.0.2.1"),
            ("192.0.2.1", &["127.0.0.1"], "192.0.2.1"),
            ("::1", &["127.0.0.1, 192.0.2.9"], "192.0.2.9"),
            ("::ffff:127.0.0.1", &["192.0.2.8", "192.0.2.9:4711"], "192.0.2.9"),
            ("127.0.0.1", &["[2001:db8::1]:4711"], "2001:db8::2"),
            ("127.0.0.1", &["unknown"], "0.0.0.0"),
        ] {
            let line = |hops: &&str| ("x-forwarded-for".parse().unwrap(), hops.parse().unwrap());
            let headers = forwarded.iter().map(line).collect();
            assert_eq!(address(ip(peer), &headers), ip(counted).into(), "{peer} {forwarded:?}");
        }
    }
}
