//! Where a side lost material, judged by counting alone.

use rules::{Color, Line, Rules, Square, material};

/// The capture that cost the most in an exchange which ended in a deficit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Loss {
    /// 1 is the game's first move.
    pub ply: usize,
    pub square: Square,
}

#[derive(Default)]
struct Exchange {
    /// In pawns, for the side in question.
    balance: i32,
    dearest: Option<(i32, Loss)>,
}

/// An exchange lasts while the moves are captures, promotions, checks or answers to checks, so an
/// even trade is no loss even with a check in between.
pub fn of(line: &Line, side: Color) -> Vec<Loss> {
    let (mut losses, mut exchange) = (Vec::new(), Exchange::default());
    let mut close = |Exchange { balance, dearest }| {
        losses.extend(dearest.filter(|_| balance < 0).map(|(_, loss)| loss));
    };
    for (ply, (before, played)) in (1..).zip(line.moves()) {
        let promoted = played.promotion().map_or(0, |role| material::value(role) - 1);
        exchange.balance += if before.turn() == side { promoted } else { -promoted };
        match played.capture().map(material::value) {
            Some(value) if before.turn() == side => exchange.balance += value,
            Some(value) => {
                exchange.balance -= value;
                if exchange.dearest.is_none_or(|(dearest, _)| value > dearest) {
                    exchange.dearest = Some((value, Loss { ply, square: played.to() }));
                }
            }
            None if exchange.dearest.is_none() && exchange.balance == 0 => {}
            None if promoted > 0 || before.is_check() || line.position_at(ply).is_check() => {}
            None => close(std::mem::take(&mut exchange)),
        }
    }
    close(exchange);
    losses
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reviews::testing::line;

    fn squares(pgn: &str) -> [Vec<String>; 2] {
        let lost = |side| of(&line(pgn), side).iter().map(|loss| loss.square.to_string()).collect();
        [Color::White, Color::Black].map(lost)
    }

    #[test]
    fn an_even_trade_is_no_loss() {
        let none: [Vec<String>; 2] = Default::default();
        assert_eq!(squares("1. e4 d5 2. exd5 Qxd5 3. Nc3 *"), none);
        assert_eq!(squares("1. e4 d5 2. exd5 Qxd5 3. Qf3 Qxf3 4. Bb5+ c6 5. Nxf3 e6 *"), none);
    }

    #[test]
    fn a_new_queen_that_is_taken_cost_only_a_pawn() {
        let pgn = "[FEN \"3r4/P6k/8/8/8/8/7K/R7 w - - 0 1\"]\n\n1. a8=Q Rxa8 2. Rxa8 *";
        let [white, black] = squares(pgn);
        assert!(white.is_empty());
        assert_eq!(black, ["a8"]);
    }

    #[test]
    fn a_bad_trade_counts_once_where_the_dearest_piece_fell() {
        let pgn = "1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 4. d4 Nf3+ 5. Nxf3 *";
        assert_eq!(squares(pgn), [["e5"], ["f3"]]);
        assert_eq!(of(&line(pgn), Color::White)[0].ply, 6);
    }
}
