//! Games between people: offers, leaving, rematches and chat.

use serde_json::{Value, json};

use crate::pair::{Pair, clock, hear, id_of};
use crate::server::{Server, eventually};

#[test]
fn a_takeback_needs_consent_and_a_refused_offer_waits_for_a_move() {
    let server = Server::start();
    let pair = Pair::new(&server, json!({}));
    pair.play("e2e4 e7e5 g1f3");
    assert_eq!(pair.act("white", "take_back"), "not_in_this_mode");
    for (offer, refusal) in [("offer_takeback", "decline_takeback"), ("offer_draw", "decline_draw")]
    {
        assert_eq!(
            [pair.act("white", offer), pair.act("black", refusal)],
            [Value::Null, Value::Null]
        );
        assert_eq!(pair.act("white", offer), "already_declined");
    }
    pair.play("b8c6 f1a6");
    assert_eq!(
        [pair.act("white", "offer_takeback"), pair.act("black", "offer_takeback")],
        [Value::Null, Value::Null]
    );
    assert_eq!(pair.white.moves(&pair.game), ["e2e4", "e7e5", "g1f3", "b8c6"]);
    let pause = json!({"game": pair.game, "command": {"control": "pause"}});
    assert_eq!(pair.white.call("play/command", &pause).1["error"], "not_in_this_mode");
}

#[test]
fn an_aborted_game_leaves_no_record_and_the_overview_says_whose_turn_it_is() {
    let server = Server::start();
    let pair = Pair::new(&server, json!({}));
    let unfinished = || pair.black.ok("play/overview", &json!({}))["unfinished"].take();
    assert_eq!(unfinished()[0]["to_move"], json!([{"board": 0, "color": "white"}]));
    pair.play("e2e4");
    assert_eq!(
        (&unfinished()[0]["to_move"][0]["color"], &unfinished()[0]["last_move"]),
        (&json!("black"), &json!("e2e4"))
    );
    assert_eq!(pair.act("black", "abort"), Value::Null);
    assert_eq!((&pair.ending()["result"], unfinished()), (&json!("*"), json!([])));
    assert_eq!(pair.black.ok("play/history", &json!({"page": 0}))["total"], 0);
}

#[test]
fn a_player_who_leaves_on_their_turn_is_given_time_to_come_back() {
    let server = Server::start();
    let timed = Pair::new(&server, clock(600));
    let mut white_page = timed.white.watch(&timed.game);
    let mut black_page = timed.black.watch(&timed.game);
    hear(&mut black_page, "snapshot", |_| true);
    timed.play("e2e4 e7e5 g1f3");
    hear(&mut white_page, "presence", |news| news["presence"]["absent"] == json!([]));
    assert_eq!(timed.act("white", "claim_victory"), "opponent_is_here");

    drop(black_page);
    let gone = hear(&mut white_page, "presence", |news| {
        news["presence"]["absent"][0]["claim_in"].is_u64()
    });
    assert_eq!(gone["presence"]["absent"][0]["seat"]["color"], "black");
    assert_eq!(gone["presence"]["absent"][0]["claim_in"].as_u64().unwrap().div_ceil(10_000), 6);
    assert_eq!(timed.act("white", "claim_victory"), "opponent_is_here");
}

#[test]
fn a_rematch_swaps_colours_and_odds_and_keeps_the_score_across_a_restart() {
    let mut server = Server::start();
    let (short, long) = (json!({"base": 60, "increment": 0}), json!({"base": 300, "increment": 2}));
    let mut pair = Pair::new(&server, json!({"time_control": {"white": short, "black": long}}));
    assert_eq!(pair.white.call("play/command", &pair.rematch()).0, 422);
    pair.play("f2f3 e7e5 g2g4 d8h4");
    pair.white.ok("play/command", &pair.rematch());
    pair.black.ok("play/command", &json!({"game": pair.game, "command": "decline_rematch"}));
    assert_eq!(pair.state()["rematch"], json!({"declined": {"by": id_of(&pair.black)}}));
    pair.black.ok("play/command", &pair.rematch());
    server.kill();
    server.restart([&mut pair.white, &mut pair.black]);
    pair.white.ok("play/command", &pair.rematch());

    let next =
        pair.white.snapshot(pair.state()["rematch"]["started"].as_str().unwrap())["info"].take();
    assert_eq!(next["boards"][0]["white"]["person"]["id"], id_of(&pair.black));
    assert_eq!(
        (&next["round"], &next["time_control"]),
        (&json!(2), &json!({"white": long, "black": short}))
    );
    assert_eq!([0, 1].map(|seat| next["standings"][seat]["half_points"].clone()), [2, 0]);
}

#[test]
fn leaving_a_finished_game_withdraws_the_offer_of_a_rematch() {
    let server = Server::start();
    let pair = Pair::new(&server, json!({}));
    pair.play("f2f3 e7e5 g2g4 d8h4");
    let mut page = pair.white.watch(&pair.game);
    hear(&mut page, "snapshot", |_| true);
    pair.white.ok("play/command", &pair.rematch());
    assert_eq!(pair.state()["rematch"]["wanted"]["by"], json!([id_of(&pair.white)]));
    drop(page);
    eventually(|| pair.state()["rematch"].is_null().then_some(()));
}

#[test]
fn players_and_spectators_each_hear_only_their_own_chat_also_later() {
    let server = Server::start();
    let (pair, fan) = (Pair::new(&server, json!({})), server.visitor());
    let say = |client: &crate::client::Client, text: &str| {
        client.call("play/say", &json!({"game": pair.game, "text": text})).0
    };
    let (mut player_page, mut fan_page) = (pair.black.watch(&pair.game), fan.watch(&pair.game));
    hear(&mut player_page, "presence", |news| news["presence"]["spectators"] == 1);
    let markup = "<img src=x onerror=alert(1)> '); --";
    assert_eq!([say(&fan, "Play Nf3!"), say(&pair.white, markup), say(&fan, "Or d4")], [200; 3]);
    assert_eq!(hear(&mut player_page, "chat", |_| true)["lines"][0]["text"], markup);
    let heard = hear(&mut fan_page, "chat", |chat| {
        chat["lines"].as_array().unwrap().iter().any(|line| line["text"] != "Play Nf3!")
    });
    assert_eq!(heard["lines"].as_array().unwrap().last().unwrap()["text"], "Or d4");

    let kept = hear(&mut pair.white.watch(&pair.game), "chat", |_| true)["lines"].take();
    assert_eq!(
        (kept.as_array().unwrap().len(), &kept[0]["author"]["id"]),
        (1, &id_of(&pair.white))
    );
    assert_eq!([say(&fan, " "), say(&fan, &"x".repeat(301))], [422; 2]);
    assert!((0..200).any(|_| say(&fan, "again") == 429));
}

#[test]
fn a_new_name_reaches_a_game_that_is_being_watched() {
    let server = Server::start();
    let pair = Pair::new(&server, json!({}));
    let mut page = pair.black.watch(&pair.game);
    hear(&mut page, "snapshot", |_| true);
    pair.white.ok("people/rename", &json!({"name": "Ada"}));
    let again = hear(&mut page, "snapshot", |_| true);
    assert_eq!(again["snapshot"]["info"]["boards"][0]["white"]["person"]["name"], "Ada");
}
