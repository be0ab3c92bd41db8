//! The tournaments that go on, on the home page.

use app::calls;
use app::tournament::{Listed, Stage};
use icondata_lu as icons;
use leptos::prelude::*;

use crate::addresses::tournament_address;
use crate::socket::Socket;
use crate::text::t;
use crate::ui::{Icon, fetch};

const SHOWN: usize = 3;

#[component]
pub fn CurrentTournaments() -> impl IntoView {
    let news = Socket::get().news;
    let all = fetch(move || {
        news.inbox.track();
        calls::tournament::list(false)
    });
    let link = |Listed { id, name, stage, is_entered, .. }| {
        view! {
            <a class="note current-tournament" href=tournament_address(id)>
                <Icon icon=icons::LuSwords />
                <strong>{name.to_string()}</strong>
                {t().home.tournament(stage == Stage::Open, is_entered)}
            </a>
        }
    };
    move || {
        let (own, others): (Vec<_>, Vec<_>) =
            all.get()?.ok()?.into_iter().partition(|one| one.is_entered);
        let links: Vec<_> = own.into_iter().chain(others).take(SHOWN).map(link).collect();
        (!links.is_empty()).then(|| view! { <div class="current-tournaments">{links}</div> })
    }
}
