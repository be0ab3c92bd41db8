use std::process::Command;

use rusqlite::Connection;
use serde_json::json;

use super::{appointed, club, each, follow, link, refusal};
use crate::accounts::{newcomer, sign_in};
use crate::client::PASSWORD;
use crate::pair::id_of;
use crate::server::{Server, folder, run};

#[test]
fn a_link_works_once_and_expires_and_loopback_grants_nothing() {
    let server = Server::start();
    let (first, second, path) = (newcomer(&server), server.visitor(), link(&server));
    assert_eq!(refusal(&second, "organiser/people", json!({})), "not_organiser");
    // A chat program that previews the link does not use it up.
    second.request("HEAD", &path, &[], "");
    assert_eq!(follow(&first, &path), "/organiser");
    assert_eq!(follow(&second, &path), "/organiser?link=spent");

    let late = link(&server);
    let db = Connection::open(server.data.path().join("rookery.sqlite")).unwrap();
    db.execute("UPDATE organiser_link SET expires_at = expires_at - 30 * 60000", []).unwrap();
    assert_eq!(follow(&second, &late), "/organiser?link=spent");
    assert_eq!([&first, &second].map(|it| it.call("organiser/people", &json!({})).0), [200, 403]);
}

#[test]
#[cfg(target_os = "linux")]
fn the_first_link_is_printed_to_a_terminal_and_never_to_a_pipe() {
    let data = folder();
    let serve = format!(
        "{} --data {} --listen 127.0.0.1:0 & p=$!; until [ -e done ]; do sleep 0.05; done; kill $p; wait $p",
        env!("CARGO_BIN_EXE_rookery"),
        data.path().join("club").display()
    );
    // Each prints what the server did. `script` gives it a terminal.
    let output = |command: &str| {
        let until_ready = "until grep -qs 'ready at' out; do sleep 0.05; done; touch done; wait; cat out; rm out done";
        let line = format!("{command} >out 2>&1 & {until_ready}");
        run(Command::new("sh").args(["-c", &line]).env("SERVE", &serve).current_dir(data.path())).1
    };
    let (piped, shown) =
        (output(r#"sh -c "$SERVE""#), output(r#"script -qfc "$SERVE" /dev/null </dev/null"#));
    assert!(piped.contains("ready at") && !piped.contains("token="), "{piped}");
    assert!(shown.contains("/api/people/organiser-link?token="), "{shown}");
}

#[test]
fn organisers_appoint_each_other_but_one_must_stay_and_all_of_it_is_logged() {
    let (server, first) = club();
    let second = server.visitor().signed_up("Bo");
    let appoint = |person, organiser| json!({"person": person, "organiser": organiser});
    assert_eq!(
        refusal(&first, "organiser/appoint", appoint(id_of(&first), false)),
        "last_organiser"
    );
    first.ok("organiser/appoint", &appoint(id_of(&second), true));
    assert_eq!(
        refusal(&second, "organiser/remove", json!({"person": id_of(&first)})),
        "is_organiser"
    );
    second.ok("organiser/appoint", &appoint(id_of(&first), false));

    assert_eq!(refusal(&first, "organiser/log", json!({})), "not_organiser");
    let log = second.ok("organiser/log", &json!({}));
    assert_eq!(
        each(&log, "/deed"),
        json!([{"set_organiser": false}, {"set_organiser": true}, "followed_link"])
    );
    assert!(log[0]["organiser"].as_str().unwrap().contains("Bo"), "{log}");
}

#[test]
fn signing_in_at_an_organisers_browser_hands_the_role_to_nobody() {
    let (server, teacher) = club();
    let child = server.visitor().signed_up("Child");
    assert_eq!(sign_in(&teacher, "Child", PASSWORD).1["detail"], "organisers_browser");
    assert_eq!([&teacher, &child].map(|it| it.call("organiser/people", &json!({})).0), [200, 403]);

    appointed(&server, server.visitor().signed_up("Teacher"));
    assert_eq!(sign_in(&teacher, "Teacher", PASSWORD).0, 200);
}
