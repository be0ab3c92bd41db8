//! Rate limits as a caller meets them. Their sizes are tested beside their code.

use serde_json::{Value, json};

use super::{newcomer, sign_in};
use crate::client::PASSWORD;
use crate::server::Server;

#[test]
fn guessing_is_refused_with_the_wait_and_spares_other_addresses() {
    let server = Server::start();
    let (_anna, guesser) = (newcomer(&server).signed_up("Anna"), newcomer(&server));
    let guess = |password| {
        let form = json!({"name": "anna", "password": password}).to_string();
        guesser.request("POST", "/api/people/sign-in", &[("x-forwarded-for", "192.0.2.1")], &form)
    };
    let wrong = (0..20).take_while(|_| guess("a guess!").status() == 401).count();
    assert!((10..20).contains(&wrong), "{wrong}");
    let refused = guess(PASSWORD);
    let body: Value = serde_json::from_str(refused.body()).unwrap();
    assert_eq!((refused.status().as_u16(), &body["error"]), (429, &json!("too_fast")));
    assert_eq!(refused.headers()["retry-after"], body["detail"]["wait_seconds"].to_string());
    assert_eq!(sign_in(&guesser, "Anna", PASSWORD).0, 200);
}

#[test]
fn guessing_at_links_is_limited_by_the_address_that_the_proxy_saw() {
    let server = Server::start();
    let client = server.visitor();
    let guess = |from: &str| {
        let headers = [("x-forwarded-for", from)];
        client.request("POST", "/api/people/follow-link", &headers, r#"{"token":""}"#).status()
    };
    let allowed = (0..500).take_while(|_| guess("198.51.100.7, 192.0.2.1") == 404).count();
    assert!((400..500).contains(&allowed), "{allowed}");
    assert_eq!(guess("198.51.100.7"), 404);
}
