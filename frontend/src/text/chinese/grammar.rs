//! Chinese words that several messages share.

use rules::clock::TimeControl;
use rules::{Color, Piece, Role, Variant};

pub use crate::text::english::{number, size};

pub const fn side(color: Color) -> &'static str {
    match color {
        Color::White => "白方",
        Color::Black => "黑方",
    }
}

/// As in `执白` and `白马`.
pub const fn shade(color: Color) -> &'static str {
    match color {
        Color::White => "白",
        Color::Black => "黑",
    }
}

pub const fn piece(role: Role) -> &'static str {
    match role {
        Role::Pawn => "兵",
        Role::Knight => "马",
        Role::Bishop => "象",
        Role::Rook => "车",
        Role::Queen => "后",
        Role::King => "王",
    }
}

pub fn coloured(Piece { color, role }: Piece) -> String {
    format!("{}{}", shade(color), piece(role))
}

pub const fn variant(variant: Variant) -> &'static str {
    match variant {
        Variant::Standard => "标准",
        Variant::Chess960 => "Chess960",
        Variant::Crazyhouse => "疯狂屋",
        Variant::Bughouse => "双狂象棋",
    }
}

pub const fn stakes(rated: bool) -> &'static str {
    if rated { "计分" } else { "休闲" }
}

pub fn time_control(control: Option<TimeControl>) -> String {
    match control.map(|control| control.0.map(model::clock::short)) {
        None => "不限时".into(),
        Some(times) if times.white == times.black => times.white,
        Some(times) => format!("白方 {}，黑方 {}", times.white, times.black),
    }
}
