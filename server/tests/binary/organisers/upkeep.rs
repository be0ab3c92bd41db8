use std::fs::{self, File};
use std::process::Command;
use std::time::{Duration, SystemTime};

use rusqlite::Connection;
use serde_json::{Value, json};

use super::{club, each};
use crate::client::{Client, one_screen};
use crate::pair::id_of;
use crate::script::send;
use crate::server::{eventually, folder, rookery, run};

fn import(client: &Client, pgn: &str) -> Value {
    let (_, import) =
        send(client, &format!("POST library/import ?file=a.pgn&collection=Mine {pgn}"));
    send(client, &format!(r#"WAIT library/import-report {{"import":{import}}}"#)).1
}

#[test]
fn anyones_collection_can_be_removed_and_its_space_is_theirs_again() {
    let (server, organiser) = club();
    let hoarder = server.visitor();
    let games: String = (0..200)
        .map(|round| format!("[Round \"{round}\"]\n[White \"W{round}\"]\n\n1. e4 e5 *\n\n"))
        .collect();
    import(&hoarder, &games);
    let most = organiser.ok("organiser/disk", &json!({}))[0].take();
    assert_eq!(most["owner"]["id"], id_of(&hoarder));
    assert!(most["bytes"].as_u64() > Some(200 * 20), "{most}");

    let collection = &most["collections"][0]["collection"]["id"];
    organiser.ok("organiser/remove-collection", &json!({"collection": collection}));
    assert_eq!(hoarder.ok("library/page", &json!({"filter": {}}))["total"], 0);
    assert_eq!(hoarder.ok("library/removals", &json!({})), json!([]));
    let owners = each(&organiser.ok("organiser/disk", &json!({})), "/owner/id");
    assert!(!owners.as_array().unwrap().contains(&id_of(&hoarder)));
}

#[test]
fn a_downloaded_backup_restores_and_one_days_backups_push_out_no_others() {
    let (server, organiser) = club();
    server.visitor().signed_up("Ada");
    let backups = server.data.path().join("backups");
    fs::create_dir_all(&backups).unwrap();
    for days in 1..=6 {
        let file = File::create(backups.join(format!("nightly-{days}.zip"))).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(days * 24 * 3600)).unwrap();
    }
    (0..7).for_each(|_| _ = organiser.ok("organiser/back-up", &json!({})));
    let is_kept = |days| backups.join(format!("nightly-{days}.zip")).exists();
    assert_eq!([1, 3, 6].map(is_kept), [true, true, false]);
    assert_eq!(organiser.ok("organiser/backups", &json!({})).as_array().unwrap().len(), 6);

    let (restored, address) = (folder(), format!("http://{}/api/organiser/backup", server.address));
    let file = restored.path().join("club.zip");
    run(Command::new("curl")
        .args(["--fail", "--noproxy", "*", "--cookie", &organiser.cookie(), &address, "--output"])
        .arg(&file));
    let data = restored.path().join("club");
    assert_eq!(run(rookery(&data).arg("restore").arg(&file)).0, Some(0));
    assert!(run(rookery(&data).args(["user", "list"])).1.contains("Ada"));
}

#[test]
fn guests_who_never_played_or_saved_anything_are_pruned_after_a_month() {
    let (mut server, mut organiser) = club();
    let [idle, player, collector] = [(); 3].map(|()| server.visitor());
    let member = server.visitor().signed_up("Bo");
    player.create(one_screen());
    import(&collector, "1. d4 d5 *");
    let (gone, recent) = (id_of(&idle), id_of(&server.visitor()));
    let kept =
        json!([id_of(&member), recent, id_of(&collector), id_of(&player), id_of(&organiser)]);
    server.kill();
    let db = Connection::open(server.data.path().join("rookery.sqlite")).unwrap();
    db.execute(
        "UPDATE person SET created_at = created_at - 31 * 86400000 WHERE id <> ?",
        [recent.as_i64()],
    )
    .unwrap();
    server.restart([&mut organiser]);
    let left = eventually(|| {
        let people = each(&organiser.ok("organiser/people", &json!({})), "/person/id");
        (!people.as_array()?.contains(&gone)).then_some(people)
    });
    assert_eq!(left, kept);
}
