//! The Maia add-on and what it brings. Most of these use a small net with made-up weights.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::client::{Client, action};
use crate::mock::{Answer, Mock};
use crate::organisers::appointed;
use crate::script::{json_or_text, send};
use crate::server::{Server, eventually, folder, rookery, run};

pub fn put_sample_net(data: &Path, rating: u16) {
    fs::create_dir_all(data.join("nets")).expect("a writable folder");
    fs::write(data.join(format!("nets/maia-{rating}.pb")), maia::sample::net(1))
        .expect("a writable folder");
}

fn against(bot: u16) -> Value {
    json!({"boards": [{"white": "me", "black": {"bot": bot}}]})
}

fn answered(client: &Client, game: &str, uci: &str) -> String {
    let before = client.moves(game).len();
    client.play(game, uci);
    eventually(|| client.moves(game).get(before + 1).cloned())
}

pub fn outcome(organiser: &Client, add_on: &str) -> Value {
    eventually(|| organiser.ok("add-ons/job", &json!({"add_on": add_on})).get("ended").cloned())
}

#[test]
fn a_persona_plays_as_soon_as_its_net_is_there_and_the_net_survives_a_restore() {
    let server = Server::start();
    let client = server.visitor();
    let refusal = |setup| client.call("play/create", &json!({"setup": setup})).1["detail"].take();
    assert_eq!(refusal(against(1400)), "no_nets");
    put_sample_net(server.data.path(), 1400);
    assert_eq!(client.ok("play/overview", &json!({}))["nets"], json!([1400]));
    assert_eq!(refusal(against(1600)), "no_nets");
    let mut shuffled = against(1400);
    shuffled["variant"] = json!("chess960");
    assert_eq!(refusal(shuffled), "not_standard");

    let game = client.create(against(1400));
    answered(&client, &game, "e2e4");
    let pgn = send(&client, &format!("GET play/pgn ?game={game}")).1.to_string();
    assert!(pgn.contains("Jay (bot)") && pgn.contains(r#"BlackElo \"1400"#), "{pgn}");

    let elsewhere = folder();
    let (zip, restored) = (elsewhere.path().join("club.zip"), elsewhere.path().join("club"));
    run(rookery(server.data.path()).arg("backup").arg(&zip));
    run(rookery(&restored).arg("restore").arg(&zip));
    let (_, out, err) =
        run(rookery(&restored).args(["predict", "--rating", "900", "--moves", "e2e4", "--json"]));
    assert_eq!(
        json_or_text(&out)["policy"].as_object().map(|moves| moves.len()),
        Some(20),
        "{err}"
    );
}

#[test]
fn a_bot_keeps_to_the_opening_that_it_is_given_even_after_a_restart() {
    let mut server = Server::start();
    let (mut client, mut setup) = (server.visitor(), against(1));
    setup["opening"] = json!("scandinavian");
    let game = client.create(setup.clone());
    assert_eq!(answered(&client, &game, "e2e4"), "d7d5");
    server.kill();
    server.restart([&mut client]);
    assert_eq!(
        [answered(&client, &game, "e4d5"), answered(&client, &game, "b1c3")],
        ["d8d5", "d5a5"]
    );
    setup["boards"][0]["fen"] = json!("4k3/8/8/8/8/8/4P3/4K3 w");
    assert_eq!(client.call("play/create", &json!({"setup": setup})).0, 422);
}

#[test]
fn strength_follows_games_without_help_and_chooses_the_level() {
    let server = Server::start();
    let client = server.visitor();
    let overview = || client.ok("play/overview", &json!({}));
    client.ok("play/command", &action(&client.create(against(3)), "white", 0, json!("resign")));
    assert_eq!([&overview()["strength"], &overview()["suggested_level"]], [&Value::Null; 2]);

    let game = client.create(against(3));
    answered(&client, &game, "e2e4");
    client.ok("play/command", &action(&game, "white", 2, json!("resign")));
    let (own, lost) = (app::Bot::try_from(3).unwrap().rating(), overview());
    assert!(
        lost["strength"]["points"].as_u64() < Some(own.into())
            && lost["suggested_level"].as_u64() <= Some(3)
    );

    // No bot can be made to lose from the start, so the record of the game is changed.
    let db = rusqlite::Connection::open(server.data.path().join("rookery.sqlite")).unwrap();
    db.execute("UPDATE game SET result = '1-0' WHERE id = ?", [&game]).unwrap();
    let profile = client.ok("standing/profile", &json!({"person": client.me()["id"]}));
    let graph = &profile["strength"]["history"];
    assert!(
        graph[0]["points"] == own && graph[1]["points"].as_u64() > Some(u64::from(own) + 100),
        "{graph}"
    );
    db.execute("UPDATE game SET state = json_set(state, '$.assisted', json('true'))", []).unwrap();
    assert_eq!(overview()["strength"], Value::Null);

    let game = client.create(against(5));
    answered(&client, &game, "e2e4");
    client.ok("play/command", &action(&game, "white", 2, json!("resign")));
    assert!((900..1000).contains(&overview()["strength"]["points"].as_u64().unwrap()));
}

#[test]
fn a_failure_is_told_at_the_command_line_and_on_the_page() {
    let server = Server::start();
    let mock = Mock::start(|request| match request.contains("gone") {
        true => Answer::status(404),
        false => Answer::ok(maia::sample::net(1)).cut_at(if request.contains("cut") {
            900
        } else {
            usize::MAX
        }),
    });
    for (path, cause) in [("gone", "404"), ("cut", "cut short"), ("other", "is not that add-on")] {
        let (code, _, err) = run(rookery(server.data.path()).args([
            "add",
            "maia",
            "--from",
            &format!("{}/{path}", mock.url),
        ]));
        assert!(code == Some(2) && err.contains(cause), "{err}");
    }
    assert!(mock.requests()[0].contains("user-agent: Rookery/"));

    let organiser = appointed(&server, server.visitor());
    organiser.ok("add-ons/fetch", &json!({"add_on": "maia"}));
    assert!(outcome(&organiser, "maia")["Err"]["detail"]["unreadable"].is_string());
    send(&organiser, "POST add-ons/upload ?add_on=maia&file=notes.txt words");
    assert_eq!(outcome(&organiser, "maia")["Err"]["detail"], json!({"wrong": "notes.txt"}));
    assert!(!server.data.path().join("nets").exists());
    assert_eq!(fs::read_dir(server.data.path().join("uploads")).unwrap().count(), 0);
}

#[test]
fn analysis_and_a_review_say_what_people_would_play() {
    let server = Server::start();
    let client = server.visitor();
    let question = json!({"rating": 1234, "fen": "7k/8/8/8/8/8/8/K7 w"});
    assert_eq!(client.call("analysis/predict", &question).1["detail"], "no_nets");
    [1200, 1900].into_iter().for_each(|rating| put_sample_net(server.data.path(), rating));
    let answer = client.ok("analysis/predict", &question);
    let percents = answer["moves"].as_array().unwrap().iter().flat_map(|one| one[1].as_u64());
    assert!(answer["rating"] == 1200 && (99..=101).contains(&percents.sum::<u64>()), "{answer}");

    let game = r#"[BlackElo "2100"] 1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0"#;
    let import = send(&client, &format!("POST library/import ?file=a.pgn {game}")).1;
    send(&client, &format!(r#"WAIT library/import-report {{"import":{import}}}"#));
    client.ok("review/request", &json!({"game": 1}));
    let found =
        eventually(|| client.call("review/findability", &json!({"game": 1})).1.get(0).cloned());
    assert_eq!([&found["ply"], &found["rating"]], [4, 1900]);
}

pub fn outside_data() -> PathBuf {
    std::env::var_os("ROOKERY_OUTSIDE_DATA").expect("`./run conformance DIR` sets it").into()
}

#[test]
#[ignore = "it needs outside data"]
fn conformance_the_real_nets_are_added_once_and_predict_as_leela_does() {
    let (server, nets) = (Server::start(), outside_data().join("maia"));
    let command = |words: &[&str]| {
        json_or_text(&run(rookery(server.data.path()).args(words).arg("--json")).1)
    };
    let (one, all) = (nets.join("maia-1500.pb.gz"), nets.to_str().unwrap());
    let added =
        [one.to_str().unwrap(), all, all].map(|from| command(&["add", "maia", "--from", from]));
    assert_eq!(added.map(|it| it["added"].clone()), [1, 8, 0]);

    let vectors = json_or_text(&fs::read_to_string(nets.join("maia-vectors.json")).unwrap());
    assert!(vectors.as_array().unwrap().len() >= 100);
    for vector in vectors.as_array().unwrap() {
        let moves: Vec<_> =
            vector["moves"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
        let found = command(&[
            "predict",
            "--rating",
            &vector["net"].as_str().unwrap()[5..],
            "--moves",
            &moves.join(" "),
        ]);
        let [found, expected] = [&found, vector].map(|it| it["policy"].as_object().unwrap());
        assert!(found.keys().eq(expected.keys()), "{vector}");
        let differences = found
            .values()
            .zip(expected.values())
            .map(|(a, b)| a.as_f64().unwrap() - b.as_f64().unwrap());
        assert!(differences.map(f64::abs).fold(0.0, f64::max) < 0.001, "{vector}");
    }
    let client = server.visitor();
    let replies: std::collections::HashSet<_> =
        (0..12).map(|_| answered(&client, &client.create(against(2000)), "e2e4")).collect();
    assert!(replies.len() > 1, "games vary");
}
