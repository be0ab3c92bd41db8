//! The frame around every page.

use leptos::prelude::*;
use leptos_router::components::Router;

use crate::club::{Club, NameDemand, Post};
use crate::collection_list::CollectionList;
use crate::importer::Importer;
use crate::masthead::Masthead;
use crate::navigation::Navigator;
use crate::routes::Pages;
use crate::session::Session;
use crate::settings::Settings;
use crate::setup::{Launcher, SetupDialog};
use crate::socket::Socket;
use crate::sound::Speaker;
use crate::ui::{Announcer, Toasts};
use crate::{browser, music, text};

pub fn mount() {
    console_error_panic_hook::set_once();
    text::translate_into(&browser::language());
    mount_to_body(move || {
        Settings::provide();
        Session::provide();
        Socket::provide();
        Speaker::provide();
        music::accompany();
        view! {
            <Router>
                <Frame />
            </Router>
        }
    });
}

#[component]
fn Frame() -> impl IntoView {
    let (announcer, toasts) = (Announcer::provide(), Toasts::provide());
    Navigator::provide();
    Launcher::provide();
    Club::provide();
    CollectionList::provide();
    Importer::provide();
    view! {
        <Masthead />
        <main>
            <Pages />
        </main>
        <Post />
        <NameDemand />
        <SetupDialog />
        {toasts.view()}
        {announcer.view()}
    }
}
