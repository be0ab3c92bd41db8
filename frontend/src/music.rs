//! Plays the background music, while it is switched on and the tab is in view.

use std::time::Duration;

use leptos::ev;
use leptos::prelude::*;
use model::music::{BAR, Composer, Note, Voice};
use wasm_bindgen::JsValue;
use web_sys::AudioContext;

use crate::browser;
use crate::settings::Settings;

/// A bar is handed to the browser this long before it is due.
const LEAD: Duration = Duration::from_secs(1);

struct Player {
    audio: AudioContext,
    composer: Composer,
    /// When the next bar begins, by the audio clock, which stops while it is suspended.
    next_bar: f64,
}

pub fn accompany() {
    let settings = Settings::get();
    let is_on = Memo::new(move |_| settings.read().music);
    let (player, had_gesture) = (StoredValue::new_local(None::<Player>), StoredValue::new(false));
    let follow = move || {
        let is_wanted = is_on.get_untracked() && had_gesture.get_value() && !document().hidden();
        player.update_value(|player| {
            if is_wanted && player.is_none() {
                *player = Player::new();
            }
            match player {
                Some(player) if is_wanted => player.play(),
                Some(player) => _ = player.audio.suspend(),
                None => {}
            }
        });
    };
    // Browsers only start audio from a gesture.
    let on_gesture = move || {
        had_gesture.set_value(true);
        follow();
    };
    browser::listen(ev::pointerup, move |_| on_gesture());
    browser::listen(ev::keydown, move |_| on_gesture());
    browser::listen(ev::visibilitychange, move |_| follow());
    Effect::new(move || {
        if is_on.get() {
            browser::every(LEAD / 2, follow);
        }
        follow();
    });
}

impl Player {
    fn new() -> Option<Self> {
        let composer = Composer::new((js_sys::Math::random() * f64::from(u32::MAX)) as u32);
        Some(Self { audio: AudioContext::new().ok()?, composer, next_bar: 0.0 })
    }

    fn play(&mut self) {
        _ = self.audio.resume();
        let now = self.audio.current_time();
        if self.next_bar < now + LEAD.as_secs_f64() {
            let start = self.next_bar.max(now);
            self.composer.next_bar().into_iter().try_for_each(|note| self.sound(note, start)).ok();
            self.next_bar = start + BAR;
        }
    }

    fn sound(&self, note: Note, bar_start: f64) -> Result<(), JsValue> {
        // A chord outlasts its bar, to fade under the next one.
        let (loudness, rise, length) = match note.voice {
            Voice::Chord => (0.022, BAR / 3.0, BAR * 1.6),
            Voice::Tune => (0.04, 0.02, 4.0),
        };
        let start = bar_start + note.start;
        let (tone, volume) = (self.audio.create_oscillator()?, self.audio.create_gain()?);
        tone.frequency().set_value_at_time(note.hertz(), start)?;
        volume
            .gain()
            .set_value_at_time(0.0, start)?
            .linear_ramp_to_value_at_time(loudness, start + rise)?
            .exponential_ramp_to_value_at_time(0.0003, start + length)?;
        tone.connect_with_audio_node(&volume)?
            .connect_with_audio_node(&self.audio.destination())?;
        tone.start_with_when(start)?;
        tone.stop_with_when(start + length)
    }
}
