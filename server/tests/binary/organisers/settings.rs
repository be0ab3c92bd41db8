use serde_json::json;

use super::{change_settings, club, each, refusal};
use crate::client::one_screen;
use crate::pair::{Pair, id_of};
use crate::script::send;

#[test]
fn chat_is_free_or_by_phrases_or_off_and_a_muted_person_says_nothing() {
    let (server, organiser) = club();
    let pair = Pair::new(&server, json!({}));
    let say = |text| pair.white.call("play/say", &json!({"game": pair.game, "text": text})).0;
    let statuses = ["free", "phrases", "off"].map(|mode| {
        change_settings(&organiser, json!({"chat": mode}));
        ["Good luck!", "Good luck, fool!"].map(say)
    });
    assert_eq!(statuses, [[200, 200], [200, 403], [403, 403]]);
    change_settings(&organiser, json!({"chat": "free"}));
    organiser.ok("organiser/mute", &json!({"person": id_of(&pair.white), "muted": true}));
    assert_eq!(say("Good luck!"), 403);
}

#[test]
fn a_reported_line_reaches_organisers_who_can_erase_it() {
    let (server, organiser) = club();
    let (pair, onlooker) = (Pair::new(&server, json!({})), server.visitor());
    let game = json!({"game": pair.game});
    pair.white.ok("play/say", &json!({"game": pair.game, "text": "You stink"}));
    let line = organiser.ok("organiser/chat", &game)[0]["id"].take();
    assert_eq!(refusal(&onlooker, "play/report", json!({"line": line})), "gone");
    pair.black.ok("play/report", &json!({"line": line}));
    assert_eq!(each(&organiser.ok("organiser/reports", &json!({})), "/text"), json!(["You stink"]));

    organiser.ok("organiser/close-report", &json!({"line": line, "erase": true}));
    assert_eq!(organiser.ok("organiser/reports", &json!({})), json!([]));
    assert_eq!(organiser.ok("organiser/chat", &game), json!([]));
}

#[test]
fn settings_apply_at_once_and_outlast_a_restart() {
    let (mut server, mut organiser) = club();
    let (mut guest, member) = (server.visitor(), server.visitor().signed_up("Bo"));
    let bot_game = guest
        .create(json!({"boards": [{"white": "me", "black": {"bot": 1}}], "blunder_guard": true}));
    change_settings(
        &organiser,
        json!({"names_required": true, "importers": "members", "engine_help": false}),
    );

    let table = json!({"setup": {"seats": ["me", "anyone"]}});
    assert_eq!(refusal(&guest, "club/open-table", table.clone()), "name_required");
    guest.ok("people/rename", &json!({"name": "Ada"}));
    guest.ok("club/open-table", &table);
    let import = "POST library/import ?file=a.pgn&collection=Mine 1. d4 d5 *";
    assert_eq!([&guest, &member, &organiser].map(|client| send(client, import).0), [403, 200, 200]);
    let hint = json!({"game": bot_game, "seat": {"board": 0, "color": "white"}, "revision": 0});
    assert_eq!(refusal(&guest, "play/hint", hint), "engine_off");
    let rematch = json!({"game": bot_game, "command": {"offer_rematch": "swap_colors"}});
    assert_eq!(refusal(&guest, "play/command", rematch), "engine_off");
    let analysis = r#"WS analysis/feed {"request":{"fen":"7k/8/8/8/8/8/8/KQ6 w - - 0 1","moves":[],"lines":1,"threat":false}}"#;
    assert_eq!([&member, &organiser].map(|client| send(client, analysis).0), [403, 200]);

    change_settings(&organiser, json!({"strangers": false}));
    server.kill();
    server.restart([&mut organiser, &mut guest]);
    let create = json!({"setup": one_screen()});
    assert_eq!(
        [&guest, &organiser].map(|client| client.call("play/create", &create).0),
        [401, 200]
    );
}

#[test]
fn the_private_flag_overrules_the_setting() {
    let (mut server, mut organiser) = club();
    let mut guest = server.visitor();
    server.kill();
    server.flags.push("--private".to_owned());
    server.restart([&mut organiser, &mut guest]);
    change_settings(&organiser, json!({"strangers": true}));
    assert_eq!(guest.call("play/overview", &json!({})).0, 401);
}
