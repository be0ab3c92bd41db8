//! What an engine's evaluations say about a game: accuracy, labels and the reasons for mistakes.
//! `docs/review-method.md` has the formulas.

mod accuracy;
mod case;
mod draws;
mod edges;
pub mod english;
mod exchange;
mod gain;
mod label;
pub mod mate;
mod motif;
mod phase;
mod reason;
mod report;
mod score;
mod tactics;
mod verdict;

pub use self::accuracy::move_accuracy;
pub use self::case::{Case, Question, Topic};
pub use self::label::{Label, is_as_good};
pub use self::motif::Motif;
pub use self::phase::{Phase, phases};
pub use self::reason::{Edge, Lapse, Man, Merit, Prize, Reason, Tactic};
pub use self::report::{Better, MoveReview, Review, Stage, Summary};
pub use self::score::Score;
pub use self::verdict::{Evaluation, Evidence, Outlook};
