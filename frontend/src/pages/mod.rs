//! The pages that are not a room or the library.

mod guide;
mod history;
mod home;
mod link;

pub use guide::GuidePage;
pub use history::HistoryPage;
pub use home::HomePage;
pub use link::LinkPage;
