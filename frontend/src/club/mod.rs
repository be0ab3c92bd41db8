//! The lobby, challenges and friends.

use app::Person;
use leptos::prelude::*;

/// Add-friend and challenge buttons for someone else.
#[component]
pub fn PersonActions(person: Person) -> impl IntoView {
    drop(person);
}
