//! English grammar that several messages share.

use rules::Color;
use rules::clock::TimeControl;
pub use rules::review::english::piece;

pub const fn side(color: Color) -> &'static str {
    match color {
        Color::White => "White",
        Color::Black => "Black",
    }
}

pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// `83,126`
pub fn number(value: impl Into<u64>) -> String {
    match value.into() {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", number(large / 1000), large % 1000),
    }
}

/// `1 game`, `83,126 games`
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", number(count), if count == 1 { "" } else { "s" })
}

pub fn time_control(control: Option<TimeControl>) -> String {
    match control.map(|control| control.0.map(model::clock::short)) {
        None => "no clock".into(),
        Some(times) if times.white == times.black => times.white,
        Some(times) => format!("{} against {}", times.white, times.black),
    }
}

pub fn size(bytes: u64) -> String {
    match bytes {
        0x4000_0000.. => format!("{} GB", bytes >> 30),
        0x10_0000.. => format!("{} MB", bytes >> 20),
        _ => format!("{} KB", bytes >> 10),
    }
}
