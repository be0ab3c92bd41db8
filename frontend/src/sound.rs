//! Sounds, synthesised with Web Audio.

use leptos::ev;
use leptos::prelude::*;
use rules::{Move, Position, Rules};
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioContextState, OscillatorType};

use crate::browser;
use crate::settings::Settings;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sound {
    Move,
    Capture,
    Check,
    LowTime,
    End,
    /// Someone has said or asked something.
    Notice,
}

/// A struck note: its start and length in seconds, the pitch it falls from and to, and its loudness.
struct Note(f64, f64, f32, f32, f32);

impl Sound {
    pub fn of_move(played: Move, after: &Position) -> Self {
        match () {
            () if after.is_check() => Self::Check,
            () if played.is_capture() => Self::Capture,
            () => Self::Move,
        }
    }

    /// A piece on wood is a thud that drops in pitch, under a very short click.
    const fn notes(self) -> &'static [Note] {
        const THUD: Note = Note(0.0, 0.09, 260.0, 120.0, 0.6);
        const CLICK: Note = Note(0.0, 0.025, 1500.0, 700.0, 0.2);
        match self {
            Self::Move => &[THUD, CLICK],
            Self::Capture => &[
                Note(0.0, 0.03, 2300.0, 1100.0, 0.3),
                Note(0.0, 0.06, 520.0, 260.0, 0.4),
                Note(0.05, 0.1, 240.0, 105.0, 0.65),
            ],
            Self::Check => &[THUD, CLICK, Note(0.04, 0.28, 988.0, 988.0, 0.14)],
            Self::LowTime => &[
                Note(0.0, 0.12, 880.0, 880.0, 0.22),
                Note(0.18, 0.12, 880.0, 880.0, 0.22),
                Note(0.36, 0.12, 880.0, 880.0, 0.22),
            ],
            Self::Notice => {
                &[Note(0.0, 0.12, 659.3, 659.3, 0.14), Note(0.1, 0.25, 880.0, 880.0, 0.14)]
            }
            Self::End => &[
                Note(0.15, 0.5, 392.0, 392.0, 0.18),
                Note(0.29, 0.5, 523.3, 523.3, 0.18),
                Note(0.43, 0.9, 659.3, 659.3, 0.18),
            ],
        }
    }
}

#[derive(Clone, Copy)]
pub struct Speaker {
    audio: StoredValue<Option<AudioContext>, LocalStorage>,
    settings: RwSignal<Settings>,
}

impl Speaker {
    pub fn provide() {
        let speaker = Self { audio: StoredValue::new_local(None), settings: Settings::get() };
        // Browsers only start audio from a gesture, and the first one comes before the first move.
        // A mouse counts as one when it is pressed, and a finger when it is lifted.
        browser::listen(ev::pointerdown, move |_| speaker.warm_up());
        browser::listen(ev::pointerup, move |_| speaker.warm_up());
        browser::listen(ev::keydown, move |_| speaker.warm_up());
        provide_context(speaker);
    }

    pub fn get() -> Self {
        expect_context()
    }

    fn warm_up(self) {
        self.audio.update_value(|audio| match audio {
            Some(audio) if audio.state() != AudioContextState::Running => _ = audio.resume(),
            None if self.settings.read_untracked().sound => *audio = AudioContext::new().ok(),
            _ => {}
        });
    }

    pub fn play(self, sound: Sound) {
        let Some(audio) = self.audio.get_value() else { return };
        // Notes given to a suspended context would all sound together when it resumes.
        if self.settings.read_untracked().sound && audio.state() == AudioContextState::Running {
            sound.notes().iter().try_for_each(|note| strike(&audio, note)).ok();
        }
    }
}

fn strike(
    audio: &AudioContext,
    &Note(delay, length, from, to, loudness): &Note,
) -> Result<(), JsValue> {
    let start = audio.current_time() + delay;
    let (tone, volume) = (audio.create_oscillator()?, audio.create_gain()?);
    tone.set_type(OscillatorType::Triangle);
    tone.frequency()
        .set_value_at_time(from, start)?
        .exponential_ramp_to_value_at_time(to, start + length)?;
    volume
        .gain()
        .set_value_at_time(0.0, start)?
        .linear_ramp_to_value_at_time(loudness, start + 0.002)?
        .exponential_ramp_to_value_at_time(0.001, start + length)?;
    tone.connect_with_audio_node(&volume)?.connect_with_audio_node(&audio.destination())?;
    tone.start_with_when(start)?;
    tone.stop_with_when(start + length)
}
