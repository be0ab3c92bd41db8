//! Signing up and in, and what people can do with their own account.

mod button;
mod door;
mod form;
mod page;

use leptos::prelude::*;

pub use button::{AccountButton, door_address};
pub use door::{SignInPage, SignUpPage};
pub use page::AccountPage;

use crate::browser::Unfinished;

/// Loads a page of this site afresh, as a change of person needs: every part of the app, the
/// socket too, still speaks for the old one.
pub fn start_afresh(path: &str) {
    // Never finished, so that nothing reloads the page that is on its way out.
    std::mem::forget(Unfinished::begin());
    let origin = location().origin().unwrap_or_default();
    location().replace(&format!("{origin}{path}")).ok();
}
