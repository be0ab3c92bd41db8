//! Every word of the interface.
//!
//! Each section is a struct with a field for each message, declared together with its English.
//! Another language is another [`Catalogue`] value: a message that it lacks, or one whose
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
mod analysis;
mod board;
mod club;
mod english;
mod errors;
mod game;
mod guide;
mod import;
mod insights;
mod library;
mod pages;
mod reasons;
mod review;
mod setup;
mod standing;
mod training;

pub struct Catalogue {
    pub account: account::Account,
    pub analysis: analysis::Analysis,
    pub club: club::Club,
    pub insights: insights::Insights,
    pub reasons: reasons::Reasons,
    pub review: review::Review,
    pub standing: standing::Standing,
    pub training: training::Training,
    pub board: board::Board,
    pub editor: analysis::Editor,
    pub errors: errors::Errors,
    pub game: game::Game,
    pub general: pages::General,
    pub guide: guide::Guide,
    pub history: pages::History,
    pub home: pages::Home,
    pub import: import::Import,
    pub library: library::Library,
    pub settings: pages::Settings,
    pub setup: setup::Setup,
}

static ENGLISH: Catalogue = Catalogue {
    account: account::Account::ENGLISH,
    analysis: analysis::Analysis::ENGLISH,
    club: club::Club::ENGLISH,
    insights: insights::Insights::ENGLISH,
    reasons: reasons::Reasons::ENGLISH,
    review: review::Review::ENGLISH,
    standing: standing::Standing::ENGLISH,
    training: training::Training::ENGLISH,
    board: board::Board::ENGLISH,
    editor: analysis::Editor::ENGLISH,
    errors: errors::Errors::ENGLISH,
    game: game::Game::ENGLISH,
    general: pages::General::ENGLISH,
    guide: guide::Guide::ENGLISH,
    history: pages::History::ENGLISH,
    home: pages::Home::ENGLISH,
    import: import::Import::ENGLISH,
    library: library::Library::ENGLISH,
    settings: pages::Settings::ENGLISH,
    setup: setup::Setup::ENGLISH,
};

/// The catalogue in the reader's language.
pub fn t() -> &'static Catalogue {
    &ENGLISH
}
