use serde_json::{Value, json};

use super::{club, each, refusal};
use crate::accounts::FOOLS_MATE;
use crate::client::{Client, action, ply, timed};
use crate::pair::{Pair, clock, hear, id_of};
use crate::server::eventually;

fn seat(organiser: &Client, white: &Client, black: &Client, terms: Value) -> String {
    let games = organiser
        .ok("organiser/seat", &json!({"pairs": [[id_of(white), id_of(black)]], "terms": terms}));
    games[0].as_str().expect("an id").to_owned()
}

/// A rated game that White wins.
fn beat(organiser: &Client, white: &Client, black: &Client) -> String {
    let game = seat(organiser, white, black, timed(json!({"rated": true}), 300, 0));
    white.ok("play/command", &ply(&game, 0, "e2e4"));
    black.ok("play/command", &ply(&game, 1, "e7e5"));
    black.ok("play/command", &action(&game, "black", 2, json!("resign")));
    game
}

/// The names and the points.
fn ranking(client: &Client) -> [Value; 2] {
    let entries = client.ok("standing/leaderboard", &json!({}))["club"][0]["entries"].take();
    ["/person/name", "/rating/points"].map(|field| each(&entries, field))
}

#[test]
fn seated_people_are_told_and_start_from_the_position_but_nobody_leaves_a_running_clock() {
    let (server, organiser) = club();
    let (ada, bo, fen) = (server.visitor(), server.visitor(), "7k/8/8/8/8/8/8/KQ6 w - - 0 1");
    let mut screen = bo.feed("/api/socket");
    eventually(|| {
        each(&organiser.ok("organiser/people", &json!({})), "/is_here")[0].as_bool()?.then_some(())
    });
    let game = seat(&organiser, &ada, &bo, timed(json!({"fen": fen}), 300, 0));
    assert_eq!(hear(&mut screen, "news", |news| news.get("seated").is_some())["seated"], game);
    assert_eq!(bo.snapshot(&game)["info"]["boards"][0]["start_fen"], fen);

    let again = |white, black| json!({"pairs": [[id_of(white), id_of(black)]], "terms": {}});
    assert_eq!(refusal(&organiser, "organiser/seat", again(&ada, &ada)), "same_person");
    ada.ok("play/command", &ply(&game, 0, "b1b2"));
    bo.ok("play/command", &ply(&game, 1, "h8g8"));
    assert!(
        refusal(&organiser, "organiser/seat", again(&organiser, &ada))["still_playing"].is_string()
    );
}

#[test]
fn paused_clocks_stay_paused_through_a_restart_until_an_organiser_lets_them_go() {
    let (mut server, mut organiser) = club();
    let mut pair = Pair::new(&server, clock(300));
    pair.play("e2e4 e7e5");
    assert_eq!(organiser.ok("organiser/hold-clocks", &json!({"held": true})), 1);
    let clocks = pair.state()["status"]["boards"][0]["times"].take();
    assert!(!clocks.is_null());
    assert_eq!(
        each(&organiser.ok("organiser/people", &json!({})), "/is_playing"),
        json!([true, true, false])
    );
    server.kill();
    server.restart([&mut organiser, &mut pair.white, &mut pair.black]);
    let (client, endpoint, arguments) = pair.command("white", json!({"move": {"uci": "g1f3"}}));
    assert_eq!(refusal(client, endpoint, arguments), "paused");
    let resume = json!({"game": pair.game, "command": {"control": "resume"}});
    assert_eq!(refusal(&pair.white, "play/command", resume), "clocks_held");
    assert_eq!(pair.state()["status"]["boards"][0]["times"], clocks);

    assert_eq!(organiser.ok("organiser/hold-clocks", &json!({"held": false})), 1);
    pair.play("g1f3");
}

#[test]
fn a_corrected_result_gives_the_ratings_that_it_would_have_given_at_first() {
    let names = ["Ada", "Bo", "Cy"];
    let (server, organiser) = club();
    let [ada, bo, cy] = names.map(|name| server.visitor().signed_up(name));
    let (wrong, void) = (beat(&organiser, &ada, &bo), beat(&organiser, &cy, &ada));
    beat(&organiser, &bo, &cy);
    organiser.ok("organiser/adjudicate", &json!({"game": wrong, "result": "0-1"}));
    organiser.ok("organiser/adjudicate", &json!({"game": void, "result": "*"}));
    eventually(|| {
        std::fs::read_to_string(server.pgn_file(&wrong))
            .ok()?
            .contains("[Result \"0-1\"]")
            .then_some(())
    });

    let (other_server, other_organiser) = club();
    let [ada, bo, cy] = names.map(|name| other_server.visitor().signed_up(name));
    beat(&other_organiser, &bo, &ada);
    beat(&other_organiser, &bo, &cy);
    assert_eq!(ranking(&organiser), ranking(&other_organiser));
    assert_eq!(ranking(&organiser)[0][0], "Bo");
}

#[test]
fn a_merged_account_brings_its_rating_along() {
    let (server, organiser) = club();
    let [old, new, bo] = ["Sam", "Sam Ng", "Bo"].map(|name| server.visitor().signed_up(name));
    beat(&organiser, &old, &bo);
    organiser.ok("organiser/merge", &json!({"person": id_of(&old), "into": id_of(&new)}));
    eventually(|| {
        (ranking(&organiser) == [json!(["Sam Ng", "Bo"]), json!([1741, 1259])]).then_some(())
    });
}

#[test]
fn an_adjudicated_game_ends_at_once() {
    let (server, organiser) = club();
    let pair = Pair::new(&server, clock(300));
    pair.play(&FOOLS_MATE[..9]);
    organiser.ok("organiser/adjudicate", &json!({"game": pair.game, "result": "1/2-1/2"}));
    assert_eq!(pair.ending(), json!({"result": "1/2-1/2", "reason": "adjudication"}));
}
