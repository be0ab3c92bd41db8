use std::fs;
use std::io::Write;

use flate2::write::GzEncoder;
use serde_json::{Value, json};

use super::{progress, solution};
use crate::client::{Client, one_screen};
use crate::mock::{Answer, Mock};
use crate::organisers::{appointed, each, refusal};
use crate::personas::{outcome, outside_data};
use crate::script::json_or_text;
use crate::server::{Server, eventually, folder, rookery, run};

const HEADER: &str =
    "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags";

/// None of Rookery's own has that theme.
fn row(id: &str, rating: u16) -> String {
    format!(
        "{id},7k/8/R7/1R6/8/8/8/K7 b - - 0 1,h8g8 b5b7 g8h8 a6a8,{rating},80,90,100,mate zugzwang short,,"
    )
}

fn next(client: &Client, choice: Value) -> Value {
    client.ok("puzzles/next", &json!({"choice": choice}))["puzzle"].take()
}

/// Puzzles are drawn at random, and some forks are mates.
fn only(client: &Client, theme: &str, without: &str) -> Value {
    let drawn = std::iter::repeat_with(|| next(client, json!({"theme": theme}))).take(50);
    let mut drawn = drawn.inspect(|puzzle| assert!(puzzle["themes"].to_string().contains(theme)));
    drawn.find(|puzzle| !puzzle["themes"].to_string().contains(without)).expect("one of fifty")
}

fn answer(client: &Client, puzzle: &Value, attempt: Value) -> Value {
    client.ok("puzzles/answer", &json!({"id": puzzle["id"], "attempt": attempt}))
}

fn results(client: &Client) -> Value {
    client.ok("puzzles/results", &json!({}))
}

/// The exit code, and what it printed.
fn add(server: &Server, from: &str) -> (Option<i32>, Value) {
    let (code, out, problem) =
        run(rookery(server.data.path()).args(["add", "puzzles", "--json", "--from", from]));
    (code, json_or_text(&(out + &problem)))
}

fn add_file(server: &Server, bytes: impl AsRef<[u8]>) -> (Option<i32>, Value) {
    let file = tempfile::NamedTempFile::new().expect("a file");
    fs::write(&file, bytes).expect("room");
    add(server, file.path().to_str().expect("UTF-8"))
}

pub fn packed(text: &str) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(text.as_bytes()).and_then(|()| packer.finish()).expect("memory")
}

#[test]
fn only_a_first_attempt_is_rated_and_a_miss_comes_back_when_it_is_due() {
    let server = Server::start();
    let client = server.visitor();
    let fork = only(&client, "fork", "mate");
    let won = answer(&client, &fork, solution(&fork["task"]));
    assert!(won["change"].as_i64() > Some(0) && won["returns"] == false, "{won}");
    assert_eq!(answer(&client, &fork, solution(&fork["task"]))["rating"], won["rating"]);

    let hinted = only(&client, "mateIn1", "fork");
    let helped =
        answer(&client, &hinted, json!({"moves": hinted["task"]["solution"], "hinted": true}));
    assert_eq!((&helped["change"], &helped["returns"]), (&json!(0), &json!(true)));
    let missed = only(&client, "mateIn2", "fork");
    assert!(answer(&client, &missed, json!({}))["change"].as_i64() < Some(0));
    let themes = results(&client)["themes"].take();
    assert_eq!(
        [&themes[0]["tried"], &themes[1]["tried"], &themes[1]["solved"], &themes[7]["solved"]],
        [1, 1, 0, 1]
    );

    assert!(next(&client, json!({"source": "missed"})).is_null());
    let file = rusqlite::Connection::open(server.data.path().join("reviews.sqlite")).unwrap();
    file.execute("UPDATE card SET due_at = due_at - 3600000", []).unwrap();
    assert_eq!(
        (progress(&client)["puzzles_due"].take(), next(&client, json!({}))),
        (json!(1), missed.clone())
    );
    assert_eq!(answer(&client, &missed, solution(&missed["task"]))["change"], 0);
    assert_eq!(progress(&client)["puzzles_due"], 0);

    let rating = |difficulty| next(&client, json!({"difficulty": difficulty}))["rating"].as_u64();
    assert!(rating("easiest") < rating("hardest"));
}

#[test]
fn a_guests_attempts_join_the_accounts_when_they_sign_in() {
    let server = Server::start();
    let (member, guest, account) = (
        server.visitor(),
        server.visitor(),
        json!({"name": "Ada", "password": "long enough to pass"}),
    );
    member.ok("people/sign-up", &account);
    let ratings = [(&member, "mateIn2"), (&guest, "mateIn1")].map(|(client, theme)| {
        let puzzle = next(client, json!({"theme": theme}));
        answer(client, &puzzle, solution(&puzzle["task"]))["rating"]["points"].as_u64()
    });
    guest.ok("people/sign-in", &account);
    let both = results(&member);
    assert!(
        both["rating"]["points"].as_u64() > ratings[0] && both["history"][2].is_object(),
        "{both}"
    );
}

#[test]
fn a_run_that_another_has_replaced_leaves_that_one_alone() {
    let server = Server::start();
    let client = server.visitor();
    let [first, second] =
        [(); 2].map(|()| client.ok("puzzles/start-run", &json!({"kind": "streak"})));
    let end = |run: &Value| json!({"kind": "streak", "attempts": [solution(&run[0]["task"])], "puzzles": each(run, "/id")});
    assert_eq!(refusal(&client, "puzzles/end-run", end(&first)), "not_found");
    assert_eq!(client.ok("puzzles/end-run", &end(&second)), json!({"solved": 1, "best": 1}));
}

#[test]
fn a_damaged_file_of_lichesss_puzzles_is_named_and_leaves_the_others() {
    let server = Server::start();
    let (client, rows) = (server.visitor(), format!("{HEADER}\n{}", row("one", 1000)));
    add_file(&server, &rows);
    answer(&client, &next(&client, json!({"theme": "zugzwang"})), json!({}));
    let file = rusqlite::Connection::open(server.data.path().join("reviews.sqlite")).unwrap();
    file.execute("UPDATE card SET due_at = 0", []).unwrap();
    assert_eq!(progress(&client)["puzzles_due"], 1);

    let shelf = server.data.path().join("puzzles/lichess.sqlite");
    fs::write(&shelf, &fs::read(&shelf).unwrap()[..5000]).unwrap();
    assert!(next(&client, json!({})).is_object());
    assert_eq!(progress(&client)["puzzles_due"], 0);
    let checked = run(rookery(server.data.path()).arg("doctor"));
    for said in [add_file(&server, &rows).1.to_string(), checked.1 + &checked.2] {
        assert!(said.contains("lichess.sqlite is damaged"), "{said}");
    }
}

#[test]
fn a_run_is_judged_by_the_server_once_and_ends_with_its_lives() {
    let server = Server::start();
    let client = server.visitor();
    for (kind, solved) in [("streak", 2), ("timed", 3)] {
        let puzzles = client.ok("puzzles/start-run", &json!({"kind": kind}));
        assert!(each(&puzzles, "/rating").as_array().unwrap().is_sorted_by_key(Value::as_u64));
        let attempt = |place: usize| {
            if [2, 4, 5].contains(&place) { json!({}) } else { solution(&puzzles[place]["task"]) }
        };
        let end = |count| {
            client.ok(
                "puzzles/end-run",
                &json!({"kind": kind, "attempts": (0..count).map(attempt).collect::<Vec<_>>()}),
            )
        };
        assert_eq!([end(9), end(1)], [(); 2].map(|()| json!({"solved": solved, "best": solved})));
    }
    assert_eq!(results(&client)["history"], json!([]));
}

#[test]
fn lichess_rows_load_however_they_were_saved_and_bad_ones_are_named_by_line() {
    let server = Server::start();
    let rows = [
        HEADER.into(),
        row("a", 900),
        row("b", 900).replace("b5b7", "b5c7"),
        String::new(),
        row("c", 2900),
        "d,8/8".into(),
        row("a", 900),
    ];
    let (code, report) = add_file(&server, packed(&rows.join("\r\n")));
    assert_eq!(
        (code, &report["added"], each(&report["bad_lines"], "/line")),
        (Some(0), &json!(2), json!([3, 6])),
        "{report}"
    );
    assert_eq!(report["bad_lines"][0]["cause"], "its move 2 is not legal");

    let quoted = format!("\u{feff}\"{}\"\r", row("e", 1500).replace(',', "\";\""));
    let wide: Vec<_> =
        format!("\u{feff}{}", row("f", 1500)).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [quoted.into_bytes(), wide] {
        assert_eq!(
            [
                add_file(&server, &file).1["added"].take(),
                add_file(&server, &file).1["added"].take()
            ],
            [1, 0]
        );
    }
    let client = server.visitor();
    let ratings = [(); 4].map(|()| {
        let puzzle = next(&client, json!({"theme": "zugzwang", "difficulty": "easiest"}));
        assert!(answer(&client, &puzzle, solution(&puzzle["task"]))["change"].as_i64() >= Some(0));
        puzzle["rating"].clone()
    });
    assert_eq!(ratings, [900, 1500, 1500, 2900]);

    let (elsewhere, restored) = (folder(), folder());
    run(rookery(server.data.path()).arg("backup").arg(elsewhere.path().join("club.zip")));
    run(rookery(restored.path()).arg("restore").arg(elsewhere.path().join("club.zip")));
    assert_eq!(results(&Server::on(restored, &[]).visitor())["lichess"], 4);
}

#[test]
fn a_failed_cut_or_wrong_download_says_why_and_leaves_nothing() {
    let file =
        packed(&(0..2000).map(|id| row(&id.to_string(), 1000 + id) + "\n").collect::<String>());
    let server = Server::start();
    for (answer, cause) in [
        (Answer::status(404), "404"),
        (Answer::ok(&file).cut_at(3000), "cut short"),
        (Answer::ok(&file[..3000]), "cut short"),
        (Answer::ok("<html>Sign in to the school's network"), "not that add-on"),
    ] {
        let (code, said) = add(&server, &Mock::start(move |_| answer.clone()).url);
        assert!(code != Some(0) && said.to_string().contains(cause), "{said}");
        let left: Vec<_> = fs::read_dir(server.data.path().join("puzzles"))
            .unwrap()
            .flatten()
            .map(|file| file.file_name())
            .collect();
        assert_eq!(left, [".lock"]);
    }

    let mock = Mock::start(move |_| Answer::ok(&file));
    let server = Server::with_mirror("ROOKERY_PUZZLES_FROM", &mock.url);
    let organiser = appointed(&server, server.visitor());
    organiser.ok("add-ons/fetch", &json!({"add_on": "puzzles"}));
    assert_eq!(outcome(&organiser, "puzzles")["Ok"]["added"], 2000);
    assert_eq!(results(&organiser)["lichess"], 2000);
}

#[test]
fn a_game_played_here_gives_its_puzzle_once() {
    let server = Server::start();
    let client = server.visitor();
    client.play(
        &client.create(one_screen()),
        "e2e4 e7e5 f1c4 b8c6 a2a3 a7a6 b2b3 b7b6 d1h5 g8f6 h5f7",
    );
    assert_eq!(results(&client)["unmined"], 1);
    for _ in 0..2 {
        client.ok("puzzles/mine", &json!({}));
        eventually(|| (results(&client)["is_mining"] == false).then_some(()));
    }
    assert_eq!([results(&client)["unmined"].take(), results(&client)["club"].take()], [0, 1]);
    assert_eq!(next(&client, json!({"source": "club"}))["task"]["solution"], json!(["h5f7"]));
}

#[test]
#[ignore = "it needs outside data"]
fn conformance_every_row_of_lichess_loads() {
    let (code, report) =
        add(&Server::start(), outside_data().join("puzzles/lichess-90k.csv.gz").to_str().unwrap());
    assert_eq!((code, report), (Some(0), json!({"added": 90_000, "bad": 0, "bad_lines": []})));
}
