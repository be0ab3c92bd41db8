use rookery_pairing::standings::Table;
use rookery_pairing::{Event, TieBreak};

use crate::event;

/// Each row's start number, rank and values.
fn rows(event: &Event, order: &str) -> Vec<String> {
    let order: Vec<TieBreak> = order.split(' ').map(|code| code.parse().unwrap()).collect();
    let value = |value: &Option<f64>| value.map_or(" -".to_owned(), |value| format!(" {value}"));
    let rows = Table::of(event).standings(&order).into_iter();
    rows.map(|row| {
        format!(
            "{} #{}{}",
            row.player + 1,
            row.rank,
            row.values.iter().map(value).collect::<String>()
        )
    })
    .collect()
}

#[test]
fn unplayed_rounds_are_capped_and_the_cut_takes_a_skipped_round() {
    let event = event(
        "",
        &[
            "2250 4w+ 6w= 5b1 2w1",
            "2096 H 3b= 4w= 1b0",
            "2053 5b= 2w= 6b1 Z",
            "1983 1b- 5w0 2b= U",
            "1905 3w= 4b1 1w0 6b=",
            "1870 U 1b= 3w0 5w=",
        ],
    );
    assert_eq!(
        rows(&event, "PTS BH/C1 BH SB WIN PS ARO"),
        [
            "1 #1 3.5 5.5 7 6 3 8.5 1957",
            "6 #2 2 8 10 4.75 1 6 2069",
            "5 #3 2 8 9.5 3.75 1 5.5 2039",
            "3 #4 2 5.5 7.5 3.75 1 5.5 1957",
            "2 #5 1.5 7.5 9 2.75 0 4.5 2095",
            "4 #6 1.5 5 6.5 2.25 1 2 2001",
        ]
    );
}

#[test]
fn direct_encounter_decides_only_what_missing_games_could_not_change() {
    let sure = event("", &["1 3w0 F Z", "1 F 3b0 Z", "1 1b1 2w1 Z"]);
    assert_eq!(rows(&sure, "DE"), ["3 #1 1", "1 #2 2", "2 #2 2"]);
    let open = event("", &["1 3w0", "1 Z", "1 1b1"]);
    assert_eq!(rows(&open, "DE"), ["1 #1 -", "2 #1 -", "3 #1 -"]);
}

#[test]
fn in_a_round_robin_a_forfeit_is_a_game_and_a_rest_is_nothing() {
    let event = event("092 Round Robin", &["1500 Z 2w+ 3b0", "1500 3w1 1b- Z", "1500 2b0 Z 1w1"]);
    assert_eq!(
        rows(&event, "PTS DE SB KS WON"),
        ["2 #1 1 - 1 1 1", "3 #1 1 - 1 1 1", "1 #3 1 - 1 1 0"]
    );
}
