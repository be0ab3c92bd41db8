//! The choices for a game with other people, and the table that they ask for.

use app::PersonId;
use app::club::{Chair, Invitee, NewTable, OpenTable};
use app::play::Terms;
use rules::clock::TimeControl;
use rules::game::Discipline;
use rules::{Color, Variant};

use crate::setup::{Side, clock_for, start_fen, start_for};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TableChoices {
    pub variant: Variant,
    pub opponent: Option<PersonId>,
    pub side: Side,
    pub time_control: Option<TimeControl>,
    pub rated: bool,
    pub tournament: bool,
    pub listed: bool,
    pub fen: String,
}

impl TableChoices {
    /// An untimed, casual game as White against whoever has the link.
    pub const INVITATION: Self = Self {
        variant: Variant::Standard,
        opponent: None,
        side: Side::White,
        time_control: None,
        rated: false,
        tournament: false,
        listed: false,
        fen: String::new(),
    };

    pub fn of(table: &OpenTable) -> Self {
        let reserved = |chair: &Chair| {
            if let Chair::Reserved(person) = chair { Some(person.id) } else { None }
        };
        Self {
            variant: table.terms.variant,
            opponent: table.chairs.iter().find_map(reserved),
            side: side_of(table, table.host.id),
            time_control: table.terms.time_control,
            rated: table.terms.rated,
            tournament: table.terms.discipline == Discipline::Tournament,
            listed: table.listed,
            fen: table.terms.fen.clone().unwrap_or_default(),
        }
    }

    pub fn set_variant(&mut self, variant: Variant) {
        (self.variant, self.fen) = (variant, start_for(variant, &self.fen));
        self.time_control = clock_for(variant, self.time_control);
        self.tournament &= !self.variant.is_match();
    }

    /// A wish for a rated game only counts while the rest allows one.
    pub fn terms(&self) -> Terms {
        let terms = Terms {
            variant: self.variant,
            time_control: self.time_control,
            discipline: if self.tournament { Discipline::Tournament } else { Discipline::Casual },
            fen: Some(start_fen(self.variant, self.fen.trim()))
                .filter(|fen| !fen.is_empty() && !self.variant.is_match()),
            ..Terms::default()
        };
        Terms { rated: self.rated && terms.can_be_rated(), ..terms }
    }

    pub fn request(&self) -> NewTable {
        let mut seats = vec![Invitee::Me, self.opponent.map_or(Invitee::Anyone, Invitee::Person)];
        if self.side == Side::Black {
            seats.reverse();
        }
        seats.resize(2 * self.variant.boards(), Invitee::Anyone);
        let listed = self.listed && self.opponent.is_none();
        // The players of a match settle their colours at its table.
        let random_colors = self.side == Side::Random && !self.variant.is_match();
        NewTable { terms: self.terms(), seats, random_colors, listed }
    }
}

/// The colour that `person` has at a table, or would get by joining it.
pub fn side_of(table: &OpenTable, person: PersonId) -> Side {
    let own = table.chairs.iter().position(|chair| chair.is_taken_by(person));
    match own.or_else(|| table.chair_for(person)).map(|place| Color::ALL[place % 2]) {
        Some(Color::White) if !table.random_colors => Side::White,
        Some(Color::Black) if !table.random_colors => Side::Black,
        _ => Side::Random,
    }
}

#[cfg(test)]
mod tests {
    use rules::ByColor;
    use rules::clock::Allowance;

    use super::*;

    #[test]
    fn a_challenge_as_black_reserves_the_white_seat_and_is_not_listed() {
        let rival = PersonId(7);
        let choices = TableChoices {
            opponent: Some(rival),
            side: Side::Black,
            listed: true,
            ..TableChoices::INVITATION
        };
        let table = choices.request();
        assert_eq!((table.seats, table.listed), (vec![Invitee::Person(rival), Invitee::Me], false));
    }

    #[test]
    fn odds_or_a_position_make_a_game_casual() {
        let rated = TableChoices { rated: true, ..TableChoices::INVITATION };
        assert!(rated.terms().rated);
        let odds = ByColor { white: 60, black: 300 }.map(|base| Allowance { base, increment: 0 });
        assert!(
            !TableChoices { time_control: Some(TimeControl(odds)), ..rated.clone() }.terms().rated
        );
        assert!(!TableChoices { fen: "4k3/8/8/8/8/8/8/R3K3 w".into(), ..rated }.terms().rated);
    }
}
