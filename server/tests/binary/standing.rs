//! Ratings, profiles and leaderboards.

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::accounts::{FOOLS_MATE, newcomer, sign_in};
use crate::client::{Client, PASSWORD, action, one_screen, ply, timed};
use crate::pair::{at_once, open_table};
use crate::server::{Server, eventually};

/// Seats two people, and plays a move for each so that the game can no longer be aborted.
fn begin(white: &Client, black: &Client, terms: Value) -> String {
    let game = open_table(white, json!({"terms": terms, "seats": ["me", "anyone"]}));
    black.ok("club/join-table", &json!({"table": game}));
    white.ok("play/command", &ply(&game, 0, "e2e4"));
    black.ok("play/command", &ply(&game, 1, "e7e5"));
    game
}

fn rated_blitz() -> Value {
    timed(json!({"rated": true}), 300, 0)
}

fn resign(client: &Client, game: &str, color: &str) -> u16 {
    client.call("play/command", &action(game, color, 0, json!("resign"))).0
}

fn leaderboard(server: &Server) -> Value {
    let reader = newcomer(server);
    let answer = reader.request("GET", "/api/leaderboard", &[], "");
    assert_eq!(reader.cookie(), "", "reading it makes no guest");
    serde_json::from_str(answer.body()).expect("JSON")
}

/// Every rating on the board, as `[category, name, points, games]`.
fn ratings(server: &Server) -> Value {
    let (board, mut found) = (leaderboard(server), Vec::new());
    for ranking in board["club"].as_array().expect("a list") {
        for entry in ranking["entries"].as_array().expect("a list") {
            let (name, points) = (&entry["person"]["name"], &entry["rating"]["points"]);
            found.push(json!([ranking["category"], name, points, entry["games"]]));
        }
    }
    found.into()
}

#[test]
fn a_game_is_rated_once_though_both_resign_at_once_and_the_server_dies() {
    let mut server = Server::start();
    let [mut anna, mut bo] = ["Anna", "Bo"].map(|name| newcomer(&server).signed_up(name));
    let game = begin(&anna, &bo, rated_blitz());
    let seats = [(&anna, "white"), (&bo, "black"), (&anna, "white"), (&bo, "black")];
    let resignations = seats
        .map(|(client, color)| (client, "play/command", action(&game, color, 0, json!("resign"))));
    let mut statuses = at_once(resignations).map(|(status, _)| status);
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409, 409, 409]);
    server.kill();
    server.restart([&mut anna, &mut bo]);
    assert_eq!(resign(&anna, &game, "white"), 409);

    let white_won = anna.snapshot(&game)["state"]["status"]["ending"]["result"] == "1-0";
    let [winner, loser] = if white_won { ["Anna", "Bo"] } else { ["Bo", "Anna"] };
    assert_eq!(ratings(&server), json!([["blitz", winner, 1741, 1], ["blitz", loser, 1259, 1]]));
    assert_eq!(leaderboard(&server)["club"][0]["entries"][0]["rating"]["provisional"], true);
}

#[test]
fn a_profile_has_each_speeds_history_the_record_and_the_head_to_head() {
    let server = Server::start();
    let [anna, bo] = ["Anna", "Bo"].map(|name| newcomer(&server).signed_up(name));
    let guest = server.visitor();
    resign(&bo, &begin(&anna, &bo, rated_blitz()), "black");
    resign(&anna, &begin(&bo, &anna, rated_blitz()), "black");
    let drawn = begin(&anna, &bo, json!({"rated": true}));
    for (client, color) in [(&anna, "white"), (&bo, "black")] {
        client.ok("play/command", &action(&drawn, color, 2, json!("offer_draw")));
    }
    let casual = begin(&guest, &anna, json!({}));
    resign(&guest, &casual, "white");
    // Neither an unfinished game nor one at her own screen is a result.
    begin(&anna, &bo, rated_blitz());
    anna.play(&anna.create(one_screen()), FOOLS_MATE);

    let profile =
        |viewer: &Client| viewer.ok("standing/profile", &json!({"person": anna.me()["id"]}));
    let seen = profile(&bo);
    assert_eq!(seen["against_people"], json!({"wins": 2, "draws": 1, "losses": 1}));
    assert_eq!(seen["against_caller"], json!({"wins": 1, "draws": 1, "losses": 1}));
    assert_eq!(seen["against_computer"], json!({"wins": 0, "draws": 0, "losses": 0}));
    assert_eq!(profile(&anna)["against_caller"], Value::Null);
    let column = |list: &Value, key: &str| -> Value {
        list.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
    };
    assert_eq!(column(&seen["ratings"], "category"), json!(["blitz", "correspondence"]));
    let now = seen["ratings"][0]["rating"]["points"].as_i64().unwrap();
    assert!(now < 1500, "losing to a lower rating costs more than the win brought");
    assert_eq!(column(&seen["ratings"][0]["history"], "points"), json!([1500, 1741, now]));
    assert_eq!(column(&seen["recent"], "rating_change"), json!([null, 0, now - 1741, 241]));
    assert_eq!(seen["recent"][0]["info"]["id"], casual);
    assert_eq!(guest.call("standing/profile", &json!({"person": 99})).0, 404);
}

#[test]
fn bughouse_is_rated_and_recorded_by_team() {
    let server = Server::start();
    let four = ["Anna", "Bo", "Cy", "Di"].map(|name| newcomer(&server).signed_up(name));
    let terms = timed(json!({"rated": true, "variant": "bughouse"}), 300, 0);
    let seats = ["me", "anyone", "anyone", "anyone"];
    let game = open_table(&four[0], json!({"terms": terms, "seats": seats}));
    for client in &four[1..] {
        client.ok("club/join-table", &json!({"table": game}));
    }
    four[0].ok("club/start-table", &json!({"table": game}));
    let mut partners_page = four[0].watch(&game);
    assert!(partners_page.next()["snapshot"].is_object());
    let mut on_second_board = action(&game, "black", 0, json!("resign"));
    on_second_board["command"]["act"]["seat"]["board"] = json!(1);
    four[3].ok("play/command", &on_second_board);

    let rated = |name, points| json!(["bughouse", name, points, 1]);
    let expected = [rated("Bo", 1741), rated("Cy", 1741), rated("Anna", 1259), rated("Di", 1259)];
    assert_eq!(ratings(&server), json!(expected));
    let losses_of_di_against = |viewer: &Client| {
        viewer.ok("standing/profile", &json!({"person": four[3].me()["id"]}))["against_caller"]["losses"].take()
    };
    assert_eq!([0, 1, 2].map(|who| losses_of_di_against(&four[who])), [0, 1, 1]);
}

#[test]
fn deleting_an_account_is_no_way_out_of_a_rated_game() {
    let server = Server::start();
    let [anna, bo] = ["Anna", "Bo"].map(|name| newcomer(&server).signed_up(name));
    let game = begin(&anna, &bo, rated_blitz());
    anna.ok("people/delete-account", &json!({"password": PASSWORD}));
    eventually(|| (ratings(&server) == json!([["blitz", "Bo", 1741, 1]])).then_some(()));
    assert_eq!(bo.ok("play/history", &json!({"page": 0}))["total"], 1);
    let pgn = bo.request("GET", &format!("/api/play/pgn?game={game}"), &[], "").into_body();
    assert!(pgn.contains(r#"[White "Former member"]"#) && pgn.contains("1. e4"), "{pgn}");
}

/// No bot can be made to lose on cue. So the game is played at one screen, and then the stored
/// game's loser is made a bot.
struct Wins(Connection);

impl Wins {
    fn over(&self, level: u8, client: &Client, setup: Value) -> String {
        let game = client.create(setup);
        client.play(&game, FOOLS_MATE);
        self.seat_bot(&game, "white", level);
        game
    }

    fn seat_bot(&self, game: &str, color: &str, level: u8) {
        let seat =
            "UPDATE seat SET person_id = NULL, bot_level = ? WHERE game_id = ? AND color = ?";
        assert_eq!(self.0.execute(seat, (level, game, color)), Ok(1));
    }

    fn amend(&self, game: &str, path: &str, json: &str) {
        let amend = "UPDATE game SET state = json_set(state, ?, json(?)) WHERE id = ?";
        assert_eq!(self.0.execute(amend, (path, json, game)), Ok(1));
    }
}

#[test]
fn only_fair_wins_over_the_computer_score_and_they_follow_a_guest() {
    let server = Server::start();
    let wins = Wins(Connection::open(server.data.path().join("rookery.sqlite")).unwrap());
    let scores = || -> Value {
        let board = leaderboard(&server);
        let brief = |entry: &Value| json!([entry["person"]["name"], entry["score"]["points"]]);
        board["computer"].as_array().unwrap().iter().map(brief).collect()
    };
    let (anna, guest) = (newcomer(&server).signed_up("Anna"), server.visitor());
    wins.over(2, &anna, one_screen());
    let best = wins.over(5, &guest, one_screen());
    wins.over(3, &guest, timed(one_screen(), 60, 0));
    assert_eq!(scores(), json!([["Anna", 4]]));
    guest.ok("people/rename", &json!({"name": "Bo"}));
    assert_eq!(scores(), json!([["Bo", 34], ["Anna", 4]]));

    let mut odds = timed(one_screen(), 300, 0);
    odds["time_control"]["white"]["base"] = json!(299);
    let mut custom = one_screen();
    custom["boards"][0]["fen"] = json!("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBN1 w Qkq - 0 1");
    for setup in [odds, custom, timed(one_screen(), 15, 1)] {
        wins.over(10, &anna, setup);
    }
    let [both_seats, lost, taken_back] = [(); 3].map(|()| anna.create(one_screen()));
    anna.play(&both_seats, FOOLS_MATE);
    anna.play(&lost, FOOLS_MATE);
    wins.seat_bot(&lost, "black", 10);
    anna.play(&taken_back, "f2f3 e7e6");
    anna.ok("play/command", &action(&taken_back, "black", 2, json!("take_back")));
    for (revision, uci) in (3..).zip(FOOLS_MATE.split(' ').skip(1)) {
        anna.ok("play/command", &ply(&taken_back, revision, uci));
    }
    wins.seat_bot(&taken_back, "white", 10);
    wins.amend(&wins.over(10, &anna, one_screen()), "$.status.ending.reason", r#""timeout""#);
    assert_eq!(scores(), json!([["Bo", 34], ["Anna", 4]]));

    wins.amend(&best, "$.assisted", "true");
    assert_eq!(scores(), json!([["Bo", 9], ["Anna", 4]]));
    assert_eq!(sign_in(&guest, "Anna", PASSWORD).0, 200);
    eventually(|| (scores() == json!([["Anna", 13]])).then_some(()));
}
