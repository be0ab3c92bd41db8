use fastrand::Rng;
use rookery_pairing::trf::{Dialect, read, write};
use rookery_pairing::{Apart, MAX_ROUNDS, TieBreak, next_round};

use crate::{event, file, simulation};

const FOUR: [&str; 4] = ["2000 3w1", "1900 4b=", "1800 1b0", "1700 2w="];

#[test]
fn what_is_written_reads_back_in_both_dialects() {
    let (mut event, dice) = (simulation::field(21, 6), &mut Rng::with_seed(3));
    event.name = "Cup".into();
    event.players[1].name = "Müller, 李 \u{1f600}".into();
    event.apart.push(Apart { players: vec![0, 10], rounds: 0..=MAX_ROUNDS });
    for _ in 0..4 {
        let round = next_round(&event).unwrap();
        simulation::play(&mut event, &round, dice);
    }
    assert_eq!(read(&write(&event, Dialect::Trf16, "2026/09/01")).unwrap().event, event);
    (event.order, event.apart[0].rounds) = (vec![TieBreak::Points, TieBreak::BuchholzCut], 1..=4);
    assert_eq!(read(&write(&event, Dialect::Trf2026, "2026/09/01")).unwrap().event, event);
}

#[test]
fn a_name_cannot_add_a_record_or_move_a_column() {
    let mut event = event("", &FOUR);
    event.name = "Cup\nXXR 1".into();
    event.players[0].name = "A\r\n001 very long name that does not fit into its columns".into();
    let again = read(&write(&event, Dialect::Trf16, "")).unwrap().event;
    assert_eq!((again.rounds, &again.players[0].rounds), (None, &event.players[0].rounds));
}

#[test]
fn line_ends_marks_case_and_order_change_nothing() {
    let clean = file("XXR 3\nXXC black1", &FOUR);
    let reversed = clean.lines().rev().collect::<Vec<_>>().join("\n");
    for text in [
        clean.replace('\n', "\r"),
        clean.replace('\n', "  \r\n\r\n"),
        format!("\u{feff}{reversed}"),
        clean.replace(" w ", " W ").replace("XXR", "xxr"),
    ] {
        assert_eq!(read(&text), read(&clean));
    }
}

#[test]
fn both_ways_of_naming_absent_players_and_forbidden_pairs_are_kept_to() {
    let pairs = |headers| next_round(&event(headers, &FOUR)).unwrap();
    assert_eq!(pairs("XXZ 4"), pairs("240 Z   2    4"));
    assert_eq!(pairs("XXZ 4").bye, Some(2));
    assert_eq!(pairs("XXP 1 2"), pairs("260   2   2    1    2"));
    assert_ne!(pairs("XXP 1 2"), pairs("260   3   4    1    2"));
}

#[test]
fn a_fault_names_its_line_and_what_is_not_supported_is_named() {
    let fault = |text: String| read(&text).unwrap_err().to_string();
    for (header, words) in [
        ("XXA    1  1.0", "acceleration"),
        ("192 FIDE_DUTCH_2026_BAKU", "acceleration"),
        ("310   1 Rooks", "team"),
        ("092 Team Swiss", "team"),
        ("192 FIDE_DUBOV", "FIDE_DUBOV"),
        ("XXS WW=3 BW=3", "points other than"),
        ("162  W 1.0    D 0.5    P 0.5", "points other than"),
        ("XXR nine", "\"nine\""),
        ("XXR 99", "at most"),
        ("XXP 1 9", "start number 9"),
    ] {
        let said = fault(file(header, &FOUR));
        assert!(said.starts_with("line 1: ") && said.contains(words), "{said}");
    }
    assert_eq!(
        fault(file("", &["1 2w1", "1 1b1"])),
        "line 2: round 1 does not agree with the line of player 2"
    );
    assert!(fault(file("", &FOUR).replace("Player 3", "Player  3")).starts_with("line 4: "));
    assert!(fault(file("", &FOUR).replace("Player 3 ", "Player 3")).starts_with("line 4: "));
    assert!(fault("1. e4 e5 *".into()).contains("no player"));
    assert!(
        read(&file("202 BH,TPR", &FOUR)).unwrap().bad_order.unwrap().to_string().contains("TPR")
    );
}
