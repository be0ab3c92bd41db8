//! The bar above every page.

use icondata_lu as icons;
use leptos::prelude::*;
use leptos::{ev, html};
use leptos_router::components::A;
use leptos_router::hooks::use_location;

use crate::account::AccountButton;
use crate::browser;
use crate::session::Session;
use crate::settings::SettingsDialog;
use crate::text::t;
use crate::ui::{Icon, IconButton, Show};

/// Where the pages that **Train** leads to begin.
const TRAINING: [&str; 6] =
    ["/training", "/puzzles", "/repertoire", "/basics", "/endgames", "/homework"];

#[component]
pub fn Masthead() -> impl IntoView {
    let text = &t().general;
    let (settings_open, session) = (RwSignal::new(false), Session::get());
    let name = Memo::new(move |_| {
        session.club().name.map_or_else(|| text.app_name.into(), |name| name.to_string())
    });
    view! {
        <header class="masthead">
            <a class="brand" href="/" aria-label=name>
                <img src="/logo.svg" alt="" width="28" height="28" />
                <span>{name}</span>
            </a>
            <Navigation />
            <AccountButton />
            <IconButton
                icon=icons::LuSettings
                label=text.settings
                on_press=move || settings_open.set(true)
            />
        </header>
        <SettingsDialog open=settings_open />
    }
}

/// Five entries at most. Analysis is both in the bar and in the menu, and the width shows one.
#[component]
fn Navigation() -> impl IntoView {
    let (text, label) = (&t().general, t().general.navigation);
    let (button, session) = (NodeRef::<html::Button>::new(), Session::get());
    // Not the popover API, which Safari has only from 17.
    let menu_left = RwSignal::new(None);
    let close = move || _ = menu_left.get_untracked().map(|_| menu_left.set(None));
    let toggle = move |_| {
        let left = button.get_untracked().map(|button| button.offset_left());
        menu_left.update(|shown| *shown = left.filter(|_| shown.is_none()));
    };
    let path = use_location().pathname;
    let is_training = move || TRAINING.iter().any(|start| path.read().starts_with(start));
    let close_outside = move |event: &web_sys::Event| {
        if !browser::happened_in(event, ".more, #more") {
            close();
        }
    };
    browser::listen(ev::pointerdown, move |press| close_outside(&press));
    browser::listen(ev::focusin, move |focus| close_outside(&focus));
    browser::listen(ev::keydown, move |key| {
        if key.key() == "Escape" && menu_left.read_untracked().is_some() {
            close();
            button.get_untracked().inspect(|button| _ = button.focus());
        }
    });
    view! {
        <nav aria-label=label class:training=is_training>
            <Entry href="/lobby" icon=icons::LuUsers label=t().club.lobby />
            <Entry href="/train" icon=icons::LuTarget label=text.train />
            <Entry href="/library" icon=icons::LuLibraryBig label=text.library />
            <Entry href="/analysis" icon=icons::LuMicroscope label=text.analysis />
            <button
                type="button"
                class="more"
                aria-controls="more"
                aria-expanded=move || menu_left.read().is_some().to_string()
                node_ref=button
                on:click=toggle
            >
                <Icon icon=icons::LuMenu />
                <span>{text.more}</span>
            </button>
            <div
                id="more"
                hidden=move || menu_left.read().is_none()
                style=("--left", move || format!("{}px", menu_left.get().unwrap_or(0)))
                on:click=move |_| close()
            >
                <Entry href="/analysis" icon=icons::LuMicroscope label=text.analysis />
                <Entry href="/history" icon=icons::LuHistory label=text.history />
                <Entry href="/insights" icon=icons::LuChartLine label=text.insights />
                <Entry href="/tournaments" icon=icons::LuSwords label=text.tournaments />
                <Entry href="/leaderboard" icon=icons::LuTrophy label=text.leaderboard />
                <Entry href="/wall" icon=icons::LuProjector label=text.wall />
                <Show when=move || session.standing().is_organiser>
                    <Entry href="/organiser" icon=icons::LuClipboardList label=text.organiser />
                </Show>
                <Entry href="/guide" icon=icons::LuBookOpen label=text.guide />
            </div>
        </nav>
    }
}

#[component]
fn Entry(href: &'static str, icon: icondata_core::Icon, label: &'static str) -> impl IntoView {
    view! {
        <A href>
            <Icon icon />
            <span>{label}</span>
        </A>
    }
}
