//! Tournaments as TRF and CSV files, in the club and on the command line.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use super::{Event, list};
use crate::organisers::each;
use crate::personas::outside_data;
use crate::script::{json_or_text, send};
use crate::server::{eventually, folder, rookery, run};

#[test]
fn an_imported_event_keeps_its_year_and_boards_and_a_new_name_reaches_its_games() {
    let event = Event::new(json!({"rounds": 5}));
    event.act(list("Ada 1800\nBo 1700\nCy 1600\nDi 1500\nEd 1400\nFay 1300"));
    for round in 1..=2 {
        event.begin(round).iter().for_each(|board| event.score(board, "0-1"));
    }
    event.act(json!("end"));
    let copy = event.import(&(event.file("trf16") + "042 28. 07. 2005\n"));
    let whites = |view: &Value| each(&view["boards"], "/white");
    assert_eq!((&copy["stage"], whites(&copy)), (&json!("ended"), whites(&event.view())));

    let event = Event { id: copy["id"].clone(), ..event };
    let exported = |name: &str| {
        eventually(|| {
            let collection = event.view()["collection"].as_u64()?;
            let (_, pgn) =
                send(&event.director, &format!("GET library/export ?collection={collection}"));
            pgn.as_str().filter(|pgn| pgn.matches(name).count() == 2).map(str::to_owned)
        })
    };
    assert_eq!(exported("\"Ada\"").matches("[Date \"2005.??.??\"]").count(), 6);
    event.act(json!({"rename": {"entrant": copy["entrants"][0]["id"], "name": "Adaeze"}}));
    assert!(!exported("\"Adaeze\"").contains("\"Ada\""));
}

#[test]
fn an_import_keeps_the_files_order_or_refuses_it_and_goes_on_without_a_number_of_rounds() {
    let event = Event::new(json!({"rounds": 3}));
    event.act(list("Ada 1800\nBo 1700\nCy 1600\nDi 1500"));
    event.begin(1).iter().for_each(|board| event.score(board, "1-0"));
    let with = |more: &str| event.import(&(event.file("trf16").replace("XXR 3", "") + more));
    let copy = with(&("212 PTS,PTS\n".to_owned() + &"XXP 1 2 2\n".repeat(2000)));
    assert_eq!(copy["standings"][0]["values"], json!([1.0]));
    event
        .director
        .ok("tournament/act", &json!({"tournament": copy["id"], "action": {"pair": {"round": 2}}}));
    for (more, problem) in [("212 WIN,PTS", "points_not_first"), ("212 PTS,KS", "KS")] {
        assert!(with(more).to_string().contains(problem), "{}", with(more));
    }
}

#[test]
fn its_files_come_back_as_the_same_tournament_and_a_name_stays_text() {
    let event = Event::new(json!({"rounds": 3}));
    event.act(list("=A1+B2 1800\n陈小明 1700\nCy 1600\nDi 1500\nEd"));
    for (round, result) in [(1, "1-0"), (2, "1/2-1/2")] {
        event.begin(round).iter().for_each(|board| event.score(board, result));
    }
    assert!(event.file("csv").contains(",'=A1+B2,1800,"));
    let figures =
        |view: &Value| (each(&view["standings"], "/values"), each(&view["entrants"], "/who"));
    for format in ["trf16", "trf2026"] {
        let copy = event.import(&event.file(format));
        assert_eq!(figures(&copy), figures(&event.view()), "{format}");
    }

    let (files, trf) = (folder(), event.file("trf2026"));
    let command = |what: &str, text: &str| {
        fs::write(files.path().join("a.trf"), text).expect("it is written");
        run(Command::new(env!("CARGO_BIN_EXE_rookery"))
            .args(["tournament", what, "a.trf", "--json"])
            .current_dir(files.path()))
    };
    let numbers = |list| serde_json::from_value::<Vec<f64>>(list).unwrap();
    let printed = each(&json_or_text(&command("standings", &trf).1)["players"], "/PTS");
    assert_eq!(numbers(printed), numbers(event.points()));
    let paired = json_or_text(&command("pair", &trf).1);
    assert_eq!(paired["round"], 3);
    assert_eq!(each(&paired["pairs"], "/white"), each(&json!(event.begin(3)), "/white"));
    let (status, out, problem) = command("pair", &format!("{trf}XXA    1  1.0  1.0\r\n"));
    let said = out + &problem;
    assert!(status == Some(1) && said.contains("cceler") && said.contains("line"), "{said}");
}

#[test]
#[ignore = "it needs outside data"]
fn conformance_every_round_is_paired_as_the_files_have_it() {
    let data = outside_data().join("tournaments");
    let mut score = Command::new("python3");
    let (status, out, _) = run(score
        .arg(data.join("score"))
        .arg(env!("CARGO_BIN_EXE_rookery"))
        .arg(data.join("swiss")));
    println!("{out}");
    assert_eq!(status, Some(0));
}

#[test]
#[ignore = "it needs outside data"]
fn conformance_standings_match_and_real_files_are_read() {
    let (data, event) = (outside_data().join("tournaments"), Event::new(json!({})));
    let command = |arguments: &[&str], file: &str| {
        let mut command = rookery(event.server.data.path());
        let (_, out, problem) =
            run(command.arg("tournament").args(arguments).arg(data.join(file)).arg("--json"));
        json_or_text(&(out + &problem))
    };
    let expected =
        json_or_text(&fs::read_to_string(data.join("swiss/standings.json")).expect("it is there"));
    for (file, wanted) in expected.as_object().expect("files") {
        let order: Vec<_> =
            wanted["order"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
        let found = command(&["standings", "--order", &order.join(",")], &format!("swiss/{file}"));
        for (place, player) in wanted["players"].as_array().expect("players").iter().enumerate() {
            for (code, value) in player.as_object().expect("fields") {
                assert_eq!(
                    found["players"][place][code].as_f64(),
                    value.as_f64(),
                    "{file}, place {place}, {code}"
                );
            }
        }
    }

    for file in fs::read_dir(data.join("public")).expect("it is there").flatten() {
        if file.path().extension().is_some_and(|ending| ending == "trf") {
            let text = fs::read_to_string(file.path()).expect("it is text");
            let answer = event.director.request("POST", "/api/tournament/import", &[], &text);
            assert_eq!(answer.status(), 200, "{file:?}: {}", answer.body());
        }
    }
    // The list in SOURCES.md, which has White first.
    let sources = fs::read_to_string(data.join("public/SOURCES.md")).expect("it is there");
    let rounds: Vec<_> =
        sources.split("\n- `").skip(1).filter_map(|item| item.split_once('`')).collect();
    assert_eq!(rounds.len(), 4);
    for (file, words) in rounds {
        let mut wanted: Vec<_> =
            words.split([' ', '\n', ',', '.']).filter(|word| word.contains('-')).collect();
        let pairs = command(&["pair"], &format!("public/{file}"))["pairs"].take();
        let mut found: Vec<_> = pairs
            .as_array()
            .into_iter()
            .flatten()
            .map(|it| format!("{}-{}", it["white"], it["black"]))
            .collect();
        wanted.sort_unstable();
        found.sort_unstable();
        assert_eq!(found, wanted, "{file}");
    }
}
