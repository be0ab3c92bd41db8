//! The review queue, insights and training.

use serde_json::{Value, json};

use crate::client::{Client, action, one_screen};
use crate::server::{Server, eventually, folder};

/// Black hangs the queen at ply 4, White overlooks it at ply 5, and Black gives it up on f2.
const QUEEN_LEFT: &str = "[White \"Okafor, Ada\"]\n[Black \"Ng, Bo\"]\n[TimeControl \"180+2\"]\n\n\
                          1. e4 e5 2. Nf3 Qh4 3. d3 Qxf2+ 4. Kxf2 1-0\n\n";
const FOOLS_MATE: &str = "f2f3 e7e5 g2g4 d8h4";

/// A game whose review cannot end while a test is still making its requests.
fn long_game() -> String {
    let tour = "Nf3 Nf6 Nc3 Nc6 Ng1 Ng8 Nb1 Nb8";
    let pawns = "abdeg".chars().map(|file| format!("{tour} {file}3 {file}6 "));
    format!("[White \"Slow\"]\n\n{}*\n\n", pawns.collect::<String>())
}

pub fn import(visitor: &Client, pgn: &str) {
    let id: Value = serde_json::from_str(
        visitor.request("POST", "/api/library/import?file=games.pgn", &[], pgn).body(),
    )
    .expect("an import's id");
    assert_eq!(visitor.ok("library/import-report", &json!({"import": id}))["errors"], json!([]));
}

fn state(visitor: &Client, game: impl Into<Value>) -> Value {
    visitor.ok("review/state", &json!({"game": game.into()}))
}

fn reviewed(visitor: &Client, game: impl Into<Value> + Copy) -> Value {
    eventually(|| state(visitor, game).get("done").cloned())
}

fn waiting(visitor: &Client) -> Value {
    visitor.ok("review/progress", &json!({}))["waiting"].clone()
}

/// The status, and the fault's name.
fn refusal(visitor: &Client, endpoint: &str, arguments: Value) -> (u16, String) {
    let (status, answer) = visitor.call(endpoint, &arguments);
    let name = answer["detail"].as_str().or(answer["error"].as_str());
    (status, name.unwrap_or_default().to_owned())
}

#[test]
fn a_game_is_reviewed_when_it_ends_and_its_copies_share_the_review() {
    let server = Server::start();
    let ada = server.visitor();
    let game = ada.create(one_screen());
    ada.play(&game, "f2f3 e7e5");
    assert_eq!(refusal(&ada, "review/request", json!({"game": game})), (409, "unfinished".into()));
    ada.play(&game, "g2g4 d8h4");

    let review = reviewed(&ada, game.as_str());
    assert!(review["engine"].as_str().unwrap().starts_with("Stockfish"));
    assert_eq!(review["moves"][2]["label"], "blunder");
    assert_eq!(state(&server.visitor(), 1)["done"], review);
    let running = ada.create(one_screen());
    let accuracies = ada.ok("review/accuracies", &json!({"games": [running, game, 1, 99]}));
    assert!(accuracies[1]["white"].as_f64() < accuracies[1]["black"].as_f64());
    assert_eq!(accuracies, json!([null, accuracies[1], accuracies[1], null]));
    let many = json!({"games": vec![1; 101]});
    assert_eq!(refusal(&ada, "review/accuracies", many), (422, "too_many_games".into()));
    let pgn = ada.request("GET", &format!("/api/review/pgn?game={game}"), &[], "");
    let words = pgn.body().split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("g4 $4") && words.contains("[%eval #-1]"), "{words}");

    ada.ok("library/remove-games", &json!({"selection": {"games": [1]}}));
    import(&ada, "1. f3 e5 2. g4 Qh4# 0-1\n\n[Round \"2\"]\n\n1. f3 e6 2. g4 Qh4# 0-1\n");
    assert_eq!(refusal(&ada, "review/state", json!({"game": 1})).0, 404);
    assert_eq!(state(&ada, game.as_str())["done"], review);
    assert_eq!(state(&ada, 2)["done"], review);
    assert_eq!(state(&ada, 3), "absent");
}

#[test]
fn crazyhouse_is_reviewed_when_it_ends_and_retried_with_a_drop_even_without_stockfish() {
    let server = Server::with(&["--engine", "no-such-engine"]);
    let ada = server.visitor();
    let mut setup = one_screen();
    setup["variant"] = json!("crazyhouse");
    setup["boards"][0]["fen"] = json!("6k1/5ppp/8/8/8/8/5PPP/6K1[Rr] w - - 0 1");
    let game = ada.create(setup);
    ada.play(&game, "R@a3 R@e1");

    let review = reviewed(&ada, game.as_str());
    assert!(review["engine"].as_str().unwrap().starts_with("Fairy-Stockfish"));
    assert_eq!(review["moves"][0]["label"], "blunder");
    let verdict = |uci| {
        ada.ok("review/retry", &json!({"game": game, "ply": 1, "uci": uci}))["verdict"].clone()
    };
    assert_eq!(["R@a3", "R@b3"].map(verdict), ["repeated", "worse"]);
}

#[test]
fn a_watched_review_overtakes_the_queue_and_streams_in() {
    let server = Server::start();
    let (ada, viewer) = (server.visitor(), server.visitor());
    import(&ada, &format!("{}[Round \"2\"]\n\n1. e4 e5 *\n", long_game()));
    let mut feed = viewer.feed("/api/review/feed");
    feed.send(r#"{"request": 2}"#);
    let mut next = || feed.next()["item"]["item"].take();
    assert_eq!(next(), "absent");
    ada.ok("review/request", &json!({"game": 1}));
    ada.ok("review/request", &json!({"game": 2}));

    let pending: Vec<_> = std::iter::from_fn(|| next().get("pending").cloned()).collect();
    assert!(pending.iter().all(|state| state["mine"] == false));
    assert!(pending.iter().any(|state| state["sketch"]["moves"][1]["label"] == "book"));
    assert!(state(&ada, 2)["done"].is_object() && state(&ada, 1)["pending"].is_object());
}

#[test]
fn a_review_of_an_older_method_is_redone_when_it_is_opened() {
    let mut server = Server::start();
    let mut ada = server.visitor();
    import(&ada, QUEEN_LEFT);
    ada.ok("review/request", &json!({"game": 1}));
    reviewed(&ada, 1);
    server.kill();
    let age = "UPDATE review SET method = 1, report = json_set(report, '$.engine', 'Old')";
    let file = rusqlite::Connection::open(server.data.path().join("reviews.sqlite")).unwrap();
    assert_eq!(file.execute(age, []), Ok(1));
    drop(file);
    server.restart([&mut ada]);
    assert_eq!(reviewed(&ada, 1)["engine"], "Old");

    let mut feed = ada.feed("/api/review/feed");
    feed.send(r#"{"request": 1}"#);
    let mut states = std::iter::repeat_with(|| feed.next()["item"]["item"].take());
    assert_eq!(states.next().unwrap()["done"]["engine"], "Old");
    // The club has asked for it, so nobody is told that it is another person's.
    ada.ok("review/cancel", &json!({"game": 1}));
    let redone = states.find_map(|state| state.get("done").cloned()).unwrap();
    assert!(redone["engine"].as_str().unwrap().starts_with("Stockfish"));
    assert_eq!(reviewed(&ada, 1), redone);
}

#[test]
fn a_library_game_opens_from_the_side_of_a_name_that_the_reader_trains_on() {
    let server = Server::start();
    let ada = server.visitor();
    import(&ada, QUEEN_LEFT);
    let is_black = || ada.ok("analysis/library-game", &json!({"game": 1}))["played_black"].clone();
    assert_eq!(is_black(), false);
    ada.ok("training/set-alias", &json!({"name": "ng, bo", "adopted": true}));
    assert_eq!(is_black(), true);
}

#[test]
fn the_queue_survives_a_kill() {
    let mut server = Server::start();
    let mut ada = server.visitor();
    let bughouse = "[Variant \"Bughouse\"]\n\n1A. e4 *\n\n";
    import(&ada, &format!("[Round \"1\"]\n\n1. e4 *\n\n[Round \"2\"]\n\n1. d4 *\n\n{bughouse}"));
    let queued = ada.ok("review/request-many", &json!({"selection": {"matching": {}}}));
    assert_eq!(queued, json!({"added": 2, "unreviewable": 1, "is_full": false}));
    server.kill();
    server.restart([&mut ada]);
    reviewed(&ada, 1);
    reviewed(&ada, 2);
    assert_eq!(waiting(&ada), 0);
    assert_eq!(refusal(&ada, "review/request", json!({"game": 3})), (422, "bughouse".into()));
}

#[test]
fn only_those_who_asked_cancel_a_review_and_the_next_one_then_runs() {
    let server = Server::start();
    let (ada, bo, stranger) = (server.visitor(), server.visitor(), server.visitor());
    import(&ada, &format!("{}[Round \"2\"]\n\n1. e4 *\n", long_game()));
    let long = json!({"game": 1});
    ada.ok("review/request", &long);
    bo.ok("review/request", &long);
    bo.ok("review/request", &json!({"game": 2}));
    assert_eq!(refusal(&stranger, "review/cancel", long.clone()), (403, "not_your_request".into()));
    stranger.ok("review/cancel", &json!({}));

    ada.ok("review/cancel", &json!({}));
    assert_eq!((waiting(&ada), waiting(&bo)), (json!(0), json!(2)));
    assert_eq!([&ada, &bo].map(|one| state(one, 1)["pending"]["mine"].clone()), [false, true]);
    bo.ok("review/cancel", &long);
    reviewed(&bo, 2);
    assert_eq!(state(&bo, 1), "absent");
}

#[cfg(unix)]
#[test]
fn without_stockfish_a_finished_game_waits_for_it_and_insights_still_work() {
    let programs = folder();
    let engine = programs.path().join("stockfish");
    let mut server = Server::with(&["--engine", engine.to_str().unwrap()]);
    let mut ada = server.visitor();
    import(&ada, QUEEN_LEFT);
    let missing = (409, "stockfish_missing".to_owned());
    assert_eq!(refusal(&ada, "review/request", json!({"game": 1})), missing);
    assert_eq!(refusal(&ada, "review/state", json!({"game": 1})), missing);
    let insights = ada.ok("insights/summary", &json!({"focus": {"subject": {"name": "ng bo"}}}));
    assert_eq!((&insights["overall"]["losses"], &insights["losses"][13]), (&json!(1), &json!(1)));

    let game = ada.create(one_screen());
    ada.play(&game, FOOLS_MATE);
    eventually(|| (waiting(&ada) == 1).then_some(()));
    assert!(server.terminate());
    std::os::unix::fs::symlink(engine::locate(None).unwrap(), engine).unwrap();
    server.restart([&mut ada]);
    reviewed(&ada, game.as_str());
}

#[test]
fn a_persons_insights_are_of_the_side_that_they_held() {
    let server = Server::with(&["--engine", "no-such-engine"]);
    let (ada, bo) = (server.visitor(), server.visitor());
    let alone = ada.create(one_screen());
    ada.play(&alone, FOOLS_MATE);
    let game = ada.create(json!({"boards": [{"white": "me", "black": {"bot": 1}}]}));
    ada.play(&game, "e2e4");
    eventually(|| (ada.moves(&game).len() == 2).then_some(()));
    ada.ok("play/command", &action(&game, "white", 2, json!("resign")));
    eventually(|| (waiting(&ada) == 2).then_some(()));

    let of = |visitor: &Client, subject: Value, sides: &str| {
        visitor.ok("insights/summary", &json!({"focus": {"subject": subject, "sides": sides}}))
    };
    let own = of(&ada, json!("me"), "both");
    assert_eq!((&own["overall"]["games"], &own["overall"]["losses"]), (&json!(1), &json!(1)));
    assert_eq!(of(&bo, json!({"person": own["person"]["id"]}), "both"), own);
    assert_eq!(of(&ada, json!("me"), "black")["overall"]["games"], 0);
    assert_eq!(of(&bo, json!("me"), "both")["overall"]["games"], 0);
    let nobody = json!({"focus": {"subject": {"person": 999}}});
    assert_eq!(refusal(&bo, "insights/summary", nobody), (404, "no_such_player".into()));
}

#[test]
fn mistakes_are_counted_retried_and_trained_on() {
    let server = Server::start();
    let (ada, bo) = (server.visitor(), server.visitor());
    import(&ada, QUEEN_LEFT);
    let retry = |ply: i32, uci: &str| json!({"game": 1, "ply": ply, "uci": uci});
    assert_eq!(refusal(&ada, "review/retry", retry(4, "b8c6")), (409, "not_reviewed".into()));
    let alias = |name: &str, adopted: bool| json!({"name": name, "adopted": adopted});
    assert_eq!(refusal(&ada, "training/set-alias", alias("Okafor", true)).0, 404);
    ada.ok("training/set-alias", &alias("okafor ada", true));
    assert_eq!(ada.ok("review/request-missing", &json!({}))["added"], 1);
    reviewed(&ada, 1);

    let focus = json!({"subject": {"name": "Ng, Bo"}});
    let insights = bo.ok("insights/summary", &json!({"focus": focus}));
    assert_eq!(insights["speeds"][0]["slice"], json!({"speed": "blitz"}));
    let hung = json!({"focus": focus, "slice": {"errors": "h4"}, "page": 0});
    assert_eq!(bo.ok("insights/findings", &hung)["found"][0]["moment"]["ply"], 4);

    // The engine has one favourite, so at least one of the sound moves is judged by a search.
    let verdict = |uci| ada.ok("review/retry", &retry(4, uci))["verdict"].clone();
    for sound in ["b8c6", "g8f6"].map(verdict) {
        assert!(sound == "best" || sound == "as_good", "{sound}");
    }
    assert_eq!(["d8g5", "d8h4"].map(verdict), ["worse", "repeated"]);
    assert_eq!(refusal(&ada, "review/retry", retry(4, "d8d4")).0, 422);
    for ply in [0, 1, 99] {
        assert_eq!(refusal(&ada, "review/retry", retry(ply, "d2d4")).1, "nothing_to_retry");
    }

    let training = ada.ok("training/next", &json!({}));
    assert_eq!(training["aliases"], json!(["Okafor, Ada"]));
    assert_eq!((&training["new"], &training["puzzle"]["mistake"]["ply"]), (&json!(1), &json!(5)));
    assert_eq!(bo.ok("training/next", &json!({}))["puzzle"], Value::Null);
    let attempt = json!({"move": {"uci": "f3h4", "hinted": false}});
    let answered = ada.ok("training/answer", &json!({"game": 1, "ply": 5, "attempt": attempt}));
    assert_eq!(answered["trial"]["verdict"], "best");
    assert!(answered["returns_in_seconds"].as_u64().unwrap() >= 24 * 3600);
    let training = ada.ok("training/next", &json!({}));
    assert_eq!((&training["puzzle"], &training["later"]), (&Value::Null, &json!(1)));
    ada.ok("training/set-alias", &alias("Okafor, Ada", false));
    assert_eq!(ada.ok("training/next", &json!({}))["later"], 0);
}

#[test]
fn annotated_pgn_of_a_game_played_here_has_the_readers_own_notes() {
    let server = Server::start();
    let (ada, other) = (server.visitor(), server.visitor());
    let game = ada.create(one_screen());
    ada.play(&game, "f2f3 e7e5 g2g4 d8h4");
    reviewed(&ada, game.as_str());
    let opened = ada.ok("analysis/played-game", &json!({"game": game}));
    let pgn = opened["pgn"].as_str().unwrap().replace("f3", "f3 {Regrettable}");
    ada.ok("analysis/save", &json!({"pgn": pgn, "base": opened["edition"], "collection": "Notes"}));
    let has_notes = |reader: &Client| {
        let pgn = reader.request("GET", &format!("/api/review/pgn?game={game}"), &[], "");
        assert!(pgn.body().contains("$4"), "{}", pgn.body());
        pgn.body().contains("Regrettable")
    };
    assert_eq!([&ada, &other].map(has_notes), [true, false]);
}
