//! Every word of the interface.
//!
//! Each section is a struct with a field for each message, declared together with its English.
//! Another language is another value of each struct: a message that it lacks, or one whose
//! arguments differ, does not compile. Sentences are whole, so word order is the translator's.

/// Declares a section. A message is `key = "text";`, `key: Type = value;`, or
/// `key(argument: Type) = expression;`, which is called like a method.
macro_rules! section {
    ($name:ident { $($key:ident $(($($argument:ident: $type:ty),*))? $(: $kind:ty)? = $english:expr;)* }) => {
        pub struct $name {
            $(pub $key: section!(@type $(: $kind)? $(($($type),*))?),)*
        }

        impl $name {
            pub const ENGLISH: Self = Self { $($key: section!(@value $(($($argument),*))? => $english),)* };

            $($(pub fn $key(&self, $($argument: $type),*) -> String {
                (self.$key)($($argument),*)
            })?)*
        }
    };
    (@type) => { &'static str };
    (@type : $kind:ty) => { $kind };
    (@type ($($type:ty),*)) => { fn($($type),*) -> String };
    (@value => $english:expr) => { $english };
    (@value ($($argument:ident),*) => $english:expr) => { |$($argument),*| $english.into() };
}

mod account;
mod add_ons;
mod analysis;
mod board;
mod bots;
mod chinese;
mod club;
mod course;
mod details;
mod directing;
mod english;
mod errors;
mod game;
mod glyphs;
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

use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

static IS_CHINESE: AtomicBool = AtomicBool::new(false);

/// Chooses the words for a language tag, before any is read.
pub fn translate_into(language: &str) {
    IS_CHINESE.store(language.starts_with("zh"), Relaxed);
}

/// Declares the sections. The catalogue holds none of them itself, so a download has only those
/// that its pages read.
macro_rules! catalogue {
    ($($field:ident: $section:ty,)*) => {
        pub struct Catalogue {
            $(pub $field: Words<$section>,)*
        }

        /// The catalogue in the reader's language.
        pub const fn t() -> &'static Catalogue {
            &Catalogue { $($field: Words(PhantomData),)* }
        }

        $(impl Deref for Words<$section> {
            type Target = $section;

            fn deref(&self) -> &$section {
                static ENGLISH: $section = <$section>::ENGLISH;
                static CHINESE: $section = <$section>::CHINESE;
                if IS_CHINESE.load(Relaxed) { &CHINESE } else { &ENGLISH }
            }
        })*
    };
}

/// Stands for a section.
pub struct Words<Section>(PhantomData<Section>);

catalogue! {
    account: account::Account,
    add_ons: add_ons::AddOns,
    analysis: analysis::Analysis,
    board: board::Board,
    bots: bots::Bots,
    club: club::Club,
    course: course::Course,
    departures: repertoire::Departures,
    details: details::Details,
    directing: directing::Directing,
    editor: analysis::Editor,
    errors: errors::Errors,
    game: game::Game,
    general: pages::General,
    glyphs: glyphs::Glyphs,
    guess: analysis::Guess,
    guide: guide::Guide,
    history: pages::History,
    home: pages::Home,
    homework: homework::Homework,
    import: import::Import,
    insights: insights::Insights,
    labels: reasons::Labels,
    library: library::Library,
    organiser: organiser::Organiser,
    paper: paper::Paper,
    practice: puzzles::Practice,
    puzzles: puzzles::Puzzles,
    reasons: reasons::Reasons,
    repertoire: repertoire::Repertoire,
    review: review::Review,
    score_sheet: details::ScoreSheet,
    searching: searching::Searching,
    settings: pages::Settings,
    setup: setup::Setup,
    ratings: ratings::Ratings,
    tips: tips::Tips,
    tournaments: tournaments::Tournaments,
    train: train::Train,
    training: training::Training,
    wall: wall::Wall,
}

/// What others call a person.
pub fn name(person: &app::Person) -> String {
    person.name.as_ref().map_or_else(|| t().game.guest(person.id.0), ToString::to_string)
}
