//! The frame around every page.

use leptos::prelude::*;
use leptos_router::components::Router;

use crate::club::{Club, Post};
use crate::import::Importer;
use crate::library::Shelves;
use crate::masthead::Masthead;
use crate::navigation::Navigator;
use crate::session::Session;
use crate::settings::Settings;
use crate::setup::{Launcher, SetupDialog};
use crate::socket::Socket;
use crate::sound::Speaker;
use crate::ui::{Announcer, Toasts};
use crate::{browser, music, text};

pub fn mount(routes: fn() -> AnyView) {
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
        <Masthead />
        <main>{routes()}</main>
        <Post />
        <SetupDialog />
        {toasts.view()}
        {announcer.view()}
    }
}
