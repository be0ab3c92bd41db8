//! The frame around every page.

use icondata_lu as icons;
use leptos::prelude::*;
use leptos_router::components::{A, Router};

use crate::account::AccountButton;
use crate::import::Importer;
use crate::library::Shelves;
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
    Shelves::provide();
    Importer::provide();
    view! {
        <Header />
        <main>{routes()}</main>
        <SetupDialog />
        {toasts.view()}
        {announcer.view()}
    }
}

#[component]
fn Header() -> impl IntoView {
    let text = &t().general;
    let settings_open = RwSignal::new(false);
    let entries = [
        ("/history", icons::LuHistory, text.history),
        ("/library", icons::LuLibraryBig, text.library),
        ("/analysis", icons::LuMicroscope, text.analysis),
        ("/guide", icons::LuBookOpen, text.guide),
    ];
    let entries = entries.map(|(href, icon, label)| {
        view! {
            <A href=href>
                <Icon icon />
                <span>{label}</span>
            </A>
        }
    });
    view! {
        <header class="masthead">
            <a class="brand" href="/" aria-label=text.app_name>
                <img src="/logo.svg" alt="" width="28" height="28" />
                <span>{text.app_name}</span>
            </a>
            <nav aria-label=text.navigation>{entries}</nav>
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
