//! Invitations, challenges, pairing, the lobby and friends.

use serde_json::{Value, json};

use crate::client::{Client, PASSWORD, Socket};
use crate::pair::{Pair, clock, hear, id_of, open_table};
use crate::server::{Server, eventually};

/// Opens a page, and waits until the server counts it.
fn arrive(client: &Client) -> Socket {
    let mut socket =
        client.connect(&format!("http://{}", client.address)).expect("the socket opens");
    hear(&mut socket, "news", |news| news == "lobby");
    socket
}

fn lobby(client: &Client) -> Value {
    client.ok("club/lobby", &json!({}))
}

fn holders(client: &Client, game: &str) -> [Value; 2] {
    let board = client.snapshot(game)["info"]["boards"][0].take();
    ["white", "black"].map(|color| board[color]["person"]["id"].clone())
}

#[test]
fn an_invitation_outlives_a_restart_and_starts_on_the_terms_that_were_seen() {
    let mut server = Server::start();
    let (mut host, mut friend) = (server.visitor(), server.visitor());
    let invitation = json!({"seats": ["me", "anyone"]});
    let id = open_table(&host, invitation.clone());
    assert_eq!(open_table(&host, invitation), id, "a second press makes no second table");
    server.kill();
    server.restart([&mut host, &mut friend]);

    let mut waiting = arrive(&host);
    assert_eq!(lobby(&friend)["tables"], json!([]), "an invitation takes its link");
    host.ok(
        "club/change-table",
        &json!({"table": id, "setup": {"terms": clock(60), "seats": ["anyone", "me"]}}),
    );
    assert_eq!(
        friend.call("club/join-table", &json!({"table": id, "revision": 0})).1["detail"],
        "terms_changed"
    );
    assert_eq!(friend.ok("club/join-table", &json!({"table": id, "revision": 1})), "started");
    hear(&mut waiting, "news", |news| news["started"] == *id);
    assert_eq!(holders(&host, &id), [id_of(&friend), id_of(&host)]);
    assert_eq!(host.ok("club/table", &json!({"table": id})), "started");
}

#[test]
fn a_challenge_reaches_only_its_target_who_may_decline() {
    let server = Server::start();
    let [host, rival, other] = [(); 3].map(|()| server.visitor());
    let (mut host_page, mut rival_page) = (arrive(&host), arrive(&rival));
    let id = open_table(&host, json!({"seats": ["me", {"person": id_of(&rival)}]}));
    hear(&mut rival_page, "news", |news| news == "inbox");
    assert_eq!(rival.ok("club/inbox", &json!({}))["tables"][0]["id"], id);
    assert_eq!(other.call("club/join-table", &json!({"table": id})).1["detail"], "no_free_seat");
    rival.ok("club/leave-table", &json!({"table": id}));
    hear(&mut host_page, "news", |news| news["declined"] == *id);
    assert_eq!(other.call("club/join-table", &json!({"table": id})).0, 404);
}

#[test]
fn bad_tables_are_refused_by_name() {
    let server = Server::start();
    let host = server.visitor();
    let odds =
        json!({"white": {"base": 60, "increment": 0}, "black": {"base": 300, "increment": 0}});
    for (terms, seats, cause) in [
        (json!({}), json!(["me", "me"]), "no person twice"),
        (json!({}), json!(["anyone", "anyone"]), "one seat for its host"),
        (json!({}), json!(["me", {"person": id_of(&host)}]), "no person twice"),
        (json!({}), json!(["me", {"person": 999}]), "no such person"),
        (json!({}), json!(["me"]), "board"),
        (json!({"rated": true}), json!(["me", "anyone"]), "accounts"),
        (json!({"rated": true, "time_control": odds}), json!(["me", "anyone"]), "even clocks"),
        (json!({"fen": "hello"}), json!(["me", "anyone"]), "FEN"),
        (clock(0), json!(["me", "anyone"]), "some time"),
    ] {
        let (status, answer) =
            host.call("club/open-table", &json!({"setup": {"terms": terms, "seats": seats}}));
        assert!(
            (400..500).contains(&status) && answer["message"].as_str().unwrap().contains(cause),
            "{answer}"
        );
    }
    for base in 1..=20 {
        open_table(&host, json!({"terms": clock(base), "seats": ["me", "anyone"]}));
    }
    let one_more = host.call("club/open-table", &json!({"setup": {"seats": ["me", "anyone"]}}));
    assert_eq!(one_more.1["detail"], json!({"too_many_tables": {"limit": 20}}));
}

#[test]
fn pairing_matches_the_same_terms_among_people_who_are_here() {
    let server = Server::start();
    let [gone, first, second, slower] = [(); 4].map(|()| server.visitor());
    let pair = |client: &Client, base| client.ok("club/pair", &json!({"terms": clock(base)}));
    let abandoned = pair(&gone, 180);
    let _pages = [arrive(&first), arrive(&slower)];
    let (waiting, also_waiting) = (pair(&first, 180), pair(&first, 60));
    assert_ne!(waiting, abandoned);
    assert_eq!(pair(&first, 180), waiting, "nobody is paired with themselves");
    let unmatched = pair(&slower, 600);
    assert_eq!(pair(&second, 180), waiting);

    let players = holders(&first, waiting.as_str().unwrap());
    assert!(players.contains(&id_of(&first)) && players.contains(&id_of(&second)));
    assert_eq!(first.call("club/table", &json!({"table": also_waiting})).0, 404);
    let seen = lobby(&gone);
    assert_eq!(
        (seen["tables"].as_array().unwrap().len(), &seen["tables"][0]["id"]),
        (1, &unmatched)
    );
    assert_eq!(seen["games"][0]["info"]["id"], waiting);
}

#[test]
fn friends_ask_agree_and_see_each_other_come_play_and_go() {
    let server = Server::start();
    let (ann, Pair { white: ben, game, .. }) = (server.visitor(), Pair::new(&server, json!({})));
    let about = |client| json!({"person": id_of(client)});
    let ben_as_seen = || {
        let ben = lobby(&ann)["people"][0].take();
        json!([ben["friendship"], ben["online"], ben["playing"]])
    };
    assert_eq!(ann.call("club/befriend", &about(&ann)).0, 404);
    ann.ok("club/befriend", &about(&ben));
    assert_eq!(ben_as_seen(), json!(["asked", false, null]));
    assert_eq!(ben.ok("club/inbox", &json!({}))["friend_requests"][0]["id"], id_of(&ann));
    ben.ok("club/befriend", &about(&ann));

    let mut page = ben.watch(&game);
    hear(&mut page, "snapshot", |_| true);
    assert_eq!(ben_as_seen(), json!(["friends", true, game]));
    drop(page);
    eventually(|| (ben_as_seen() == json!(["friends", false, null])).then_some(()));
    ben.ok("club/unfriend", &about(&ann));
    assert_eq!(ann.ok("club/friendship", &about(&ben)), Value::Null);
}

#[test]
fn a_shared_link_keeps_the_visitors_address_and_is_never_local() {
    let server = Server::start();
    let client = server.visitor();
    let share =
        |origin| client.call("club/share", &json!({"origin": origin, "path": "/table/bcdfghjk"}));
    let shared = share("https://chess.example:8443").1;
    assert_eq!(shared["link"], "https://chess.example:8443/table/bcdfghjk");
    // Every QR code begins with the seven dark modules of a corner mark.
    assert!(shared["qr_path"].as_str().unwrap().contains("M6 0h1v1h-1z"));
    for local in ["http://localhost:8064", "http://127.0.0.1:8064", "http://[::1]:8064"] {
        assert_eq!(share(local), (200, Value::Null));
    }
    assert_eq!(share("no address").0, 400);
}

#[test]
fn a_match_keeps_its_people_through_a_change_of_terms_or_of_host() {
    let server = Server::start();
    let [host, ann] = [(); 2].map(|()| server.visitor());
    let _pages = [arrive(&host), arrive(&ann)];
    let terms = json!({"terms": {"variant": "bughouse"}});
    let id = host.ok("club/pair", &terms);
    assert_eq!(ann.ok("club/pair", &terms), id);
    host.ok("club/leave-table", &json!({"table": id}));
    let table = || ann.ok("club/table", &json!({"table": id}))["open"].take();
    assert_eq!(table()["host"]["id"], id_of(&ann));

    assert_eq!(host.ok("club/pair", &terms), id);
    let bot = json!({"table": id, "place": 0, "invitee": {"bot": 1}});
    assert_eq!(ann.call("club/assign-seat", &bot).1["detail"], "no_free_seat");
    let mut faster = clock(60);
    faster["variant"] = json!("bughouse");
    let seats = ["me", "anyone", "anyone", "anyone"];
    ann.ok("club/change-table", &json!({"table": id, "setup": {"terms": faster, "seats": seats}}));
    assert_eq!(table()["chairs"][0]["reserved"]["id"], id_of(&host));
}

#[test]
fn a_guests_invitation_follows_them_into_their_account() {
    let server = Server::start();
    let (member, guest) = (server.visitor().signed_up("Ada"), server.visitor());
    let id = open_table(&guest, json!({"seats": ["me", "anyone"]}));
    guest.ok("people/sign-in", &json!({"name": "Ada", "password": PASSWORD}));
    server.visitor().ok("club/join-table", &json!({"table": id}));
    assert_eq!(holders(&member, &id)[0], id_of(&member));
}

#[test]
fn a_game_against_a_bot_or_a_rematch_withdraws_ones_offers_but_not_an_invitation() {
    let server = Server::start();
    let pair = Pair::new(&server, json!({}));
    pair.play("f2f3 e7e5 g2g4 d8h4");
    let invitation = open_table(&pair.white, json!({"seats": ["me", "anyone"]}));
    let tables = |client: &Client| -> Vec<Value> {
        let inbox = client.ok("club/inbox", &json!({}));
        inbox["tables"].as_array().unwrap().iter().map(|table| table["id"].clone()).collect()
    };
    let seek = |client: &Client, base| client.ok("club/pair", &json!({"terms": clock(base)}));

    seek(&pair.white, 180);
    let mut page = arrive(&pair.white);
    pair.white.create(json!({"boards": [{"white": "me", "black": {"bot": 1}}]}));
    hear(&mut page, "news", |news| news == "inbox");
    assert_eq!(tables(&pair.white), [json!(invitation)]);

    seek(&pair.white, 180);
    let offer = seek(&pair.black, 300);
    pair.white.ok("play/command", &pair.rematch());
    assert_eq!(tables(&pair.black), [offer]);
    pair.black.ok("play/command", &pair.rematch());
    assert_eq!((tables(&pair.white), tables(&pair.black)), (vec![json!(invitation)], vec![]));
}

#[test]
fn a_deleted_account_can_be_neither_challenged_nor_befriended() {
    let server = Server::start();
    let (leaver, other) = (server.visitor().signed_up("Ada"), server.visitor());
    let person = json!({"person": id_of(&leaver)});
    leaver.ok("people/delete-account", &json!({"password": PASSWORD}));
    assert_eq!(other.call("club/befriend", &person).0, 404);
    assert_eq!(other.call("club/open-table", &json!({"setup": {"seats": ["me", person]}})).0, 404);
}

#[test]
fn a_game_is_no_longer_between_people_once_one_player_signs_in_as_the_other() {
    let server = Server::start();
    let Pair { white, black, .. } = Pair::new(&server, json!({}));
    let _account = white.signed_up("Ada");
    let watcher = server.visitor();
    assert_eq!(lobby(&watcher)["games"].as_array().unwrap().len(), 1);
    black.ok("people/sign-in", &json!({"name": "Ada", "password": PASSWORD}));
    eventually(|| (lobby(&watcher)["games"] == json!([])).then_some(()));
}
