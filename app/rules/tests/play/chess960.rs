use std::collections::HashSet;

use rookery_rules::{Position, Rules, Variant};

#[test]
fn the_numbers_name_960_different_starts_that_can_castle_both_ways() {
    let starts: Vec<_> = (0..=u16::MAX).map_while(Position::chess960).collect();
    assert_eq!(starts.iter().map(Position::fen).collect::<HashSet<_>>().len(), 960);
    for start in &starts {
        assert_eq!(start.castles().castling_rights().count(), 4);
        assert_eq!(Position::from_fen(&start.fen(), Variant::Chess960).as_ref(), Ok(start));
    }
    assert_eq!(starts[518], Position::initial(Variant::Chess960));
    assert!(starts[0].fen().starts_with("bbqnnrkr/"));
    assert!(starts[959].fen().starts_with("rkrnnqbb/"));
}
