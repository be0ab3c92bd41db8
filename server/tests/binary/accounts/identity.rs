//! Names, and what becomes of someone's games when they sign up, sign in or leave.

use serde_json::{Value, json};

use super::{expect_collections, finished_game, import, newcomer, refusal, sign_in, user};
use crate::client::{Client, PASSWORD, one_screen};
use crate::pair::{Pair, at_once};
use crate::server::{Server, eventually};

fn sign_up(client: &Client, name: &str) -> (u16, Value) {
    refusal(client.call("people/sign-up", &json!({"name": name, "password": PASSWORD})))
}

fn rename(client: &Client, name: &str) -> (u16, Value) {
    refusal(client.call("people/rename", &json!({"name": name})))
}

#[test]
fn a_guest_who_signs_up_is_the_same_person_under_a_new_token() {
    let mut server = Server::start();
    let guest = server.visitor();
    let (id, game, old_cookie) =
        (guest.me()["id"].take(), guest.create(one_screen()), guest.cookie());
    let weak = json!({"name": "Anna", "password": "seven77"});
    assert_eq!(refusal(guest.call("people/sign-up", &weak)), (422, json!("bad_password")));
    let mut anna = guest.signed_up("Anna");
    assert_eq!(sign_up(&anna, "Anna too"), (409, json!("already_signed_in")));

    server.kill();
    server.restart([&mut anna]);
    assert_eq!(anna.me(), json!({"id": id, "name": "Anna", "has_account": true}));
    anna.play(&game, "e2e4");
    let stale = Client::with_cookie(&server.address, &old_cookie);
    assert_eq!(refusal(stale.call("play/overview", &json!({}))), (401, json!("session_ended")));

    let files = std::fs::read_dir(server.data.path()).unwrap().flatten();
    let bytes: Vec<u8> = files.flat_map(|file| std::fs::read(file.path())).flatten().collect();
    let (stored, cookie) = (String::from_utf8_lossy(&bytes), anna.cookie());
    assert!(stored.contains("$argon2id$") && !stored.contains(PASSWORD));
    assert!(!stored.contains(cookie.split_once('=').unwrap().1));
}

#[test]
fn an_accounts_name_is_its_own() {
    let server = Server::start();
    let (earlier, later) = (server.visitor(), server.visitor());
    for guest in [&earlier, &later] {
        assert_eq!(rename(guest, "anna lee").0, 200);
    }
    let anna = newcomer(&server).signed_up("Anna Lee");
    assert_eq!(earlier.me()["name"], "anna lee (guest)");
    for taken in ["ANNA LEE", " anna_lee ", "\u{410}nna Lee", "Guest 3", "Former member"] {
        assert_eq!(rename(&later, taken), (409, json!("name_taken")), "{taken}");
    }
    assert_eq!(sign_up(&later, "Anna-Lee"), (409, json!("name_taken")));
    assert_eq!(sign_up(&later, "♞ ?"), (422, json!("name_without_letters")));

    assert_eq!((rename(&anna, "ANNA lee").0, rename(&anna, "Anna Ng").0), (200, 200));
    assert_eq!(sign_in(&newcomer(&server), "annang", PASSWORD).0, 200);
    assert_eq!(sign_up(&later, "Anna Lee").0, 200);
}

#[test]
fn of_several_sign_ups_for_one_name_one_succeeds() {
    let server = Server::start();
    let racers = ["Bo Ng", "BO NG", "bo_ng", "Bo  Ng"].map(|name| (server.visitor(), name));
    let sign_ups = racers.each_ref().map(|(guest, name)| {
        (guest, "people/sign-up", json!({"name": name, "password": PASSWORD}))
    });
    let mut statuses = at_once(sign_ups).map(|(status, _)| status);
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409, 409, 409]);
    assert_eq!(user(&server, &["list"])["users"].as_array().unwrap().len(), 1);
}

#[test]
fn a_guest_brings_games_and_collections_to_a_sign_in_or_a_link() {
    let server = Server::start();
    let anna = server.visitor().signed_up("Anna");
    finished_game(&anna);
    import(&anna, "Club", "1. a3 *");

    let (phone, tablet) = (server.visitor(), server.visitor());
    let live = phone.create(one_screen());
    phone.play(&live, "e2e4");
    finished_game(&phone);
    import(&phone, "Club", "1. b3 *");
    import(&phone, "Traps", "1. c3 *");
    let mut socket = phone.watch(&live);
    tablet.ok("people/follow-link", &phone.ok("people/create-link", &json!({})));
    finished_game(&tablet);
    assert_eq!(sign_in(&tablet, "Anna", PASSWORD).0, 200);

    assert_eq!(tablet.me(), anna.me());
    anna.play(&live, "e7e5");
    assert_eq!(anna.ok("play/history", &json!({"page": 0}))["total"], 4);
    let (club, traps) = (json!({"named": "Club"}), json!({"named": "Traps"}));
    expect_collections(
        &anna,
        &json!([["Anna", "played", 3], ["Anna", club, 2], ["Anna", traps, 1]]),
    );
    // The guest's other browser has shown no password.
    assert!(socket.closes());
    assert_eq!(phone.me(), Value::Null);

    let export = anna.request("GET", "/api/people/export", &[], "").into_body();
    assert_eq!(export.matches("[Event ").count(), 7, "{export}");
    assert!(export.contains("1. e4 e5 *") && export.contains("1. c3 *"), "{export}");
    assert_eq!(server.visitor().request("GET", "/api/people/export", &[], "").body(), "");
}

#[test]
fn an_account_that_follows_a_link_gives_nothing_away() {
    let server = Server::start();
    let (anna, stranger) = (server.visitor().signed_up("Anna"), server.visitor());
    finished_game(&anna);
    let link = stranger.ok("people/create-link", &json!({}));
    anna.ok("people/follow-link", &link);
    assert_eq!(stranger.ok("play/history", &json!({"page": 0}))["total"], 0);
    assert_eq!(server.visitor().call("people/follow-link", &link).0, 404);
    assert_eq!(user(&server, &["list"])["users"][0]["games"], 1);
}

#[test]
fn deleting_an_account_takes_its_password_and_frees_its_name() {
    let server = Server::start();
    let (anna, bo) = (server.visitor().signed_up("Anna"), server.visitor().signed_up("Bo"));
    let (id, game) = (anna.me()["id"].take(), finished_game(&anna));
    import(&anna, "Secret", "1. a3 * 1. b3 *");
    import(&bo, "Shared", "1. a3 *");
    let delete = |password| anna.call("people/delete-account", &json!({"password": password}));
    assert_eq!(refusal(delete("a guess!")), (403, json!("wrong_password")));
    assert_eq!(delete(PASSWORD).0, 200);

    assert_eq!(sign_in(&anna, "Anna", PASSWORD).0, 401);
    assert_eq!(bo.snapshot(&game)["info"]["boards"][0]["white"]["person"]["name"], "Former member");
    assert_eq!(bo.call("standing/profile", &json!({"person": id})).0, 404);
    expect_collections(&bo, &json!([["Bo", {"named": "Shared"}, 1]]));
    assert_eq!(bo.ok("library/page", &json!({"filter": {}}))["total"], 1);
    assert_ne!(anna.signed_up("Anna").me()["id"], id);
}

#[test]
fn a_removal_while_the_server_is_down_is_finished_when_it_starts() {
    let mut server = Server::start();
    let (anna, mut other) = (server.visitor().signed_up("Anna"), server.visitor());
    import(&anna, "Club", "1. a3 *");
    server.kill();
    assert_eq!(user(&server, &["remove", "ANNA"]), json!({"removed": "Anna"}));
    server.restart([&mut other]);
    expect_collections(&other, &json!([]));
}

#[test]
fn names_that_only_resemble_each_other_are_different_accounts() {
    let server = Server::start();
    for name in ["Lisa", "Ilsa", "Kai", "Kal", "Amie", "Arnie", "Li Na", "Lina"] {
        let id = server.visitor().signed_up(name).me()["id"].take();
        let again = server.visitor();
        assert_eq!(sign_in(&again, &name.to_uppercase(), PASSWORD).0, 200);
        assert_eq!(again.me()["id"], id, "{name}");
    }
    let guest = server.visitor();
    let statuses =
        ["\u{3164}", "\u{2800}", "访客 3", "L\u{456}sa"].map(|name| rename(&guest, name).0);
    assert_eq!(statuses, [422, 422, 409, 409]);
}

#[test]
fn a_deleted_account_leaves_no_game_in_progress_and_gets_no_rematch() {
    let server = Server::start();
    let mut pair = Pair::new(&server, json!({}));
    pair.white = pair.white.signed_up("Ada");
    pair.play("e2e4 e7e5");
    let alone = pair.white.create(one_screen());
    pair.white.play(&alone, "d2d4 d7d5");
    pair.white.ok("people/delete-account", &json!({"password": PASSWORD}));
    let state = |game: &str| pair.black.snapshot(game);
    eventually(|| {
        (state(&pair.game)["info"]["boards"][0]["white"]["person"]["has_left"] == true)
            .then_some(())
    });
    let results =
        [&pair.game, &alone].map(|game| state(game)["state"]["status"]["ending"]["result"].take());
    assert_eq!(results, ["0-1", "*"]);
    assert_eq!(pair.black.call("play/command", &pair.rematch()).1["detail"], "no_such_person");
}
