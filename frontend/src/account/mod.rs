//! Signing up and in, and what people can do with their own account.

mod button;
mod card;
mod form;
mod page;
mod sign_in;

use leptos::prelude::*;

pub use button::AccountButton;
pub use card::CardPage;
pub use page::AccountPage;
pub use sign_in::{SignInPage, SignUpPage};

use crate::browser::Unfinished;

/// Loads a page of this site afresh, as a change of person needs: every part of the app, the
/// socket too, still speaks for the old one.
pub fn start_afresh(path: &str) {
    // Never finished, so that nothing reloads the page that is on its way out.
    std::mem::forget(Unfinished::begin());
    let origin = location().origin().unwrap_or_default();
    location().replace(&format!("{origin}{path}")).ok();
}
