//! `--private`.

use serde_json::{Value, json};

use super::{finished_game, newcomer, refusal, sign_in, user};
use crate::client::{Client, PASSWORD};
use crate::pair::at_once;
use crate::server::Server;

fn join(client: &Client, name: &str, invitation: &Value) -> (u16, Value) {
    let form = json!({"name": name, "password": PASSWORD, "invitation": invitation});
    refusal(client.call("people/sign-up", &form))
}

fn invite(server: &Server, uses: &str) -> Value {
    user(server, &["invite", "--uses", uses])["invitation"].take()
}

#[test]
fn a_private_club_shows_strangers_only_the_door_and_stores_nothing_of_them() {
    const OPEN: [&str; 5] = [
        "/api/people/sign-in",
        "/api/people/sign-up",
        "/api/people/me",
        "/api/people/use-card",
        "/api/people/organiser-link",
    ];
    let server = Server::with(&["--private"]);
    let stranger = newcomer(&server);
    for path in rookery::api_paths().into_iter().filter(|path| !OPEN.contains(path)) {
        let answers = ["GET", "POST"].map(|method| stranger.request(method, path, &[], ""));
        let statuses = answers.each_ref().map(|answer| answer.status().as_u16());
        assert!(
            statuses.contains(&401) && statuses.iter().all(|s| [401, 405].contains(s)),
            "{path}"
        );
    }
    assert!(stranger.connect(&format!("http://{}", server.address)).is_none());
    let page = stranger.request("GET", "/library?player=a%20b&page=2", &[], "");
    assert_eq!(
        page.headers()["location"],
        "/sign-in?next=%2Flibrary%3Fplayer%3Da%2520b%26page%3D2"
    );
    for open in ["/sign-in", "/sign-up?invitation=x", "/healthz"] {
        assert!(!stranger.request("GET", open, &[], "").status().is_redirection(), "{open}");
    }
    assert_eq!(stranger.ok("people/me", &json!({})), json!({"me": null, "private": true}));
    assert_eq!(stranger.cookie(), "");

    assert_eq!(join(&stranger, "Anna", &invite(&server, "1")).0, 200);
    assert_eq!(stranger.me()["id"], 1);
    finished_game(&stranger);
    assert_eq!(stranger.request("GET", "/api/leaderboard", &[], "").status(), 200);
    assert_eq!(sign_in(&newcomer(&server), "Anna", PASSWORD).0, 200);
}

#[test]
fn an_invitation_admits_as_many_as_it_was_made_for() {
    let server = Server::with(&["--private"]);
    let (refused, code) = ((403, json!("bad_invitation")), invite(&server, "3"));
    let shouted = json!(code.as_str().unwrap().to_uppercase().replace('-', " "));
    assert_eq!(join(&newcomer(&server), "Anna", &shouted).0, 200);
    // Without an invitation, nobody learns which names are taken; a taken name costs no use.
    assert_eq!(join(&newcomer(&server), "Anna", &json!("")), refused);
    assert_eq!(join(&newcomer(&server), "Anna", &code).0, 409);
    let racers = ["Bo", "Cy", "Di", "Ed"].map(|name| (newcomer(&server), name));
    let sign_ups = racers.each_ref().map(|(client, name)| {
        (client, "people/sign-up", json!({"name": name, "password": PASSWORD, "invitation": code}))
    });
    let mut statuses = at_once(sign_ups).map(|(status, _)| status);
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 200, 403, 403]);

    let leaked = invite(&server, "40");
    assert_eq!(user(&server, &["uninvite"]), json!({"withdrawn": 1}));
    assert_eq!(join(&newcomer(&server), "Flo", &leaked), refused);
}

#[test]
fn a_guest_from_before_the_club_went_private_keeps_their_games_by_joining() {
    let mut server = Server::start();
    let mut guest = server.visitor();
    finished_game(&guest);
    server.kill();
    server.flags.push("--private".to_owned());
    server.restart([&mut guest]);
    let history = || guest.call("play/history", &json!({"page": 0}));
    assert_eq!(refusal(history()), (401, json!("sign_in_required")));
    assert_eq!(join(&guest, "Anna", &invite(&server, "1")).0, 200);
    assert_eq!(history().1["total"], 1);
}
