//! Starting a game: in one click with the last choices, or from the form.

mod bots;
mod dialog;
mod engines;
mod time;
mod variant;

use app::calls;
use leptos::prelude::*;
use model::setup::{Choices, Mode, Side};
use rules::{Position, Rules};

use crate::addresses::game_address;

pub use dialog::SetupDialog;
pub use engines::{FairyHelp, StockfishHelp};
pub use time::{TimePicker, presets};
pub use variant::{StartField, VariantPicker, describe_start_fault};

use crate::browser;
use crate::navigation::Navigator;
use crate::ui::Submitter;

const KEY: &str = "rookery.setup";

#[derive(Clone, Copy)]
pub struct Launcher {
    /// The choices of the last game that was started.
    pub last: RwSignal<Choices>,
    pub form_open: RwSignal<bool>,
    pub submitter: Submitter,
    /// What the form opens with in place of the last choices, for one game only.
    preset: StoredValue<Option<Choices>>,
    navigator: Navigator,
}

impl Launcher {
    pub fn provide() {
        provide_context(Self {
            last: RwSignal::new(browser::load(KEY)),
            form_open: RwSignal::new(false),
            submitter: Submitter::for_buttons(),
            preset: StoredValue::new(None),
            navigator: Navigator::get(),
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
        self.form_open.set(true);
    }

    pub fn repeat(self) {
        self.start(self.last.get_untracked());
    }

    pub fn start(self, choices: Choices) {
        self.start_with(self.submitter, choices);
    }

    /// For a dialog, which shows a refusal itself.
    pub fn start_with(self, submitter: Submitter, choices: Choices) {
        let creating = calls::play::create(choices.request(js_sys::Math::random() < 0.5));
        submitter.submit(creating, move |game| {
            if !self.form_open.get_untracked() || self.preset.read_value().is_none() {
                browser::save(KEY, &choices);
                self.last.set(choices);
            }
            self.form_open.set(false);
            self.navigator.go(&game_address(game));
        });
    }
}
