//! What this browser remembers about how its user likes things.

mod dialog;
mod identity;

use leptos::ev;
use leptos::prelude::*;
use model::settings::{BoardTheme, Language, PieceSet, Sharing, Theme};
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;

pub use dialog::SettingsDialog;
pub use identity::{GuestName, PrivateLink};

use crate::browser;

const KEY: &str = "rookery.settings";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub language: Language,
    pub theme: Theme,
    pub board: BoardTheme,
    pub pieces: PieceSet,
    pub sharing: Sharing,
    pub sound: bool,
    pub music: bool,
    pub coordinates: bool,
    pub animation: bool,
    pub auto_queen: bool,
    pub auto_claim: bool,
    /// A review shows the better move at once, where it would let the reader try first.
    pub review_answers: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: Language::default(),
            theme: Theme::default(),
            board: BoardTheme::default(),
            pieces: PieceSet::default(),
            sharing: Sharing::default(),
            sound: true,
            music: false,
            coordinates: true,
            animation: true,
            auto_queen: false,
            auto_claim: false,
            review_answers: false,
        }
    }
}

impl Settings {
    pub fn provide() {
        let settings = RwSignal::new(browser::load::<Self>(KEY));
        let system_is_dark = system_is_dark();
        // Another tab has changed them.
        browser::listen(ev::storage, move |_| settings.set(browser::load(KEY)));
        Effect::new(move || {
            let now = settings.get();
            browser::save(KEY, &now);
            now.style_page(system_is_dark.get());
        });
        provide_context(settings);
    }

    pub fn get() -> RwSignal<Self> {
        expect_context()
    }

    fn style_page(self, system_is_dark: bool) {
        let theme = match self.theme {
            Theme::System if system_is_dark => Theme::Dark,
            Theme::System => Theme::Light,
            chosen => chosen,
        };
        let on_off = |on| if on { "on" } else { "off" };
        let Some(page) = document().document_element() else { return };
        for (name, value) in [
            ("data-theme", theme.key()),
            ("data-board", self.board.key()),
            ("data-pieces", self.pieces.key()),
            ("data-sharing", self.sharing.key()),
            ("data-coordinates", on_off(self.coordinates)),
            ("data-animation", on_off(self.animation)),
        ] {
            page.set_attribute(name, value).ok();
        }
    }
}

fn system_is_dark() -> RwSignal<bool> {
    let dark = RwSignal::new(false);
    if let Ok(Some(query)) = window().match_media("(prefers-color-scheme: dark)") {
        dark.set(query.matches());
        let watched = query.clone();
        let follow = Closure::<dyn Fn()>::new(move || dark.set(watched.matches()));
        query.set_onchange(Some(follow.into_js_value().unchecked_ref()));
    }
    dark
}
