//! What the server does for the server functions. `caller` is always the cookie's person.

mod analysis;
mod club;
mod library;
mod people;
mod play;
mod review;
mod standing;

pub use analysis::AnalysisService;
pub use club::ClubService;
pub use library::LibraryService;
pub use people::PeopleService;
pub use play::PlayService;
pub use review::ReviewService;
pub use standing::StandingService;
