use std::fs;

use serde_json::{Value, json};

use super::{club, each, named, refusal};
use crate::accounts::{FOOLS_MATE, newcomer, sign_in};
use crate::client::{Client, PASSWORD};
use crate::pair::{Pair, id_of};
use crate::server::{Server, eventually};

/// Waits until Black's name in the game's file and in White's library is this one.
fn black_becomes(server: &Server, pair: &Pair, name: &str) {
    let tag = format!("[Black \"{name}\"]");
    eventually(|| {
        let file = fs::read_to_string(server.pgn_file(&pair.game)).ok()?;
        let library = pair.white.request("GET", "/api/library/export", &[], "").into_body();
        (file.contains(&tag) && library.contains(&tag)).then_some(())
    });
}

#[test]
fn an_insulting_name_leaves_the_games_the_files_and_the_library() {
    let (server, organiser) = club();
    let pair = Pair::new(&server, json!({}));
    pair.black.ok("people/rename", &json!({"name": "Stinkface"}));
    pair.play(FOOLS_MATE);
    black_becomes(&server, &pair, "Stinkface");

    let person = id_of(&pair.black);
    organiser.ok("organiser/rename", &json!({"person": person, "name": "Sam"}));
    organiser.ok("organiser/lock-name", &json!({"person": person, "locked": true}));
    black_becomes(&server, &pair, "Sam");
    assert_eq!(refusal(&pair.black, "people/rename", json!({"name": "Stinkface"})), "name_locked");
    let sign_up = json!({"name": "Stinkface", "password": PASSWORD});
    assert_eq!(refusal(&pair.black, "people/sign-up", sign_up), "name_locked");
    let suggested = pair.white.ok("library/suggest", &json!({"kind": "player", "typed": "stink"}));
    assert_eq!(suggested, json!([]));
    assert!(!pair.white.ok("play/history", &json!({"page": 0})).to_string().contains("Stink"));

    organiser.ok("organiser/remove", &json!({"person": person}));
    black_becomes(&server, &pair, "Former member");
}

#[test]
fn deleting_ones_account_is_no_way_to_leave_a_name_behind() {
    let server = Server::start();
    let pair = Pair::new(&server, json!({}));
    pair.black.ok("people/sign-up", &json!({"name": "Stinkface", "password": PASSWORD}));
    black_becomes(&server, pair.play(FOOLS_MATE), "Stinkface");
    pair.black.ok("people/delete-account", &json!({"password": PASSWORD}));
    black_becomes(&server, &pair, "Former member");
}

#[test]
fn a_real_name_is_for_organisers_alone() {
    let (server, organiser) = club();
    let (knight, other) = (server.visitor().signed_up("Knight"), server.visitor());
    let person = id_of(&knight);
    organiser.ok("organiser/note-real-name", &json!({"person": person, "real_name": "Ada Ng"}));
    let found = organiser.ok("organiser/people", &json!({"search": "ada"}));
    assert_eq!(each(&found, "/person/name"), json!(["Knight"]));
    let seen = [
        other.ok("standing/profile", &json!({"person": person})),
        knight.ok("play/overview", &json!({})),
    ];
    assert!(!json!(seen).to_string().contains("Ada"));
}

#[test]
fn a_reset_password_signs_out_everywhere_and_the_new_one_works() {
    let (server, organiser) = club();
    let member = server.visitor().signed_up("Bo");
    let password = organiser.ok("organiser/reset-password", &json!({"person": id_of(&member)}));
    assert_eq!(member.me(), Value::Null);
    assert_eq!(
        [PASSWORD, password.as_str().unwrap()].map(|it| sign_in(&member, "Bo", it).0),
        [401, 200]
    );
}

#[test]
fn two_guests_of_one_name_are_told_apart_and_can_be_merged() {
    let (server, organiser) = club();
    let (before, after) = (named(&server, "Sam"), named(&server, "Sam"));
    before.play(&before.create(crate::client::one_screen()), FOOLS_MATE);
    let found = organiser.ok("organiser/people", &json!({"search": "sam"}));
    assert_eq!(each(&found, "/person/id"), json!([id_of(&after), id_of(&before)]));
    assert_eq!(each(&found, "/games"), json!([0, 1]));
    organiser.ok("organiser/merge", &json!({"person": id_of(&before), "into": id_of(&after)}));
    assert_eq!(after.ok("play/history", &json!({"page": 0}))["total"], 1);
}

fn add_class(organiser: &Client, names: &[&str]) -> (u16, Value) {
    let pupils: Value = names.iter().map(|name| json!({"name": name})).collect();
    organiser.call(
        "organiser/add-class",
        &json!({"pupils": pupils, "origin": "http://den.example:8064"}),
    )
}

#[test]
fn a_card_signs_its_child_in_until_it_is_withdrawn() {
    let (server, organiser) = club();
    assert_eq!(
        add_class(&organiser, &["Ada", "Bo", "ada"]).1["detail"],
        json!({"pupil_name": "ada"})
    );
    let card = add_class(&organiser, &["Ada", "Bo"]).1[0].take();
    let (code, person) = (json!({"code": card["code"]}), json!({"person": card["person"]["id"]}));
    assert_eq!(
        card["share"]["link"],
        format!("http://den.example:8064/card#{}", card["code"].as_str().unwrap())
    );

    // The last child at this tablet was muted.
    let tablet = server.visitor();
    organiser.ok("organiser/mute", &json!({"person": id_of(&tablet), "muted": true}));
    tablet.ok("people/use-card", &code);
    assert_eq!(tablet.me()["name"], "Ada");
    assert_eq!(tablet.ok("play/overview", &json!({}))["standing"]["is_muted"], false);
    assert_eq!(refusal(&organiser, "people/use-card", code.clone()), "organisers_browser");
    let appoint = json!({"person": card["person"]["id"], "organiser": true});
    assert_eq!(refusal(&organiser, "organiser/appoint", appoint), "needs_password");

    organiser.ok("organiser/withdraw-card", &person);
    assert_eq!(tablet.me(), Value::Null);
    assert_eq!(refusal(&newcomer(&server), "people/use-card", code), "bad_card");
}
