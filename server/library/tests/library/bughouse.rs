use app::library::{Filter, Scope};
use rules::{Position, Variant};

use crate::support::*;

fn bpgn(moves: &str) -> String {
    let seats = "[WhiteA \"Ann\"]\n[BlackA \"Bob\"]\n[WhiteB \"Cy\"]\n[BlackB \"Di\"]";
    format!("[Event \"Club night\"]\n{seats}\n\n{moves} 1-0\n\n")
}

const BARE: &str = "1A. e4 1a. d5 1B. f3 2A. exd5 1b. P@g4";

#[test]
fn a_match_is_listed_by_team_and_exported_whole_but_not_explored() {
    let (club, file) = (Club::new(), bpgn(BARE));
    club.add(ANN, "Games", &file);
    club.add(ANN, "Games", numbered(0..1));
    club.rebuild_index().unwrap();
    let with_cy = || Filter::from_pairs([("player", "cy")]);
    assert_eq!(club.text(with_cy()), write(&read(&file)));
    let row = &club.page(&with_cy()).unwrap().rows[0];
    assert_eq!((row.variant, row.plies, row.annotated), (Variant::Bughouse, 5, false));
    assert_eq!(row.players.white.name.as_deref(), Some("Ann & Di"));
    let explored = club.explore(&Position::initial(Variant::Crazyhouse), &Scope::default());
    assert_eq!(explored.unwrap().tally.games, 0);
}

#[test]
fn a_match_with_clocks_is_kept_over_its_bare_duplicate() {
    let (club, timed) = (Club::new(), bpgn(&format!("{BARE}{{59.1}}")));
    let report = club.add(ANN, "Games", bpgn(BARE).repeat(2) + &timed + &bpgn("1A. e4"));
    assert_eq!((report.imported, report.duplicates, report.annotated_duplicates), (2, 2, 1));
    assert_eq!(club.text(Filter::default()), write(&read(&(timed + &bpgn("1A. e4")))));
}
