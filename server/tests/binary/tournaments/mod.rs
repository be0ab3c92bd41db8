//! Tournaments, through their calls and commands.

mod files;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::client::{Client, action, ply, timed};
use crate::organisers::{appointed, each, named};
use crate::pair::id_of;
use crate::script::{json_or_text, send};
use crate::server::{Server, eventually};

struct Event {
    server: Server,
    director: Client,
    id: Value,
}

impl Event {
    fn new(settings: Value) -> Self {
        let server = Server::start();
        let director = appointed(&server, server.visitor());
        let id = director.ok("tournament/create", &json!({"settings": settings}));
        Self { server, director, id }
    }

    /// What the refusal names, if there is one.
    fn try_as(&self, client: &Client, action: Value) -> Value {
        client.call("tournament/act", &json!({"tournament": self.id, "action": action})).1["detail"]
            .clone()
    }

    fn act_as(&self, client: &Client, action: Value) {
        client.ok("tournament/act", &json!({"tournament": self.id, "action": action}));
    }

    fn act(&self, action: Value) {
        self.act_as(&self.director, action);
    }

    fn view_of(&self, client: &Client) -> Value {
        client.ok("tournament/get", &json!({"tournament": self.id}))
    }

    fn view(&self) -> Value {
        self.view_of(&self.director)
    }

    fn boards(&self, round: u8) -> Vec<Value> {
        let all = self.view()["boards"].take();
        all.as_array()
            .expect("a list")
            .iter()
            .filter(|board| board["round"] == round)
            .cloned()
            .collect()
    }

    fn begin(&self, round: u8) -> Vec<Value> {
        self.act(json!({"pair": {"round": round}}));
        self.act(json!({"start": {"round": round}}));
        self.boards(round)
    }

    fn score(&self, board: &Value, result: impl Into<Value>) {
        self.act(json!({"score": {"board": board["id"], "result": result.into()}}));
    }

    fn points(&self) -> Value {
        each(&self.view()["standings"], "/values/0")
    }

    /// The board's White and Black, of these.
    fn sides<'a>(&self, board: &Value, people: &'a [Client]) -> [&'a Client; 2] {
        let entrants = self.view()["entrants"].take();
        ["white", "black"].map(|side| {
            let entrant =
                entrants.as_array().into_iter().flatten().find(|one| one["id"] == board[side]);
            let person = &entrant.expect("an entrant")["who"]["person"]["id"];
            people.iter().find(|client| id_of(client) == *person).expect("one of these")
        })
    }

    fn file(&self, format: &str) -> String {
        let path = format!("/api/tournament/file?id={}&format={format}", self.id);
        self.director.request("GET", &path, &[], "").into_body()
    }

    /// The new tournament, or the refusal.
    fn import(&self, trf: &str) -> Value {
        let answer =
            json_or_text(self.director.request("POST", "/api/tournament/import", &[], trf).body());
        if answer.is_number() {
            self.director.ok("tournament/get", &json!({"tournament": answer}))
        } else {
            answer
        }
    }

    fn members<const N: usize>(&self, names: [&str; N]) -> [Client; N] {
        names.map(|name| {
            let member = self.server.visitor().signed_up(name);
            self.act_as(&member, json!("join"));
            member
        })
    }

    /// The results of the games in its collection, once there are so many.
    fn expect_filed(&self, results: Value) {
        eventually(|| {
            let collection = self.view()["collection"].as_u64()?;
            let page =
                self.director.ok("library/page", &json!({"filter": {"collection": collection}}));
            (each(&page["rows"], "/result") == results).then_some(())
        });
    }
}

fn list(names: &str) -> Value {
    json!({"enter": {"list": names}})
}

/// White wins.
fn play_out([white, black]: [&Client; 2], game: &Value) {
    let game = game.as_str().expect("a game");
    white.ok("play/command", &ply(game, 0, "e2e4"));
    black.ok("play/command", &ply(game, 1, "e7e5"));
    black.ok("play/command", &action(game, "black", 2, json!("resign")));
}

/// The rating and the number of rated games.
fn rating(client: &Client) -> (Value, Value) {
    let profile = client.ok("standing/profile", &json!({"person": id_of(client)}));
    (profile["ratings"][0]["rating"]["points"].clone(), profile["ratings"][0]["games"].clone())
}

#[test]
fn a_draft_is_the_directors_alone_and_a_changed_pair_is_warned_of() {
    let event = Event::new(json!({"rounds": 3}));
    event.act(list("Ada 1800\nBo 1700\nCy 1600\nDi 1500"));
    event.begin(1).iter().for_each(|board| event.score(board, "1-0"));
    let (first, stranger) = (event.boards(1).remove(0), event.server.visitor());
    event.act(json!({"pair": {"round": 2}}));
    assert_eq!(event.view_of(&stranger)["round"], 1);
    assert_eq!(event.try_as(&stranger, json!({"publish": {"round": 2}})), "not_director");

    let top = event.boards(2).remove(0);
    let why = event
        .director
        .ok("tournament/reasons", &json!({"tournament": event.id, "board": top["id"]}));
    assert_eq!(each(&why["sides"], "/1"), json!([2, 2]), "both have a point");
    let other = if top["white"] == first["white"] { &top["black"] } else { &top["white"] };
    event.act(json!({"swap": {"round": 2, "pair": [other, first["black"]]}}));
    assert!(event.view()["warnings"].to_string().contains("met_before"));
    event.act(json!({"publish": {"round": 2}}));
    assert_eq!(event.view_of(&stranger)["round"], 2);
    assert_eq!(event.view_of(&stranger)["warnings"], json!([]));
}

#[test]
fn a_swiss_with_no_legal_pairing_left_says_so_and_can_be_paired_anyhow() {
    let event = Event::new(json!({"rounds": 3}));
    event.act(list("Ada\nBo"));
    event.score(&event.begin(1)[0], "1/2-1/2");
    assert_eq!(event.try_as(&event.director, json!({"pair": {"round": 2}})), "no_legal_pairing");
    event.act(json!({"pair": {"round": 2, "anyhow": true}}));
    assert_eq!(event.boards(2).len(), 1);
}

#[test]
fn byes_late_entries_withdrawals_and_those_kept_apart_shape_the_pairing() {
    let event = Event::new(json!({"rounds": 4}));
    event.act(list("Ada 1800\nBo 1700\nCy 1600\nDi 1500\nEd 1400"));
    let ids = each(&event.view()["entrants"], "/id");
    event.act(json!({"bye": {"entrant": ids[4], "round": 1, "bye": "half"}}));
    event.act(json!({"keep_apart": {"pair": [ids[0], ids[2]], "are_apart": true}}));
    let written = event.file("trf16");
    let skipper = written.lines().find(|line| line.contains("0000 - H")).expect("a bye");
    assert_eq!(&skipper[80..84], " 0.5", "the score is that of the whole line");
    let boards = event.begin(1);
    let mut top = [boards[0]["white"].as_u64(), boards[0]["black"].as_u64()];
    top.sort_unstable();
    assert_eq!(top, [ids[0].as_u64(), ids[3].as_u64()]);
    assert_eq!(
        event.try_as(&event.director, json!({"pair": {"round": 2}})),
        json!({"unfinished": 1})
    );
    event.score(&boards[0], "1-0");
    event.score(&boards[1], "--");
    assert_eq!(event.points(), json!([1.0, 0.5, 0.0, 0.0, 0.0]));

    event.act(list("Flo 1900"));
    event.act(json!({"withdraw": {"entrant": ids[1], "has_withdrawn": true}}));
    event.act(json!({"withdraw": {"entrant": ids[2], "has_withdrawn": true}}));
    let seated: Vec<_> =
        event.begin(2).iter().flat_map(|it| [it["white"].clone(), it["black"].clone()]).collect();
    assert_eq!(seated.len(), 4);
    assert!(!seated.contains(&ids[1]) && !seated.contains(&ids[2]));
}

#[test]
fn a_corrected_result_moves_standings_ratings_and_the_record_once_and_later_rounds_stay() {
    let event = Event::new(timed(json!({"format": "double_round_robin", "rated": true}), 300, 0));
    let people = event.members(["Ada", "Bo"]);
    let board = event.begin(1).remove(0);
    let [white, black] = event.sides(&board, &people);
    assert_eq!(
        white.snapshot(board["game"].as_str().expect("a game"))["info"]["fixture"]["round"],
        1
    );
    play_out([white, black], &board["game"]);
    let (won, lost) = (rating(white), rating(black));
    assert!(won.0.as_u64() > lost.0.as_u64() && won.1 == 1);
    event.expect_filed(json!(["1-0"]));

    let second = event.begin(2);
    (0..2).for_each(|_| event.score(&board, "0-1"));
    assert_eq!((rating(white), rating(black)), (lost, won));
    assert_eq!(event.view()["standings"][0]["entrant"], board["black"]);
    assert_eq!(event.boards(2), second);
    event.expect_filed(json!(["0-1"]));

    event.score(&board, "+-");
    assert_eq!(rating(white).1.as_u64().unwrap_or(0), 0, "a forfeit is not rated");
    assert_eq!(event.view()["standings"][0]["entrant"], board["white"]);
}

#[test]
fn a_real_boards_result_counts_when_both_agree_and_takes_a_score_sheet() {
    let event =
        Event::new(timed(json!({"on_screens": false, "rated": true, "name": "Winter"}), 300, 0));
    let people = event.members(["Ada", "Bo"]);
    let board = event.begin(1).remove(0);
    let [white, black] = event.sides(&board, &people);
    let claim = |result| json!({"claim": {"board": board["id"], "result": result}});
    event.act_as(white, claim("1-0"));
    event.act_as(black, claim("0-1"));
    assert!(event.boards(1)[0]["result"].is_null());
    (0..2).for_each(|_| event.act_as(white, claim("0-1")));
    assert_eq!((event.boards(1)[0]["result"].clone(), rating(black).1), (json!("0-1"), json!(1)));

    let sheet = |pgn| json!({"sheet": {"board": board["id"], "pgn": pgn}});
    assert_eq!(event.try_as(white, sheet("1. e4 f6 2. d4 g5 3. Qh5#")), "other_result");
    assert!(event.try_as(white, sheet("1. e4 Nf9"))["bad_sheet"].is_string());
    event.act_as(white, sheet("1. f3 {Rude} e5 2. g4 Qh4#"));
    let filed = |has_moves| {
        eventually(|| {
            let collection = event.view()["collection"].as_u64()?;
            let (_, pgn) = send(white, &format!("GET library/export ?collection={collection}"));
            pgn.as_str().filter(|pgn| pgn.contains("Qh4#") == has_moves).map(str::to_owned)
        })
    };
    let pgn = filed(true);
    assert!(!pgn.contains("Rude"));
    for tag in ["[Event \"Winter\"]", "[Round \"1\"]", "[Board \"1\"]"] {
        assert_eq!(pgn.matches(tag).count(), 1, "{tag} in {pgn}");
    }
    event.score(&board, "1-0");
    assert_eq!(event.boards(1)[0]["has_sheet"], false);
    assert!(filed(false).contains("[Result \"1-0\"]"));
    event.score(&board, "0-1");
    assert!(filed(true).contains("[Result \"0-1\"]"), "a slip of the finger loses no moves");
}

#[test]
fn a_board_moves_between_screens_and_wood_and_a_restart_makes_no_second_game() {
    let mut event = Event::new(json!({}));
    let mut people = event.members(["Ada", "Bo"]);
    let board = event.begin(1).remove(0);
    event.server.kill();
    event.server.restart(people.iter_mut().chain([&mut event.director]));
    event.act(json!({"start": {"round": 1}}));
    assert_eq!(event.boards(1)[0], board);

    event.act(json!({"move": {"board": board["id"], "on_screen": false}}));
    assert!(event.boards(1)[0]["game"].is_null());
    event.act(json!({"move": {"board": board["id"], "on_screen": true}}));
    let again = event.boards(1).remove(0);
    assert_ne!(again["game"], board["game"]);
    play_out(event.sides(&again, &people), &again["game"]);
    assert_eq!(event.points(), json!([1.0, 0.0]));
}

#[test]
fn whoever_leaves_the_club_before_moving_forfeits_and_only_a_director_brings_back_the_expelled() {
    let event = Event::new(json!({}));
    let people = event.members(["Ada", "Bo"]);
    let board = event.begin(1).remove(0);
    let [white, black] = event.sides(&board, &people);
    event.director.ok("organiser/remove", &json!({"person": id_of(black)}));
    eventually(|| (event.points() == json!([1.0, 0.0])).then_some(()));
    assert_eq!(event.view()["standings"][0]["entrant"], board["white"]);

    let withdraw =
        |is_out: bool| json!({"withdraw": {"entrant": board["white"], "has_withdrawn": is_out}});
    [true, false].into_iter().for_each(|is_out| event.act_as(white, withdraw(is_out)));
    event.act(withdraw(true));
    assert_eq!(
        [event.try_as(white, withdraw(false)), event.try_as(white, json!("join"))],
        ["not_director"; 2]
    );
}

#[test]
fn an_arena_pairs_those_who_wait_on_its_page_again_and_again() {
    let event =
        Event::new(timed(json!({"format": "arena", "berserk": true, "rated": true}), 180, 2));
    let people = event.members(["Ada", "Bo"]);
    assert_eq!(event.try_as(&event.director, list("Cy")), "needs_screen");
    let ada = event.view()["entrants"][0]["id"].take();
    event.act_as(&people[0], json!({"berserk": {"entrant": ada, "is_berserk": true}}));
    let _pages = people.each_ref().map(|client| {
        let mut page = client.feed("/api/tournament/feed");
        page.send(&json!({"request": event.id}).to_string());
        page
    });
    event.act(json!({"start": {"round": 0}}));
    let mut whites = Vec::new();
    for number in 0..2 {
        let board =
            eventually(|| event.boards(0).get(number).filter(|it| it["game"].is_string()).cloned());
        let info = people[0].snapshot(board["game"].as_str().expect("a game"))["info"].take();
        let side = if board["white"] == ada { "white" } else { "black" };
        assert_eq!(info["time_control"][side], json!({"base": 90, "increment": 0}), "{info}");
        play_out(event.sides(&board, &people), &board["game"]);
        whites.push(board["white"].clone());
    }
    assert_ne!(whites[0], whites[1]);
    assert_eq!(event.points(), json!([2.0, 2.0]));
    let profile = people[0].ok("standing/profile", &json!({"person": id_of(&people[0])}));
    assert_eq!(each(&profile["ratings"], "/category"), json!(["blitz"]));
    // With its result taken back, a board holds up neither player.
    event.score(&eventually(|| event.boards(0).get(2).cloned()), Value::Null);
    let unbegun = eventually(|| event.boards(0).get(3)?["game"].as_str().map(str::to_owned));
    event.act(json!("end"));
    assert_eq!(people[0].snapshot(&unbegun)["state"]["status"]["ending"]["result"], "*");
    let placings = people[0].ok("tournament/placings", &json!({"person": id_of(&people[0])}));
    assert_eq!(each(&placings, "/tournament/id"), json!([event.id]));
}

#[test]
fn members_run_tournaments_only_when_allowed_and_never_rated_ones() {
    let event = Event::new(json!({}));
    let member = event.server.visitor().signed_up("Ada");
    let create =
        |rated: bool| member.call("tournament/create", &json!({"settings": {"rated": rated}})).0;
    assert_eq!(create(false), 403);
    crate::organisers::change_settings(&event.director, json!({"members_run_tournaments": true}));
    assert_eq!([create(false), create(true)], [200, 403]);
    assert_eq!(
        member.request("POST", "/api/tournament/import", &[], "001    1      Al").status(),
        403
    );
}

#[test]
fn a_directors_word_on_their_own_game_with_a_bot_gives_no_strength() {
    let event = Event::new(json!({}));
    event.act(json!("join"));
    event.act(json!({"enter": {"bot": 1}}));
    event.begin(1);
    let board = eventually(|| event.boards(1).pop().filter(|it| it["game"].is_string()));
    let game = board["game"].as_str().unwrap();
    // One of these fits, whichever colour the lot gave.
    eventually(|| {
        let moves = [ply(game, 0, "g1f3"), ply(game, 1, "g8f6")];
        moves.iter().for_each(|played| _ = event.director.call("play/command", played));
        event.director.snapshot(game)["moves"][0].get(1).map(drop)
    });
    event.score(&board, "1-0");
    assert_eq!(event.points(), json!([1.0, 0.0]));
    assert_eq!(event.director.ok("play/overview", &json!({}))["strength"], Value::Null);
}

#[test]
fn a_players_bye_is_refused_once_its_round_is_drafted_and_never_raises_a_directors() {
    let event = Event::new(json!({"rounds": 5}));
    let [ada, _bo] = event.members(["Ada", "Bo"]);
    let own = event.view()["entrants"][0]["id"].take();
    let bye = |round, bye| json!({"bye": {"entrant": own, "round": round, "bye": bye}});
    event.act(json!({"pair": {"round": 1}}));
    assert_eq!(event.try_as(&ada, bye(1, "half")), "moved_on");
    event.act(bye(4, "zero"));
    for wish in [json!("half"), Value::Null] {
        let change = json!({"bye": {"entrant": own, "round": 4, "bye": wish}});
        assert_eq!(event.try_as(&ada, change), "not_director");
    }
    event.act_as(&ada, bye(3, "half"));
    let byes = |view: Value| {
        view["entrants"][0]["byes"]
            .as_array()
            .map(|all| all.iter().map(Value::to_string).collect::<BTreeSet<_>>())
    };
    assert_eq!(
        byes(event.view()).unwrap(),
        [r#"[3,"half"]"#, r#"[4,"zero"]"#].map(String::from).into()
    );
    assert_eq!(byes(event.import(&event.file("trf2026"))), byes(event.view()));
}

#[test]
fn a_guest_who_signs_in_keeps_their_games_though_the_account_had_entered_too() {
    let event = Event::new(json!({"check_in": true}));
    let account = json!({"name": "Ada", "password": "a long enough password"});
    let member = event.server.visitor();
    member.ok("people/sign-up", &account);
    let guest = named(&event.server, "Tablet");
    event.act_as(&guest, json!("join"));
    event.act(list(
        "Ada
Bo 1500
Bo 1100",
    ));
    // By rating, and then by name.
    let ids = each(&event.view()["entrants"], "/id");
    [0, 3]
        .into_iter()
        .for_each(|place| event.act(json!({"check_in": {"entrant": ids[place], "is_here": true}})));
    event.score(&event.begin(1)[0], "1/2-1/2");
    guest.ok("people/sign-in", &account);
    let entrants = event.view()["entrants"].take();
    assert_eq!(each(&entrants, "/who/person/id"), json!([null, null, id_of(&member)]));
    assert_eq!(entrants[2]["id"], ids[3]);
}
