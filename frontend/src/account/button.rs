//! The header's way to one's account. It is in the first bundle, so it only links.

use std::time::Duration;

use app::calls;
use app::people::{SIGN_IN_PAGE, SIGN_UP_PAGE};
use app::play::Overview;
use icondata_lu as icons;
use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos_router::hooks::use_location;

use crate::browser::{self, Unfinished};
use crate::navigation::address;
use crate::session::Session;
use crate::socket::Socket;
use crate::text::t;
use crate::ui::Icon;

/// Time for a sign-in in another tab to bring its cookie.
const SETTLING: Duration = Duration::from_millis(400);

#[component]
pub fn AccountButton() -> impl IntoView {
    let (session, here) = (Session::get(), use_location());
    let at_the_door = move || [SIGN_IN_PAGE, SIGN_UP_PAGE].contains(&here.pathname.read().as_str());
    follow_identity(at_the_door);
    let name = Memo::new(move |_| {
        session.with(|Overview { me, .. }| me.name.clone().filter(|_| me.has_account)).flatten()
    });
    let words = move || name.get().map_or_else(|| t().account.sign_in.into(), |n| n.to_string());
    let href = move || match (name.read().is_some(), at_the_door()) {
        (true, _) => "/account".to_owned(),
        (false, true) => format!("{SIGN_IN_PAGE}{}", query(&here.search.read())),
        (false, false) => door_address(SIGN_IN_PAGE),
    };
    view! {
        <a class="account-button" class:member=move || name.read().is_some() href=href>
            <Icon icon=icons::LuCircleUser />
            <span>{words}</span>
        </a>
    }
}

/// The page for signing in or up, from which the visitor comes back to this one.
pub fn door_address(door: &str) -> String {
    let here = use_location();
    address(door, &[("next", here.pathname.get() + &query(&here.search.read()))])
}

fn query(search: &str) -> String {
    if search.is_empty() { String::new() } else { format!("?{search}") }
}

/// Reloads the page when this browser has become someone else, or nobody. The server closes the
/// socket then, so it is enough to ask whenever that comes or goes.
fn follow_identity(at_the_door: impl Fn() -> bool + 'static) {
    let (session, socket) = (Session::get(), Socket::get());
    let online = Memo::new(move |_| socket.online.get());
    let identity = |overview: &Overview| (overview.me.id, overview.me.has_account);
    let check = move || {
        spawn_local(async move {
            let known = untrack(|| session.with(identity));
            let is_stale = match calls::play::overview().await {
                Ok(overview) => known.is_some_and(|known| known != identity(&overview)),
                Err(error) => error.http_status() == 401,
            };
            if is_stale && !Unfinished::any() {
                location().reload().ok();
            }
        });
    };
    Effect::new(move |was_online: Option<bool>| {
        let is_online = online.get();
        if !at_the_door() && (!is_online || was_online == Some(false)) {
            browser::after(SETTLING, check);
        }
        is_online
    });
}
