//! The men on the board, whatever their squares, and searches for them.

use std::ops::RangeInclusive;

use app::library::{Filter, LibraryFault};
use rules::{Bitboard, ByColor, Color, Move, Piece, Position, Role, Rules, Square};

/// Four bits for each count of [`Men`], White's in the lower half. The index stores it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Material(pub u64);

/// A count stops here, where only a position that was set up could pass it.
const MOST: u8 = 15;
/// The place in [`Men`] of the bishops on light squares, which are also counted as bishops.
const LIGHT: usize = 5;
const SIDE_BITS: u32 = 24;

/// For each side, its pawns, knights, bishops, rooks and queens, and then [`LIGHT`].
#[derive(Debug, Clone, Copy, Default)]
pub struct Men(ByColor<[u8; 6]>);

impl Men {
    pub fn of(men: impl Iterator<Item = (Square, Piece)>) -> Self {
        let mut counts = Self::default();
        men.for_each(|(square, piece)| counts.change(piece, square, 1));
        counts
    }

    fn change(&mut self, Piece { color, role }: Piece, square: Square, by: i8) {
        let counts = &mut self.0[color];
        let mut add = |place: usize| counts[place] = counts[place].wrapping_add_signed(by);
        if role != Role::King {
            add(role as usize - 1);
        }
        if role == Role::Bishop && Bitboard::LIGHT_SQUARES.contains(square) {
            add(LIGHT);
        }
    }

    pub fn material(&self) -> Material {
        let counts = self.0.black.iter().rev().chain(self.0.white.iter().rev());
        Material(counts.fold(0, |bits, &count| bits << 4 | u64::from(count.min(MOST))))
    }
}

/// The material at the start, and after each move that changes it. `None` is a null move.
pub fn history(start: &Position, moves: impl Iterator<Item = Option<Move>>) -> Vec<Material> {
    let (mut men, mut mover) = (Men::of(start.board().iter()), start.turn());
    let mut history = Vec::with_capacity(32);
    history.push(men.material());
    for played in moves {
        if let Some(played) =
            played.filter(|it| it.is_capture() || it.is_promotion() || it.is_put())
        {
            let (to, arrives) = (played.to(), played.promotion().unwrap_or(played.role()));
            if let Some(taken) = played.capture() {
                men.change(taken.of(!mover), to, -1);
            }
            if played.is_promotion() {
                men.change(mover.pawn(), to, -1);
            }
            if played.is_promotion() || played.is_put() {
                men.change(arrives.of(mover), to, 1);
            }
            history.push(men.material());
        }
        mover = !mover;
    }
    history
}

impl Material {
    /// Without the pawns and the colours of the bishops' squares.
    pub const fn pieces(self) -> Self {
        Self(self.0 & (0x0f_fff0 << SIDE_BITS | 0x0f_fff0))
    }

    const fn count(self, side: Color, place: usize) -> u8 {
        let shift = if side.is_white() { 0 } else { SIDE_BITS } + 4 * place as u32;
        (self.0 >> shift) as u8 & MOST
    }

    fn has_opposite_bishops(self) -> bool {
        let has_one = |side| self.count(side, Role::Bishop as usize - 1) == 1;
        Color::ALL.into_iter().all(has_one)
            && self.count(Color::White, LIGHT) != self.count(Color::Black, LIGHT)
    }
}

/// One way round of what a search asks for.
#[derive(Debug, Clone, PartialEq, Eq)]
struct Sides {
    pieces: Material,
    pawns: ByColor<RangeInclusive<u8>>,
}

/// What a filter says about material.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Wanted {
    /// Any of them will do. There is none if only the bishops matter.
    ways: Vec<Sides>,
    opposite_bishops: bool,
}

impl Wanted {
    pub fn of(filter: &Filter) -> Result<Option<Self>, LibraryFault> {
        let (text, opposite_bishops) = (filter.material.trim(), filter.opposite_bishops);
        if text.is_empty() {
            return Ok(opposite_bishops.then_some(Self { ways: Vec::new(), opposite_bishops }));
        }
        let armies = armies(text).ok_or(LibraryFault::BadMaterial)?;
        let sides = |armies: ByColor<Army>| Sides {
            pieces: Men(armies.as_ref().map(|army| army.pieces)).material(),
            pawns: armies.map(|army| army.pawns),
        };
        let mut ways = vec![sides(armies.clone())];
        ways.extend(filter.either_color.then(|| sides(armies.into_swapped())));
        ways.dedup();
        Ok(Some(Self { ways, opposite_bishops }))
    }

    /// The pieces that a match may have, if they are stated.
    pub fn pieces(&self) -> impl Iterator<Item = Material> {
        self.ways.iter().map(|way| way.pieces)
    }

    pub fn admits(&self, material: Material) -> bool {
        let fits = |way: &Sides| {
            let has_pawns = |side| way.pawns[side].contains(&material.count(side, 0));
            way.pieces == material.pieces() && Color::ALL.into_iter().all(has_pawns)
        };
        (self.ways.is_empty() || self.ways.iter().any(fits))
            && (!self.opposite_bishops || material.has_opposite_bishops())
    }
}

#[derive(Clone)]
struct Army {
    pieces: [u8; 6],
    pawns: RangeInclusive<u8>,
}

/// Reads `KRP v KR`, also as `krp vs. kr`, `KRPvKR`, `R+P v R` or `KRPKR`.
fn armies(text: &str) -> Option<ByColor<Army>> {
    let text = text.to_uppercase().replace(['–', '—'], "-");
    let text: String = text.chars().filter(|&c| !c.is_whitespace() && !"+.,".contains(c)).collect();
    let (white, black) = match text.split_once('V') {
        Some((white, black)) => (white, black.strip_prefix('S').unwrap_or(black)),
        None => text.split_at(text.rfind('K').filter(|&at| at > 0 && text.starts_with('K'))?),
    };
    Some(ByColor { white: army(white)?, black: army(black)? })
}

fn army(text: &str) -> Option<Army> {
    let (mut pieces, mut least, mut most) = ([0_u8; 6], 0_u8, 0_u8);
    let mut rest = text.strip_prefix('K').or((!text.is_empty()).then_some(text))?;
    while let Some(letter) = rest.chars().next() {
        let role = Role::from_char(letter).filter(|&role| role != Role::King)?;
        rest = &rest[1..];
        let amount;
        (amount, rest) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
        let range: (u8, u8) = match amount.split_once('-') {
            _ if amount.is_empty() => (1, 1),
            _ if amount == "*" => (0, MOST),
            Some((low, high)) => (low.parse().ok()?, high.parse().ok()?),
            None => (amount.parse().ok()?, amount.parse().ok()?),
        };
        let add = |count: u8, more: u8| count.checked_add(more).filter(|&sum| sum <= MOST);
        match role {
            Role::Pawn if range.0 <= range.1 => {
                (least, most) = (add(least, range.0)?, most.saturating_add(range.1).min(MOST));
            }
            _ if range.0 == range.1 => {
                pieces[role as usize - 1] = add(pieces[role as usize - 1], range.0)?
            }
            _ => return None,
        }
    }
    Some(Army { pieces, pawns: least..=most })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wanted(material: &str) -> Result<Option<Wanted>, LibraryFault> {
        Wanted::of(&Filter { material: material.into(), ..Filter::default() })
    }

    #[test]
    fn material_is_read_as_people_write_it() {
        for typed in ["krpp vs. kr", "KRPPvKR", " R+P+P v R ", "KRPPKR", "KP2R v KR", "KRP2–2 V KR"]
        {
            assert_eq!(wanted(typed), wanted("KRPP v KR"), "{typed}");
        }
        assert_ne!(wanted("KRPP v KR"), wanted("KR v KRPP"));
        assert_eq!(wanted(" "), Ok(None));
    }

    #[test]
    fn what_is_not_material_is_refused() {
        let typos = [
            "KR",
            "KR v",
            "KX v K",
            "KKR v K",
            "KR1-2 v K",
            "KP3-1 v K",
            "KP99 v K",
            "K v K v K",
            "Kä v K",
        ];
        for typed in typos {
            assert_eq!(wanted(typed), Err(LibraryFault::BadMaterial), "{typed}");
        }
    }
}
