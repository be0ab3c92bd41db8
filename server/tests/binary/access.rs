//! Every call, route and socket command, as each kind of caller. The tables are `access*.txt`.

use std::collections::BTreeSet;

use serde_json::json;

use crate::client::Client;
use crate::organisers::appointed;
use crate::pair::{Pair, id_of, open_table};
use crate::script::{Names, send};
use crate::server::{Server, eventually};

const TABLE: &str = include_str!("access.txt");
const ORGANISERS_TABLE: &str = include_str!("access-organisers.txt");

struct Row {
    request: &'static str,
    /// For the table's four callers.
    statuses: Vec<u16>,
    last_word: &'static str,
}

fn all_rows() -> impl Iterator<Item = Row> {
    rows(TABLE).chain(rows(ORGANISERS_TABLE))
}

fn rows(table: &'static str) -> impl Iterator<Item = Row> {
    let lines = table.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| {
        let (request, outcome) = line.split_once(" -> ").expect("an arrow");
        let statuses = outcome.split(' ').map_while(|word| word.parse().ok()).collect();
        Row { request, statuses, last_word: outcome.rsplit(' ').next().unwrap_or_default() }
    })
}

#[test]
fn each_caller_may_do_what_the_table_says_and_no_more() {
    let server = Server::start();
    let owner = server.visitor();
    owner.ok("people/sign-up", &json!({"name": "Owner", "password": "the owner's password"}));
    let (opponent, stranger) =
        (server.visitor().signed_up("Opponent"), server.visitor().signed_up("Stranger"));
    let mut pair = Pair { white: owner, black: opponent, game: String::new() };
    let mut names = Names::default();
    for (name, moves) in [("$done", "f2f3 e7e5 g2g4 d8h4"), ("$game", "e2e4 e7e5")] {
        pair.game = open_table(&pair.white, json!({"seats": ["me", "anyone"]}));
        pair.black.ok("club/join-table", &json!({"table": pair.game}));
        names.set(name, json!(pair.play(moves).game));
    }
    let Pair { white: owner, black: opponent, .. } = pair;
    for (name, white) in [("$bot", json!("me")), ("$bots", json!({"bot": 1}))] {
        names.set(
            name,
            json!(owner.create(json!({"boards": [{"white": white, "black": {"bot": 1}}]}))),
        );
    }
    names.set("$opponent", id_of(&opponent));
    eventually(|| (owner.call("library/game", &json!({"game": 1})).0 == 200).then_some(()));
    check(TABLE, server, names, [&owner, &opponent, &stranger]);
}

#[test]
fn only_an_organiser_may_organise() {
    let server = Server::start();
    let organiser = appointed(&server, server.visitor());
    let (member, guest) = (server.visitor().signed_up("Member"), server.visitor());
    let (pair, mut names) = (Pair::new(&server, json!({})), Names::default());
    pair.white.ok("play/say", &json!({"game": pair.game, "text": "Hello"}));
    pair.black.ok("play/report", &json!({"line": 1}));
    names.set("$game", json!(pair.game));
    names.set(
        "$shelf",
        pair.white.ok("library/create-collection", &json!({"name": "Mine"}))["id"].take(),
    );
    for name in ["$ada", "$bo", "$cy"] {
        names.set(name, id_of(&server.visitor().signed_up(&name[1..])));
    }
    check(ORGANISERS_TABLE, server, names, [&organiser, &member, &guest]);
}

/// The fourth caller has no cookie.
fn check(
    table: &'static str,
    mut server: Server,
    mut names: Names,
    [first, second, third]: [&Client; 3],
) {
    let (mut wrong, mut requests) = (Vec::new(), Vec::new());
    for Row { request, statuses, last_word } in rows(table) {
        let request = names.fill(request);
        let signed_out = Client::with_cookie(&server.address, "");
        let mut answers = [&signed_out, third, second, first].map(|client| send(client, &request));
        answers.reverse();
        if answers.iter().map(|(status, _)| status).ne(&statuses) {
            wrong.push(format!(
                "{request}: {:?}",
                answers.each_ref().map(|(status, answer)| (status, answer.get("message")))
            ));
        }
        if let Some((name, pointer)) = last_word.split_once('=') {
            names.set(name, answers[0].1.pointer(pointer).cloned().unwrap_or_default());
        }
        requests.push((request, last_word == "open"));
    }

    server.kill();
    server.flags.push("--private".to_owned());
    server.restart([]);
    for (request, is_open) in requests {
        let (status, answer) = send(&Client::with_cookie(&server.address, ""), &request);
        if (status == 401) == is_open {
            wrong.push(format!("in a private club, {request}: {status} {answer}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_table_has_every_route() {
    let listed: BTreeSet<_> = all_rows()
        .filter_map(|row| row.request.split(' ').nth(1))
        .filter(|target| !target.starts_with('$'))
        .collect();
    let served: BTreeSet<_> =
        rookery::api_paths().into_iter().map(|path| path.trim_start_matches("/api/")).collect();
    assert_eq!(served.symmetric_difference(&listed).collect::<Vec<_>>(), [] as [&&str; 0]);
}

#[test]
fn the_table_has_every_command() {
    /// Serde lists an enum's variants when it is given another.
    fn variants<T: serde::de::DeserializeOwned>() -> Vec<String> {
        let complaint =
            serde_json::from_str::<T>(r#""?""#).err().expect("no such variant").to_string();
        complaint.split('`').skip(3).step_by(2).map(|name| format!("\"{name}\"")).collect()
    }
    let has = |method: &str, word: &str| {
        all_rows().any(|row| row.request.starts_with(method) && row.request.contains(word))
    };
    for (method, words) in [
        ("WS socket", variants::<app::socket::ClientMessage>()),
        ("POST play/command", variants::<app::play::Command>()),
        ("POST play/command", variants::<app::play::Control>()),
        ("ACT", variants::<rules::game::Action>()),
    ] {
        assert!(words.len() > 1);
        let missing: Vec<_> =
            words.iter().filter(|word| *word != "\"act\"" && !has(method, word)).collect();
        assert!(missing.is_empty(), "{missing:?}");
    }
}
