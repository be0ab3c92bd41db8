//! The bar above every page.

use icondata_lu as icons;
use leptos::html;
use leptos::prelude::*;
use leptos_router::components::A;

use crate::account::AccountButton;
use crate::settings::SettingsDialog;
use crate::text::t;
use crate::ui::{Icon, IconButton};

#[component]
pub fn Masthead() -> impl IntoView {
    let text = &t().general;
    let settings_open = RwSignal::new(false);
    view! {
        <header class="masthead">
            <a class="brand" href="/" aria-label=text.app_name>
                <img src="/logo.svg" alt="" width="28" height="28" />
                <span>{text.app_name}</span>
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
    let (button, menu) = (NodeRef::<html::Button>::new(), NodeRef::<html::Div>::new());
    let menu_left = RwSignal::new(0);
    let place_menu =
        move |_| menu_left.set(button.get_untracked().map_or(0, |button| button.offset_left()));
    view! {
        <nav aria-label=label>
            <Entry href="/lobby" icon=icons::LuUsers label=t().club.lobby />
            <Entry href="/history" icon=icons::LuHistory label=text.history />
            <Entry href="/library" icon=icons::LuLibraryBig label=text.library />
            <Entry href="/analysis" icon=icons::LuMicroscope label=text.analysis />
            <button
                type="button"
                class="more"
                popovertarget="more"
                node_ref=button
                on:click=place_menu
            >
                <Icon icon=icons::LuMenu />
                <span>{text.more}</span>
            </button>
            <div
                id="more"
                node_ref=menu
                popover="auto"
                style=("--left", move || format!("{}px", menu_left.get()))
                on:click=move |_| _ = menu.get_untracked().map(|menu| menu.hide_popover())
            >
                <Entry href="/analysis" icon=icons::LuMicroscope label=text.analysis />
                <Entry href="/training" icon=icons::LuTarget label=text.training />
                <Entry href="/insights" icon=icons::LuChartLine label=text.insights />
                <Entry href="/leaderboard" icon=icons::LuTrophy label=text.leaderboard />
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
