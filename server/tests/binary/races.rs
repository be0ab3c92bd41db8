//! Requests that cross each other end in one result that everyone agrees on.

use serde_json::{Value, json};

use crate::client::ply;
use crate::pair::{Pair, at_once, clock, id_of, open_table};
use crate::server::{Server, eventually};

const ROUNDS: usize = 5;

#[test]
fn of_several_who_join_one_seat_one_gets_it_and_may_ask_twice() {
    let server = Server::start();
    let [host, ann, ben] = [(); 3].map(|()| server.visitor());
    for _ in 0..ROUNDS {
        let id = open_table(&host, json!({"seats": ["me", "anyone"]}));
        let joins = [&ann, &ben, &ann, &ben]
            .map(|client| (client, "club/join-table", json!({"table": id})));
        let statuses = at_once(joins).map(|(status, _)| status);
        let seated = host.snapshot(&id)["info"]["boards"][0]["black"]["person"]["id"].take();
        assert_eq!(
            statuses,
            if seated == id_of(&ann) { [200, 409, 200, 409] } else { [409, 200, 409, 200] }
        );
    }
}

#[test]
fn a_table_is_either_withdrawn_or_joined() {
    let server = Server::start();
    let (host, friend) = (server.visitor(), server.visitor());
    for _ in 0..ROUNDS {
        let id = json!({"table": open_table(&host, json!({"seats": ["me", "anyone"]}))});
        let [(withdrawn, _), (joined, _)] = at_once([
            (&host, "club/leave-table", id.clone()),
            (&friend, "club/join-table", id.clone()),
        ]);
        let game = host.call("play/snapshot", &json!({"game": id["table"]})).0;
        assert!(
            matches!([withdrawn, joined, game], [200, 404, 404] | [404, 200, 200]),
            "{withdrawn} {joined} {game}"
        );
    }
}

#[test]
fn crossed_offers_agree_once() {
    let server = Server::start();
    for _ in 0..ROUNDS {
        let pair = Pair::new(&server, json!({}));
        let both = |what: &str| {
            at_once(["white", "black"].map(|color| pair.command(color, json!(what))))
                .map(|(status, _)| status)
        };
        pair.play("e2e4 e7e5 g1f3 b8c6 f1c4 f8c5");
        assert_eq!(both("offer_takeback"), [200, 200]);
        assert!(matches!(pair.white.moves(&pair.game).len(), 4 | 5));
        assert_eq!(pair.state()["status"]["takeback_offer"], Value::Null);
        assert_eq!(
            (both("offer_draw"), &pair.ending()["reason"]),
            ([200, 200], &json!("agreement"))
        );

        at_once(
            [&pair.white, &pair.black, &pair.white, &pair.black]
                .map(|client| (client, "play/command", pair.rematch())),
        );
        let games = pair.white.ok("play/history", &json!({"page": 0}));
        assert_eq!(
            (&games["total"], &games["games"][0]["info"]["id"]),
            (&json!(2), &pair.state()["rematch"]["started"])
        );
    }
}

#[test]
fn of_two_resignations_the_first_loses() {
    let server = Server::start();
    for _ in 0..ROUNDS {
        let pair = Pair::new(&server, json!({}));
        let statuses =
            at_once(["white", "black"].map(|color| pair.command(color, json!("resign"))))
                .map(|(status, _)| status);
        assert_eq!(
            statuses,
            if pair.ending()["result"] == "0-1" { [200, 409] } else { [409, 200] }
        );
    }
}

#[test]
fn a_move_against_the_flag_either_counts_or_loses_and_a_restart_agrees() {
    let mut server = Server::start();
    let mut pairs = [(); 8].map(|()| Pair::new(&server, clock(1)));
    let mate = |pair: &Pair| pair.black.call("play/command", &ply(&pair.game, 3, "d8h4"));
    let time_left =
        |pair: &Pair| pair.state()["status"]["boards"][0]["times"]["black"].as_u64().unwrap();
    std::thread::scope(|scope| {
        for (pair, margin) in pairs.iter().zip([400, 60, 30, 15, 10, 5, 0, 0]) {
            scope.spawn(move || {
                for (number, uci) in ["f2f3", "e7e5", "g2g4"].into_iter().enumerate() {
                    [&pair.white, &pair.black][number % 2]
                        .call("play/command", &ply(&pair.game, number, uci));
                }
                eventually(|| {
                    (time_left(pair) <= margin || !pair.ending().is_null()).then(|| mate(pair))
                });
            });
        }
    });
    let outcome =
        |pair: &Pair| (pair.ending()["reason"].take(), pair.white.moves(&pair.game).len());
    let outcomes = pairs.each_ref().map(outcome);
    for (reason, plies) in &outcomes {
        assert_eq!(*reason, if *plies == 4 { "checkmate" } else { "timeout" });
    }
    assert_eq!(outcomes[7].0, "timeout");
    server.kill();
    server.restart(pairs.iter_mut().map(|pair| &mut pair.white));
    assert_eq!(pairs.each_ref().map(outcome), outcomes);
}
