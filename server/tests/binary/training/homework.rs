use serde_json::{Value, json};

use super::repertoire::add_pgn;
use super::{progress, solution};
use crate::client::Client;
use crate::organisers::{club, each, named, refusal};
use crate::pair::id_of;
use crate::reviews::import;

const FAR_OFF: i64 = 7_000_000_000_000;

fn assignment(material: Value, pupils: &[&Client], due_at: i64) -> Value {
    let pupils: Vec<_> = pupils.iter().map(|pupil| id_of(pupil)).collect();
    let all = json!({"title": "Week 1", "material": material, "pupils": pupils, "due_at": due_at});
    json!({"assignment": all})
}

fn get(client: &Client, id: &Value) -> Value {
    client.ok("homework/get", &json!({"homework": id}))
}

fn answer(client: &Client, id: &Value, task: usize, attempt: Value) -> Value {
    client.ok("homework/answer", &json!({"homework": id, "task": task, "attempt": attempt}))
}

#[test]
fn a_pupil_sees_only_their_own_first_attempts_and_the_organiser_everyones() {
    let (server, organiser) = club();
    let [ada, bo, cy, stranger] = ["Ada", "Bo", "Cy", "Di"].map(|name| named(&server, name));
    let positions = "[FEN \"6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1\"]\n\n1. Ra8# *\n\n[Orientation \"white\"]\n[FEN \"7k/8/R7/1R6/8/8/8/K7 b - - 0 1\"]\n\n1... Kg8 2. Rb7 Kh8 *\n\n1. e4 e5 *";
    import(&organiser, positions);
    let id =
        organiser.ok("homework/give", &assignment(json!({"collection": 1}), &[&ada, &bo, &cy], 0));
    assert_eq!(each(&get(&ada, &id)["tasks"], "/solution"), json!([["a1a8"], ["b5b7"]]));
    assert_eq!(refusal(&stranger, "homework/get", json!({"homework": id})), "not_found");
    assert_eq!(ada.ok("play/overview", &json!({}))["is_regular"], true);

    for (pupil, uci) in [(&ada, "a1a7"), (&ada, "a1a8"), (&bo, "a1a7")] {
        assert_eq!(answer(pupil, &id, 0, json!({"moves": [uci]})), json!({"wrong": [0, "Ra7"]}));
    }
    assert_eq!(progress(&ada)["homework"][0]["answered"], 1);
    assert_eq!(answer(&ada, &id, 1, json!({"moves": ["b5b7"]})), "solved");
    assert_eq!(progress(&ada)["homework"], json!([]));
    assert_eq!(each(&get(&bo, &id)["marks"], "/pupil/name"), json!(["Bo"]));

    let all: app::training::Homework = serde_json::from_value(get(&organiser, &id)).unwrap();
    assert_eq!(
        [all.commonest_wrong_move(0), all.commonest_wrong_move(1)],
        [Some((0, "Ra7", 2)), None]
    );
    assert_eq!(
        all.marks.iter().map(|marks| marks.is_late).collect::<Vec<_>>(),
        [true, true, false]
    );
    assert_eq!(organiser.ok("homework/list", &json!({}))[0]["finished"], 1);
    organiser.ok("homework/delete", &json!({"homework": id}));
    assert_eq!(progress(&bo)["homework"], json!([]));
}

#[test]
fn it_is_made_of_puzzles_by_theme_or_of_a_repertoire_that_pupils_can_keep() {
    let (server, organiser) = club();
    let ada = named(&server, "Ada");
    let give =
        |material| organiser.call("homework/give", &assignment(material, &[&ada], FAR_OFF)).1;
    let id = give(json!({"puzzles": {"theme": "mateIn2", "rating": 800, "count": 6}}));
    let tasks = get(&ada, &id)["tasks"].take();
    assert!((0..6).all(|task| tasks[task]["solution"][2].is_string()
        && answer(&ada, &id, task, solution(&tasks[task])) == "solved"));

    let openings = json!({"repertoire": {"side": "white"}});
    assert_eq!(give(openings.clone())["detail"], "no_tasks");
    add_pgn(&organiser, "1. e4 e5 2. Nf3 (2. Bc4) *");
    let id = give(openings);
    assert_eq!(answer(&ada, &id, 1, json!({"moves": ["f1c4"]})), "solved");
    ada.ok("homework/adopt", &json!({"homework": id}));
    assert_eq!(progress(&ada)["white_due"], 2);
}

#[test]
fn a_praised_variation_counts_and_the_day_and_the_pupils_can_follow_later() {
    let (server, organiser) = club();
    let [ada, bo] = ["Ada", "Bo"].map(|name| named(&server, name));
    import(
        &organiser,
        "[FEN \"7k/7p/8/3q4/5N2/2N1N3/8/K7 w - - 0 1\"]\n\n1. Ncxd5 (1. Nexd5!) (1. Nfxd5) *",
    );
    let id = organiser.ok("homework/give", &assignment(json!({"collection": 1}), &[&ada], 0));
    assert_eq!(answer(&ada, &id, 0, json!({"moves": ["e3d5"]})), "solved");
    organiser.ok(
        "homework/change",
        &json!({"homework": id, "due_at": FAR_OFF, "pupils": [id_of(&ada), id_of(&bo)]}),
    );
    assert_eq!(answer(&bo, &id, 0, json!({"moves": ["f4d5"]})), json!({"wrong": [0, "Nfxd5"]}));
    let marks = get(&organiser, &id)["marks"].take();
    assert_eq!(
        (&marks[0]["outcomes"], each(&marks, "/is_late")),
        (&json!(["solved"]), json!([false, false]))
    );

    let rare = json!({"puzzles": {"theme": "doubleCheck", "rating": 600, "count": 200}});
    assert!(
        refusal(&organiser, "homework/give", assignment(rare, &[&ada], 0))["too_few_puzzles"]
            .is_number()
    );
}

#[test]
fn a_chapter_that_only_another_leads_to_can_be_given() {
    let (server, organiser) = club();
    let ada = named(&server, "Ada");
    add_pgn(
        &organiser,
        "[Event \"A\"]\n\n1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 4. e3 *\n\n[Event \"B\"]\n\n1. c4 e6 2. d4 Nf6 *",
    );
    organiser.ok("repertoire/remove-move", &json!({"side": "white", "moves": ["d2d4"]}));
    let material = json!({"repertoire": {"side": "white", "chapter": "A"}});
    let id = organiser.ok("homework/give", &assignment(material, &[&ada], FAR_OFF));
    assert_eq!(
        each(&get(&ada, &id)["tasks"], "/solution/0"),
        json!(["c2c4", "d2d4", "b1c3", "e2e3"])
    );
}

#[test]
fn a_guest_who_signs_in_adds_their_answers_to_the_accounts() {
    let (server, organiser) = club();
    let (member, guest) = (server.visitor(), named(&server, "Ada's tablet"));
    let account = json!({"name": "Ada", "password": "long enough to pass"});
    member.ok("people/sign-up", &account);
    let material = json!({"puzzles": {"theme": null, "rating": 800, "count": 4}});
    let id = organiser.ok("homework/give", &assignment(material, &[&member, &guest], FAR_OFF));
    let tasks = get(&member, &id)["tasks"].take();
    answer(&member, &id, 0, json!({}));
    (0..3).for_each(|task| _ = answer(&guest, &id, task, solution(&tasks[task])));
    guest.ok("people/sign-in", &account);
    assert_eq!(
        each(&get(&organiser, &id)["marks"], "/outcomes"),
        json!([["gave_up", "solved", "solved", null]])
    );
    assert_eq!(progress(&member)["homework"][0]["answered"], 3);
}
