use serde_json::{Value, json};

use super::game;
use crate::client::Client;
use crate::mock::{Answer, Mock};
use crate::organisers::{appointed, change_settings, refusal};
use crate::server::{Server, eventually};

fn member(variable: &'static str, mock: &Mock) -> (Server, Client) {
    let server = Server::with_mirror(variable, &mock.url);
    let client = server.visitor();
    assert_eq!(
        refusal(&client, "training/fetch-games", json!({"site": "lichess", "name": "Ada"})),
        "downloads_off"
    );
    change_settings(&appointed(&server, server.visitor()), json!({"game_downloads": true}));
    (server, client)
}

/// How many games were new, and what its failure names.
fn fetch(client: &Client, site: &str, name: &str) -> (Value, Value) {
    client.ok("training/fetch-games", &json!({"site": site, "name": name}));
    eventually(|| {
        let download = &client.ok("training/own-games", &json!({}))["accounts"]
            [usize::from(site != "lichess")]["download"];
        (download["is_running"] == false)
            .then(|| (download["imported"].clone(), download["failure"]["detail"].clone()))
    })
}

fn pgn(number: u32) -> String {
    game("Ada", &format!("Rival {number}"), "1. e4 e5 1-0")
}

#[test]
fn lichess_is_asked_only_for_what_is_new_and_a_cut_is_resumed() {
    let mut asked = 0;
    let mock = Mock::start(move |request| {
        asked += 1;
        let since = request
            .split_once("since=")
            .and_then(|(_, rest)| rest.split(' ').next()?.parse().ok())
            .unwrap_or(0);
        let status = |number| if number == 3 && asked < 3 { "started" } else { "resign" };
        let lines = (1..=4).filter(|number| 100 * number >= since).map(|number| {
            json!({"createdAt": 100 * number, "status": status(number), "pgn": pgn(number)})
                .to_string()
                + "\n"
        });
        let body: String = lines.collect();
        match asked {
            1 => Answer::ok(&body).cut_at(80 + body.len() * 3 / 8),
            5 => Answer::status(429),
            _ => Answer::ok(body),
        }
    });
    let (_server, client) = member("ROOKERY_LICHESS_FROM", &mock);
    assert_eq!(
        refusal(&client, "training/fetch-games", json!({"site": "lichess", "name": "../x?"})),
        "bad_user_name"
    );
    assert_eq!(fetch(&client, "lichess", "ada"), (json!(1), json!({"site_failed": "lichess"})));
    assert_eq!(
        [(); 3].map(|()| fetch(&client, "lichess", "Ada")),
        [2, 1, 0].map(|new| (json!(new), Value::Null))
    );
    assert_eq!(
        client.ok("insights/summary", &json!({"focus": {"subject": "mine"}}))["overall"]["wins"],
        4
    );

    // After a refusal nobody asks for a minute.
    assert_eq!(
        [(); 2].map(|()| fetch(&client, "lichess", "Ada").1),
        [(); 2].map(|()| json!({"site_busy": "lichess"}))
    );
    let requests = mock.requests();
    assert_eq!(requests.len(), 5);
    assert!(
        requests[0].starts_with("/api/games/user/ada?")
            && requests[0].contains("user-agent: Rookery/")
    );
    assert!(
        requests[1].contains("since=101")
            && requests[2].contains("since=300")
            && requests[3].contains("since=401")
    );
}

#[test]
fn chess_com_is_asked_by_month_with_its_etag_and_no_other_host_is_followed() {
    let elsewhere = Mock::start(|_| Answer::status(500));
    let (listed, mut failures) = (elsewhere.url.clone(), 1);
    let mock = Mock::start(move |request| {
        match request.split(' ').next().and_then(|path| path.strip_prefix("/pub/player/")).unwrap_or_default() {
        "ada/games/archives" => Answer::ok(json!({"archives": [format!("{listed}/2026/10"), format!("{listed}/2026/11"), "../../x"]}).to_string()),
        "ada/games/2026/10" => Answer::ok(json!({"games": [{"pgn": pgn(1)}, {"rules": "bughouse"}]}).to_string()),
        "ada/games/2026/11" if std::mem::take(&mut failures) > 0 => Answer::ok(r#"{"games": [{"pg"#),
        "ada/games/2026/11" if request.contains("if-none-match: \"n\"") => Answer::status(304),
        "ada/games/2026/11" => Answer::new(200, "ETag: \"n\"\r\n", json!({"games": [{"pgn": pgn(2)}]}).to_string()),
        "moved/games/archives" => Answer::new(301, &format!("Location: {listed}\r\n"), ""),
        _ => Answer::status(404),
    }
    });
    let (_server, client) = member("ROOKERY_CHESS_COM_FROM", &mock);
    assert_eq!(fetch(&client, "chess_com", "Nobody").1, json!({"no_such_user": "chess_com"}));
    assert_eq!(fetch(&client, "chess_com", "Moved").1, json!({"site_failed": "chess_com"}));
    assert_eq!(fetch(&client, "chess_com", "Ada"), (json!(1), json!({"site_failed": "chess_com"})));
    assert_eq!(
        [(); 2].map(|()| fetch(&client, "chess_com", "Ada")),
        [1, 0].map(|new| (json!(new), Value::Null))
    );
    assert!(mock.requests().last().is_some_and(|last| last.contains("if-none-match")));
    assert_eq!(
        (elsewhere.requests().len(), client.ok("training/own-games", &json!({}))["names"].take()),
        (0, json!(["Ada"]))
    );
}
