//! Starting a game: in one click with the last choices, or from the form.

mod dialog;
mod levels;
mod time;
mod variant;

use app::{Error, calls};
use leptos::prelude::*;
use leptos::task::spawn_local;
use model::setup::{Choices, Mode, Side};
use rules::{Position, Rules};

pub use dialog::SetupDialog;
pub use levels::StockfishHelp;
pub use time::{TimePicker, presets};
pub use variant::{StartField, VariantPicker};

use crate::browser;
use crate::navigation::Navigator;
use crate::ui::Toasts;

const KEY: &str = "rookery.setup";

#[derive(Clone, Copy)]
pub struct Launcher {
    /// The choices of the last game that was started.
    pub last: RwSignal<Choices>,
    pub form_open: RwSignal<bool>,
    pub busy: RwSignal<bool>,
    /// What the form opens with in place of the last choices, for one game only.
    preset: StoredValue<Option<Choices>>,
    refusal: RwSignal<Option<Error>>,
    navigator: Navigator,
    toasts: Toasts,
}

impl Launcher {
    pub fn provide() {
        provide_context(Self {
            last: RwSignal::new(browser::load(KEY)),
            form_open: RwSignal::new(false),
            busy: RwSignal::new(false),
            preset: StoredValue::new(None),
            refusal: RwSignal::new(None),
            navigator: Navigator::get(),
            toasts: Toasts::get(),
        });
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn open_form(self) {
        self.open_with(None);
    }

    /// Opens the form to play on from a position against the computer, as the side to move.
    pub fn open_from(self, position: &Position) {
        let side = position.turn().fold_wb(Side::White, Side::Black);
        let last = self.last.get_untracked();
        self.open_with(Some(Choices {
            variant: position.variant(),
            mode: Mode::Computer,
            side,
            fen: position.fen(),
            ..last
        }));
    }

    fn open_with(self, preset: Option<Choices>) {
        self.preset.set_value(preset);
        self.refusal.set(None);
        self.form_open.set(true);
    }

    pub fn repeat(self) {
        self.start(self.last.get_untracked());
    }

    pub fn start(self, choices: Choices) {
        if self.busy.get_untracked() {
            return;
        }
        self.busy.set(true);
        spawn_local(async move {
            match calls::play::create(choices.request(js_sys::Math::random() < 0.5)).await {
                Ok(game) => {
                    if !self.form_open.get_untracked() || self.preset.read_value().is_none() {
                        browser::save(KEY, &choices);
                        self.last.set(choices);
                    }
                    self.form_open.set(false);
                    self.navigator.go(&format!("/game/{game}"));
                }
                Err(error) if self.form_open.get_untracked() => self.refusal.set(Some(error)),
                Err(error) => self.toasts.error(&error),
            }
            self.busy.set(false);
        });
    }
}
