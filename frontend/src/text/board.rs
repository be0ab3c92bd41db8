use rules::shakmaty::{ByRole, CastlingSide};
use rules::tree::Brush;
use rules::{Bitboard, Color, Move, Piece, Position, Role, Rules, Square};

use super::english::{capitalised, counted, piece, side};

section!(Board {
    board = "Chess board";
    first_board = "Board A";
    second_board = "Board B";
    panel = "Game";
    cued_title(cue: &str, title: &str) = format!("● {cue} · {title}");
    moves = "Moves";
    color(color: Color) = side(color);
    role(role: Role) = capitalised(piece(role));
    square(square: Square, holds: Option<Piece>) = match holds {
        Some(Piece { color, role }) => format!("{square}, {color} {}", piece(role)),
        None => format!("{square}, empty"),
    };
    picked_up(from: Square, targets: Bitboard) = match targets.into_iter().map(|to| to.to_string()).collect::<Vec<_>>() {
        none if none.is_empty() => format!("Picked up {from}. It cannot move."),
        some => format!("Picked up {from}. It can go to {}.", some.join(", ")),
    };
    picked_up_freely(from: Square) = format!("Picked up {from}.");
    picked_from_pocket(role: Role) = format!("Picked up a {}. Choose its square.", piece(role));
    pocket(color: Color) = format!("{}’s pieces in hand", side(color));
    in_pocket(held: Piece, count: u8) = counted(count, &format!("{} {}", held.color, piece(held.role)));
    spoken_move(before: &Position, played: Move, after: &Position) = spoken_move(before, played, after);
    promotion = "Choose the new piece";
    material(pieces: ByRole<u8>, lead: i32) = material(pieces, lead);
    first = "First move";
    back = "Previous move";
    forward = "Next move";
    last = "Last move";
    autoplay = "Autoplay";
    flip = "Flip board";
    draw_on_board = "Arrows and rings";
    brush(brush: Brush) = match brush {
        Brush::Green => "Green",
        Brush::Red => "Red",
        Brush::Yellow => "Yellow",
        Brush::Blue => "Blue",
    };
    type_a_move = "Type a move";
    type_a_move_example = "Type a move, such as Nf3";
});

pub(super) fn spoken_move(before: &Position, played: Move, after: &Position) -> String {
    let (mover, to) = (piece(played.role()), played.to());
    let action = match (played.castling_side(), played.from(), played.capture()) {
        (Some(CastlingSide::KingSide), ..) => "castles kingside".into(),
        (Some(CastlingSide::QueenSide), ..) => "castles queenside".into(),
        (None, None, _) => format!("drops a {mover} on {to}"),
        (None, Some(from), Some(victim)) => format!("{mover} {from} takes {} {to}", piece(victim)),
        (None, Some(from), None) => format!("{mover} {from} to {to}"),
    };
    let manner = match played.promotion() {
        Some(role) => format!(" and becomes a {}", piece(role)),
        None if played.is_en_passant() => " en passant".into(),
        None => String::new(),
    };
    let effect = match after.is_check() {
        true if after.is_checkmate() => ", checkmate",
        true => ", check",
        false => "",
    };
    format!("{} {action}{manner}{effect}.", side(before.turn()))
}

fn material(pieces: ByRole<u8>, lead: i32) -> String {
    let held = Role::ALL.into_iter().rev().filter(|&role| pieces[role] > 0);
    let held: Vec<_> = held.map(|role| counted(pieces[role], piece(role))).collect();
    let held = if held.is_empty() { "nothing".into() } else { held.join(", ") };
    let lead = if lead > 0 { format!(". Ahead by {lead}") } else { String::new() };
    format!("Captured: {held}{lead}")
}
