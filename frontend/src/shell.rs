//! The frame around every page.

use icondata_lu as icons;
use leptos::html;
use leptos::prelude::*;
use leptos_router::components::{A, Router};

use crate::account::AccountButton;
use crate::club::{Club, Post};
use crate::import::Importer;
use crate::library::Shelves;
use crate::music;
use crate::navigation::Navigator;
use crate::session::Session;
use crate::settings::{Settings, SettingsDialog};
use crate::setup::{Launcher, SetupDialog};
use crate::socket::Socket;
use crate::sound::Speaker;
use crate::text::t;
use crate::ui::{Announcer, Icon, IconButton, Toasts};

pub fn mount(routes: fn() -> AnyView) {
    console_error_panic_hook::set_once();
    mount_to_body(move || {
        Settings::provide();
        Session::provide();
        Socket::provide();
        Speaker::provide();
        music::accompany();
        view! {
            <Router>
                <Frame routes />
            </Router>
        }
    });
}

#[component]
fn Frame(routes: fn() -> AnyView) -> impl IntoView {
    let (announcer, toasts) = (Announcer::provide(), Toasts::provide());
    Navigator::provide();
    Launcher::provide();
    Club::provide();
    Shelves::provide();
    Importer::provide();
    view! {
        <Header />
        <main>{routes()}</main>
        <Post />
        <SetupDialog />
        {toasts.view()}
        {announcer.view()}
    }
}

#[component]
fn Header() -> impl IntoView {
    let text = &t().general;
    let settings_open = RwSignal::new(false);
    let link = |(href, icon, label): (&'static str, icondata_core::Icon, &'static str)| {
        view! {
            <A href=href>
                <Icon icon />
                <span>{label}</span>
            </A>
        }
    };
    let always = [
        ("/lobby", icons::LuUsers, t().club.lobby),
        ("/history", icons::LuHistory, text.history),
        ("/library", icons::LuLibraryBig, text.library),
    ];
    // These fold into a menu where the screen is narrow.
    let further = [
        ("/analysis", icons::LuMicroscope, text.analysis),
        ("/training", icons::LuTarget, text.training),
        ("/insights", icons::LuChartLine, text.insights),
        ("/leaderboard", icons::LuTrophy, text.leaderboard),
        ("/guide", icons::LuBookOpen, text.guide),
    ];
    let menu = NodeRef::<html::Div>::new();
    let close_menu = move |_| _ = menu.get().map(|menu| menu.hide_popover());
    view! {
        <header class="masthead">
            <a class="brand" href="/" aria-label=text.app_name>
                <img src="/logo.svg" alt="" width="28" height="28" />
                <span>{text.app_name}</span>
            </a>
            <nav aria-label=text
                .navigation>
                {always.map(link)} <button type="button" class="more" popovertarget="more">
                    <Icon icon=icons::LuMenu />
                    <span>{text.more}</span>
                </button> <div id="more" node_ref=menu popover="auto" on:click=close_menu>
                    {further.map(link)}
                </div>
            </nav>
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
