use serde_json::json;

use crate::client::one_screen;
use crate::server::Server;

#[test]
fn only_known_host_names_are_answered() {
    let server = Server::with(&["--allow-host", "Club.Example"]);
    let client = server.visitor();
    let machine = gethostname::gethostname().into_string().unwrap();
    let status = |host: &str| client.request("GET", "/healthz", &[("host", host)], "").status();
    for known in
        ["localhost:8064", "127.0.0.2", "[::1]:8064", "pi.local", "club.example:443", &machine]
    {
        assert_eq!(status(known), 200, "{known}");
    }
    for unknown in ["other.example", "localhost.other.example", "pi.local.example", "notlocal"] {
        assert_eq!(status(unknown), 403, "{unknown}");
    }
}

#[test]
fn writes_and_sockets_from_another_origin_are_refused() {
    let server = Server::start();
    let client = server.visitor();
    let (own, setup) =
        (format!("http://{}", server.address), json!({"setup": one_screen()}).to_string());
    for (origin, allowed) in [
        (own.as_str(), true),
        ("http://other.example", false),
        ("http://127.0.0.1:1", false),
        ("null", false),
    ] {
        for (path, body) in
            [("/api/play/create", setup.as_str()), ("/api/library/import?file=a.pgn", "1. e4 *")]
        {
            let status = client.request("POST", path, &[("origin", origin)], body).status();
            assert_eq!(status, if allowed { 200 } else { 403 }, "{origin} {path}");
        }
        assert_eq!(client.connect(origin).is_some(), allowed, "{origin}");
    }
    assert_eq!(client.ok("play/history", &json!({"page": 0}))["total"], 1);
    assert_eq!(client.request("GET", "/api/play/create", &[], "").status(), 405);
}

#[test]
fn every_answer_carries_the_security_policy() {
    let server = Server::start();
    for path in ["/", "/healthz", "/api/nothing", "/../Cargo.toml"] {
        let response = server.visitor().request("GET", path, &[], "");
        let policy = response.headers()["content-security-policy"].to_str().unwrap();
        assert!(
            policy.contains("default-src 'self'") && !policy.contains("unsafe-inline"),
            "{path}"
        );
        assert!(!response.body().contains("[workspace]"));
    }
}

#[test]
fn the_cookie_works_on_plain_http_and_is_never_the_clients_choice() {
    let server = Server::start();
    let client = server.visitor();
    let issued = |headers: &[(&str, &str)]| {
        client.request("POST", "/api/play/overview", headers, "").headers()["set-cookie"]
            .to_str()
            .unwrap()
            .to_owned()
    };
    let name = |cookie: String| cookie.split('=').next().unwrap().to_owned();
    let own_name = name(issued(&[("cookie", "")]));
    let other =
        Server::start().visitor().request("POST", "/api/play/overview", &[("cookie", "")], "");
    assert_ne!(name(other.headers()["set-cookie"].to_str().unwrap().to_owned()), own_name);
    let plain = issued(&[("cookie", &format!("{own_name}=chosen"))]);
    assert!(plain.contains("HttpOnly") && plain.contains("SameSite=Lax"), "{plain}");
    assert!(!plain.contains("Secure") && !plain.contains("chosen"), "{plain}");
    assert!(issued(&[("cookie", ""), ("x-forwarded-proto", "https")]).contains("Secure"));
}

#[test]
fn only_a_webkit_that_lacks_the_keyword_for_webassembly_is_allowed_eval() {
    let server = Server::start();
    let client = server.visitor();
    let allows_eval = |agent: &str| {
        let page = client.request("GET", "/", &[("user-agent", agent)], "");
        page.headers()["content-security-policy"].to_str().unwrap().contains("'unsafe-eval'")
    };
    let safari = |version| {
        format!("Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 Version/{version} Safari/605.1.15")
    };
    let chrome_on_ipad = "Mozilla/5.0 (iPad; CPU OS 15_8 like Mac OS X) CriOS/125.0 Safari/604.1";
    let agents = [
        &safari("15.6"),
        chrome_on_ipad,
        &safari("16.0"),
        "Mozilla/5.0 Chrome/150.0 Safari/537.36",
    ];
    assert_eq!(agents.map(allows_eval), [true, true, false, false]);
}
