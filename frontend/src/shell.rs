//! The frame around every page, and the routes.

use icondata_lu as icons;
use leptos::prelude::*;
use leptos_router::components::{A, FlatRoutes, Route, Router};
use leptos_router::path;

use crate::import::{ImportPage, Importer, LegalPartPage};
use crate::library::{LibraryPage, Shelves};
use crate::navigation::Navigator;
use crate::pages::{GamePage, GuidePage, HistoryPage, HomePage, LinkPage, NotFoundPage};
use crate::replay::ExplorerPage;
use crate::session::Session;
use crate::settings::{Settings, SettingsDialog};
use crate::setup::{Launcher, SetupDialog};
use crate::socket::Socket;
use crate::sound::Speaker;
use crate::text::t;
use crate::ui::{Announcer, Icon, IconButton, Toasts};

#[component]
pub fn App() -> impl IntoView {
    Settings::provide();
    Session::provide();
    Socket::provide();
    Speaker::provide();
    view! {
        <Router>
            <Frame />
        </Router>
    }
}

#[component]
fn Frame() -> impl IntoView {
    let (announcer, toasts) = (Announcer::provide(), Toasts::provide());
    Navigator::provide();
    Launcher::provide();
    Shelves::provide();
    Importer::provide();
    view! {
        <Header />
        <main>
            <FlatRoutes fallback=NotFoundPage>
                <Route path=path!("/") view=HomePage />
                <Route path=path!("/game/:id") view=GamePage />
                <Route path=path!("/history") view=HistoryPage />
                <Route path=path!("/library") view=LibraryPage />
                <Route path=path!("/explorer") view=ExplorerPage />
                <Route path=path!("/import") view=ImportPage />
                <Route path=path!("/import/:id/:problem") view=LegalPartPage />
                <Route path=path!("/guide") view=GuidePage />
                <Route path=path!("/link") view=LinkPage />
            </FlatRoutes>
        </main>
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
        ("/explorer", icons::LuCompass, text.explorer),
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
            <IconButton icon=icons::LuSettings label=text.settings on_press=move || settings_open.set(true) />
        </header>
        <SettingsDialog open=settings_open />
    }
}
