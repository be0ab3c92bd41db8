//! Which page an address shows, in each of the two bundles. `public/boot.js` picks the bundle.

use app::Error;
use leptos::prelude::*;
use leptos_router::components::{FlatRoutes, Route};
use leptos_router::hooks::use_params_map;
use leptos_router::path;

use crate::account::{AccountPage, SignInPage, SignUpPage};
use crate::analysis::{AnalysisPage, EditorPage, LibraryGame, PlayedAnalysisPage};
use crate::browser;
use crate::club::{LobbyPage, TablePage};
use crate::game::{EXTRAS, Extras, PlayedGame};
use crate::import::{ImportPage, LegalPartPage};
use crate::insights::InsightsPage;
use crate::library::LibraryPage;
use crate::pages::{GuidePage, HistoryPage, HomePage, LinkPage};
use crate::standing::{LeaderboardPage, ProfilePage};
use crate::text::t;
use crate::training::TrainingPage;
use crate::ui::{Failed, For, Loading};

/// As a window's name, which outlasts a reload even where storage is forbidden.
const WANTS_WHOLE: &str = "rookery-whole";

pub fn first() -> AnyView {
    view! {
        <FlatRoutes fallback=load_whole>
            <Route path=path!("/") view=HomePage />
            <Route path=path!("/game/:id") view=|| game(None, |_| load_whole()) />
        </FlatRoutes>
    }
    .into_any()
}

pub fn whole() -> AnyView {
    view! {
        <FlatRoutes fallback=|| not_found(Error::NoSuchRoute)>
            <Route path=path!("/") view=HomePage />
            <Route path=path!("/game/:id") view=|| game(Some(&EXTRAS), library_game) />
            <Route path=path!("/lobby") view=LobbyPage />
            <Route path=path!("/table/:id") view=TablePage />
            <Route path=path!("/history") view=HistoryPage />
            <Route path=path!("/library") view=LibraryPage />
            <Route path=path!("/analysis") view=AnalysisPage />
            <Route path=path!("/analysis/:id") view=PlayedAnalysisPage />
            <Route path=path!("/editor") view=EditorPage />
            <Route path=path!("/insights") view=InsightsPage />
            <Route path=path!("/training") view=TrainingPage />
            <Route path=path!("/import") view=ImportPage />
            <Route path=path!("/import/:id/:problem") view=LegalPartPage />
            <Route path=path!("/guide") view=GuidePage />
            <Route path=path!("/link") view=LinkPage />
            <Route path=path!("/sign-in") view=SignInPage />
            <Route path=path!("/sign-up") view=SignUpPage />
            <Route path=path!("/account") view=AccountPage />
            <Route path=path!("/person/:id") view=ProfilePage />
            <Route path=path!("/leaderboard") view=LeaderboardPage />
        </FlatRoutes>
    }
    .into_any()
}

/// Loads the page afresh, once the router has set its address and nothing is left to send.
pub fn load_whole() -> AnyView {
    // The address alone may not tell `boot.js` that the whole bundle is wanted.
    window().set_name(WANTS_WHOLE).ok();
    browser::reload();
    view! { <Loading /> }.into_any()
}

/// Letters name a game played here; anything else is left to `otherwise`.
fn game(extras: Option<&'static Extras>, otherwise: fn(&str) -> AnyView) -> impl IntoView {
    let params = use_params_map();
    let room = move |id: String| match id.parse() {
        Ok(id) => view! { <PlayedGame id extras /> }.into_any(),
        Err(_) => otherwise(&id),
    };
    // As a keyed list of one, the last game's room is torn down whole instead of being patched.
    view! { <For each=move || params.read().get("id") key=Clone::clone children=room /> }
}

fn library_game(id: &str) -> AnyView {
    match id.parse() {
        Ok(id) => view! { <LibraryGame id /> }.into_any(),
        Err(_) => not_found(Error::NoSuchGame),
    }
}

fn not_found(error: Error) -> AnyView {
    browser::set_title(t().general.not_found);
    view! { <Failed error /> }.into_any()
}
