//! What the search needs beyond chess when pieces can be dropped: other values, a king that is
//! never safe, and a way through several hundred moves a position.

mod eval;
pub mod mate;
mod selection;
mod threats;

pub use self::eval::{Premiums, evaluate};
pub use self::selection::Selection;
use self::threats::Threats;
