//! Simplified Chinese, a file for each file of the English. The translation is model-made.

/// Translates a section. A message is `key = value;` or `key(argument) = expression;`, with the
/// types that the English declares.
macro_rules! chinese {
    ($name:ident { $($key:ident $(($($argument:ident),*))? = $words:expr;)* }) => {
        impl $name {
            pub const CHINESE: Self = Self { $($key: section!(@value $(($($argument),*))? => $words),)* };
        }
    };
}

mod account;
mod add_ons;
mod analysis;
mod board;
mod bots;
mod club;
mod course;
mod details;
mod directing;
mod errors;
mod game;
mod glyphs;
mod grammar;
mod guide;
mod homework;
mod import;
mod insights;
mod library;
mod organiser;
mod pages;
mod paper;
mod puzzles;
mod ratings;
mod reasons;
mod repertoire;
mod review;
mod searching;
mod setup;
mod tips;
mod tournaments;
mod train;
mod training;
mod wall;
