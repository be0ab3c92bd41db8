//! The glyphs `$24` to `$139` of the PGN standard, most of which have no sign and are put in words.

use rules::tree::Nag;
use rules::{Color, Role};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Asset {
    Space,
    Development,
    Centre,
    Kingside,
    Queenside,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Advantage(Asset),
    Initiative,
    Compensation,
    BackRank,
    Shelter,
    Placement(Role),
    Pawns,
    Coordination,
    Opening,
    Middlegame,
    Endgame,
    Counterplay,
    Time,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Judgement {
    pub color: Color,
    pub subject: Subject,
    /// From the least or worst. Where a subject is bad or good, these are 1 and 2, and 0 and 3 are very much so.
    pub degree: u8,
}

/// Each subject's first glyph and its degrees. A degree has a glyph for White and then one for Black.
const SUBJECTS: [(u8, Subject, std::ops::Range<u8>); 21] = [
    (24, Subject::Advantage(Asset::Space), 0..3),
    (30, Subject::Advantage(Asset::Development), 0..3),
    (36, Subject::Initiative, 0..2),
    (42, Subject::Compensation, 0..3),
    (48, Subject::Advantage(Asset::Centre), 0..3),
    (54, Subject::Advantage(Asset::Kingside), 0..3),
    (60, Subject::Advantage(Asset::Queenside), 0..3),
    (66, Subject::BackRank, 1..3),
    (70, Subject::Shelter, 1..3),
    (74, Subject::Placement(Role::King), 1..3),
    (78, Subject::Pawns, 0..4),
    (86, Subject::Placement(Role::Knight), 1..3),
    (90, Subject::Placement(Role::Bishop), 1..3),
    (94, Subject::Placement(Role::Rook), 1..3),
    (98, Subject::Placement(Role::Queen), 1..3),
    (102, Subject::Coordination, 1..3),
    (106, Subject::Opening, 0..4),
    (114, Subject::Middlegame, 0..4),
    (122, Subject::Endgame, 0..4),
    (130, Subject::Counterplay, 0..3),
    (136, Subject::Time, 0..2),
];

pub fn judgement(Nag(number): Nag) -> Option<Judgement> {
    let (first, subject, mut degrees) =
        SUBJECTS.into_iter().rfind(|(first, ..)| *first <= number)?;
    let degree = degrees.nth(usize::from(number - first) / 2)?;
    Some(Judgement { color: Color::from_white(number.is_multiple_of(2)), subject, degree })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_judgement_of_the_standard_has_a_sign_or_a_meaning() {
        for glyph in (22..=139).map(Nag) {
            assert!(glyph.symbol().is_some() || judgement(glyph).is_some(), "{glyph:?}");
        }
        let meaning = |number| judgement(Nag(number)).map(|j| (j.color, j.subject, j.degree));
        assert_eq!(meaning(24), Some((Color::White, Subject::Advantage(Asset::Space), 0)));
        assert_eq!(meaning(93), Some((Color::Black, Subject::Placement(Role::Bishop), 2)));
        assert_eq!([23, 40, 140].map(meaning), [None; 3]);
    }
}
