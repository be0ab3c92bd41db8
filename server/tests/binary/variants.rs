//! Bughouse, Crazyhouse and Chess960 on the server.

use serde_json::{Value, json};

use crate::client::{Client, timed};
use crate::pair::{Pair, clock, hear, id_of, open_table};
use crate::server::{Server, eventually};

fn bughouse(seats: Value) -> Value {
    let mut terms = clock(300);
    terms["variant"] = json!("bughouse");
    json!({"terms": terms, "seats": seats})
}

/// White and Black of the first board, then of the second.
fn seating(client: &Client, game: &str) -> Vec<Value> {
    let boards = client.snapshot(game)["info"]["boards"].take();
    let holder =
        |place: usize| boards[place / 2][["white", "black"][place % 2]]["person"]["id"].clone();
    (0..4).map(holder).collect()
}

fn act(client: &Client, game: &str, place: usize, action: Value) -> (u16, Value) {
    let revision = client.snapshot(game)["state"]["status"]["boards"][place / 2]["revision"].take();
    let seat = json!({"board": place / 2, "color": (["white", "black"][place % 2])});
    client.call("play/command", &json!({"game": game, "command": {"act": {"seat": seat, "revision": revision, "action": action}}}))
}

fn await_start(client: &Client, game: &str) {
    eventually(|| client.snapshot(game)["state"]["starts_in"].is_null().then_some(()));
}

#[test]
fn four_settle_their_seats_play_to_a_mate_by_drop_across_a_restart_and_rotate() {
    let mut server = Server::start();
    let mut four = [(); 4].map(|()| server.visitor());
    let id = open_table(&four[0], bughouse(json!(["anyone", "me", "anyone", {"bot": 1}])));
    let join = |who: usize, place: Value| {
        four[who].call("club/join-table", &json!({"table": id, "place": place})).0
    };
    assert_eq!(
        [join(2, json!(2)), join(1, json!(1)), join(1, Value::Null), join(3, Value::Null)],
        [200, 409, 200, 409]
    );
    assert_eq!(join(0, json!(0)), 200, "those who sit may swap");
    let free = json!({"table": id, "place": 3, "invitee": "anyone"});
    assert_eq!([1, 0].map(|who| four[who].call("club/assign-seat", &free).0), [403, 200]);
    assert_eq!(four[0].call("club/start-table", &json!({"table": id})).1["detail"], "not_full");
    assert_eq!(join(3, Value::Null), 200);
    four[2].ok("club/start-table", &json!({"table": id}));
    let ids = four.each_ref().map(id_of);
    assert_eq!(seating(&four[0], &id), ids);
    await_start(&four[0], &id);
    let boards = four[0].snapshot(&id)["state"]["status"]["boards"].take();
    assert_eq!([0, 1].map(|board| boards[board]["clock_running"].clone()), [true, true]);

    let play = |four: &[Client; 4], moves: &[(usize, &str)]| {
        for &(place, uci) in moves {
            assert_eq!(
                act(&four[place], &id, place, json!({"move": {"uci": uci}})),
                (200, Value::Null),
                "{uci}"
            );
        }
    };
    play(
        &four,
        &[
            (0, "e2e4"),
            (1, "a7a6"),
            (0, "f1c4"),
            (1, "a6a5"),
            (2, "e2e4"),
            (3, "d7d5"),
            (2, "d1g4"),
            (3, "c8g4"),
        ],
    );
    play(&four, &[(0, "c4f7"), (1, "e8f7"), (0, "d1h5"), (1, "f7f6")]);
    server.kill();
    server.restart(&mut four);
    play(&four, &[(0, "Q@f5")]);
    let ending = four[3].snapshot(&id)["state"]["status"]["ending"].take();
    assert_eq!((&ending["result"], &ending["reason"]), (&json!("1-0"), &json!("checkmate")));
    let export = eventually(|| {
        let text = four[1].request("GET", "/api/library/export", &[], "").into_body();
        (!text.is_empty()).then_some(text)
    });
    let filed = rules::pgn::read(&export).next().unwrap().unwrap();
    let tags = ["WhiteB", "Loser"].map(|name| filed.tags.get(name).unwrap().to_owned());
    assert_eq!(tags, [format!("Guest {}", ids[2]), "BlackA".into()]);
    let played = filed.bughouse.unwrap();
    let boards: Vec<_> = played.timeline().steps().iter().map(|step| step.board).collect();
    assert_eq!(boards, [0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0]);
    assert!((1..=13).all(|count| played.notes(count).clock.is_some()));

    for client in &four {
        client
            .ok("play/command", &json!({"game": id, "command": {"offer_rematch": "rotate_teams"}}));
    }
    let next = four[0].snapshot(&id)["state"]["rematch"]["started"].take();
    assert_eq!(seating(&four[0], next.as_str().unwrap()), [0, 3, 1, 2].map(|who| ids[who].clone()));
}

#[test]
fn a_signal_reaches_only_the_partner_and_a_bot_holds_until_told_to_go() {
    let server = Server::start();
    let [host, rival, fan] = [(); 3].map(|()| server.visitor());
    let id = open_table(&host, bughouse(json!(["me", {"bot": 1}, "anyone", {"bot": 1}])));
    rival.ok("club/join-table", &json!({"table": id}));
    host.ok("club/start-table", &json!({"table": id}));
    let signal =
        |signal: &str| host.ok("play/command", &json!({"game": id, "command": {"signal": signal}}));
    let mut pages = [&host, &rival, &fan].map(|client| client.watch(&id));
    pages.iter_mut().for_each(|page| drop(hear(page, "snapshot", |_| true)));
    signal("hold");
    await_start(&host, &id);

    assert_eq!(act(&rival, &id, 2, json!({"move": {"uci": "e2e4"}})).0, 200);
    let plies = |board: usize| host.snapshot(&id)["moves"][board].as_array().unwrap().len();
    for (uci, reached) in [("g1f3", 2), ("b1c3", 4)] {
        assert_eq!(act(&host, &id, 0, json!({"move": {"uci": uci}})).0, 200);
        eventually(|| (plies(0) == reached).then_some(()));
    }
    assert_eq!(plies(1), 1, "the other bot has had time for two moves");
    signal("go");
    eventually(|| (plies(1) == 2).then_some(()));

    act(&host, &id, 0, json!("resign"));
    let signals = pages.map(|mut page| {
        let messages = std::iter::repeat_with(|| page.next());
        let before_the_end = messages
            .take_while(|message| message["change"]["change"]["state"]["ended_at"].is_null());
        before_the_end.filter(|message| message["signal"]["from"]["board"] == 0).count()
    });
    assert_eq!(signals, [2, 0, 0]);
}

#[test]
fn drop_variants_play_every_level_without_stockfish() {
    let server = Server::with(&["--engine", "/no/such/stockfish"]);
    let client = server.visitor();
    let board =
        json!({"white": {"bot": 7}, "black": "me", "fen": "6rk/6pp/8/8/8/8/8/4K3[N] w - - 0 1"});
    let game = client.create(json!({"variant": "crazyhouse", "boards": [board]}));
    eventually(|| (client.moves(&game) == ["N@f7"]).then_some(()));
    let twice = json!({"variant": "bughouse", "boards": [{"white": "me", "black": "me"}, {"white": "me", "black": "me"}]});
    assert_eq!(client.call("play/create", &json!({"setup": timed(twice, 60, 0)})).0, 422);
    let bots = json!({"white": {"bot": 1}, "black": {"bot": 1}, "fen": board["fen"]});
    let uneven =
        json!({"variant": "bughouse", "boards": [{"white": "me", "black": {"bot": 1}}, bots]});
    assert_eq!(client.call("play/create", &json!({"setup": uneven})).1["detail"], "uneven_match");
}

#[test]
fn chess960_starts_at_random_and_stockfish_answers_a_castling_that_leaves_the_king_in_place() {
    let server = Server::start();
    let start = || {
        let pair = Pair::new(&server, json!({"variant": "chess960"}));
        pair.white.snapshot(&pair.game)["info"]["boards"][0]["start_fen"].take()
    };
    let first = start();
    assert!((0..6).any(|_| start() != first));

    let client = server.visitor();
    let board = json!({"white": "me", "black": {"bot": 8}, "fen": "1r4kr/pppppppp/8/8/8/8/PPPPPPPP/1R4KR w HBhb - 0 1"});
    let game = client.create(json!({"variant": "chess960", "boards": [board]}));
    client.play(&game, "g1h1");
    eventually(|| (client.moves(&game).len() == 2).then_some(()));
    assert!(
        client
            .request("GET", &format!("/api/play/pgn?game={game}"), &[], "")
            .body()
            .contains("1. O-O")
    );
}

#[test]
fn a_table_shows_who_is_away_and_nothing_is_scored_against_one_who_never_came() {
    let server = Server::start();
    let (host, absent) = (server.visitor(), server.visitor());
    let game = open_table(&host, bughouse(json!(["me", {"bot": 1}, {"bot": 1}, "anyone"])));
    absent.ok("club/join-table", &json!({"table": game}));
    let _page = host.feed("/api/socket");
    let away = || host.ok("club/table", &json!({"table": game}))["open"]["away"].take();
    eventually(|| (away() == json!([id_of(&absent)])).then_some(()));
    host.ok("club/start-table", &json!({"table": game}));
    await_start(&host, &game);
    assert_eq!(act(&host, &game, 0, json!({"move": {"uci": "e2e4"}})).0, 200);
    assert_eq!(act(&host, &game, 0, json!("resign")).0, 200);
    assert_eq!(host.snapshot(&game)["state"]["status"]["ending"]["result"], "*");
    assert_eq!(absent.ok("play/history", &json!({"page": 0}))["total"], 0);
}

#[test]
fn someone_is_told_when_the_host_changes_the_terms_or_frees_their_seat() {
    let server = Server::start();
    let (host, guest) = (server.visitor(), server.visitor());
    let mut setup = bughouse(json!(["me", "anyone", "anyone", "anyone"]));
    let table = open_table(&host, setup.clone());
    guest.ok("club/join-table", &json!({"table": table}));
    let mut page = guest.watch("aaaaaaaa");
    hear(&mut page, "failed", |_| true);
    setup["terms"]["time_control"] = clock(60)["time_control"].take();
    host.ok("club/change-table", &json!({"table": table, "setup": setup}));
    hear(&mut page, "news", |news| news["terms_changed"] == table);
    host.ok("club/assign-seat", &json!({"table": table, "place": 1, "invitee": "anyone"}));
    hear(&mut page, "news", |news| news["unseated"] == table);
}
