//! The table that a form's choices ask for.

use app::PersonId;
use app::club::{Chair, Invitee, NewTable, OpenTable};
use rules::Color;
use rules::game::Discipline;

use crate::setup::{Choices, Side};

impl Choices {
    pub fn of_table(table: &OpenTable) -> Self {
        let reserved = |chair: &Chair| {
            if let Chair::Reserved(person) = chair { Some(person.id) } else { None }
        };
        Self {
            variant: table.terms.variant,
            opponent: table.chairs.iter().find_map(reserved),
            side: side_of(table, table.host.id),
            time_control: table.terms.time_control,
            rated: table.terms.rated,
            strict: table.terms.discipline == Discipline::Strict,
            listed: table.listed,
            fen: table.terms.fen.clone().unwrap_or_default(),
            ..Self::default()
        }
    }

    pub fn table(&self) -> NewTable {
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
    use rules::clock::{Allowance, TimeControl};

    use super::*;

    #[test]
    fn a_challenge_as_black_reserves_the_white_seat_and_is_not_listed() {
        let rival = PersonId(7);
        let choices = Choices {
            opponent: Some(rival),
            side: Side::Black,
            listed: true,
            ..Choices::default()
        };
        let table = choices.table();
        assert_eq!((table.seats, table.listed), (vec![Invitee::Person(rival), Invitee::Me], false));
    }

    #[test]
    fn odds_or_a_position_make_a_game_casual() {
        let rated = Choices { rated: true, ..Choices::default() };
        assert!(rated.terms().rated);
        let odds = ByColor { white: 60, black: 300 }.map(|base| Allowance { base, increment: 0 });
        assert!(!Choices { time_control: Some(TimeControl(odds)), ..rated.clone() }.terms().rated);
        assert!(!Choices { fen: "4k3/8/8/8/8/8/8/R3K3 w".into(), ..rated }.terms().rated);
    }
}
