//! The header's way to one's account.

use std::time::Duration;

use app::calls;
use app::organiser::CARD_PAGE;
use app::people::{SIGN_IN_PAGE, SIGN_UP_PAGE};
use app::play::Overview;
use icondata_lu as icons;
use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos_router::hooks::use_location;

use crate::addresses::{sign_in_address, with_question_mark};
use crate::browser::{self, Unfinished};
use crate::session::Session;
use crate::socket::Socket;
use crate::text::t;
use crate::ui::Icon;

/// Time for a sign-in in another tab to bring its cookie.
const SETTLING: Duration = Duration::from_millis(400);

#[component]
pub fn AccountButton() -> impl IntoView {
    let (session, here) = (Session::get(), use_location());
    let is_signing_in =
        move || [SIGN_IN_PAGE, SIGN_UP_PAGE, CARD_PAGE].contains(&here.pathname.read().as_str());
    follow_identity(is_signing_in);
    let name = Memo::new(move |_| {
        session.with(|Overview { me, .. }| me.name.clone().filter(|_| me.has_account)).flatten()
    });
    let words = move || name.get().map_or_else(|| t().account.sign_in.into(), |n| n.to_string());
    let href = move || match (name.read().is_some(), is_signing_in()) {
        (true, _) => "/account".to_owned(),
        (false, true) => format!("{SIGN_IN_PAGE}{}", with_question_mark(&here.search.read())),
        (false, false) => sign_in_address(SIGN_IN_PAGE),
    };
    view! {
        <a class="account-button" class:member=move || name.read().is_some() href=href>
            <Icon icon=icons::LuCircleUser />
            <span>{words}</span>
        </a>
    }
}

/// Reloads the page when this browser has become someone else, or nobody. The server closes the
/// socket then, so it is enough to ask whenever that comes or goes.
fn follow_identity(is_signing_in: impl Fn() -> bool + 'static) {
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
        if !is_signing_in() && (!is_online || was_online == Some(false)) {
            browser::after(SETTLING, check);
        }
        is_online
    });
}
