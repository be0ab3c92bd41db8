//! Background music, made up a bar at a time: a slow walk through the chords of C major, under a
//! pentatonic tune that suits them all.

/// In seconds.
pub const BAR: f64 = BEAT * BEATS as f64;
const BEAT: f64 = 0.9;
const BEATS: u8 = 8;

/// Pitches are MIDI numbers: 60 is middle C.
const SCALE: [u8; 8] = [64, 67, 69, 72, 74, 76, 79, 81];

struct Chord {
    pitches: [u8; 3],
    /// The chords that may follow, by their place in [`CHORDS`].
    leads_to: [usize; 3],
}

/// C, A minor, F, G and D minor.
const CHORDS: [Chord; 5] = [
    Chord { pitches: [48, 55, 64], leads_to: [1, 2, 4] },
    Chord { pitches: [45, 52, 60], leads_to: [2, 3, 4] },
    Chord { pitches: [53, 57, 60], leads_to: [0, 3, 4] },
    Chord { pitches: [43, 50, 59], leads_to: [0, 0, 1] },
    Chord { pitches: [50, 57, 65], leads_to: [1, 3, 3] },
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Voice {
    /// Swells and fades over the whole bar.
    Chord,
    /// Is struck, and rings.
    Tune,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Note {
    pub voice: Voice,
    /// Seconds into the bar.
    pub start: f64,
    pub pitch: u8,
}

impl Note {
    pub fn hertz(self) -> f32 {
        440.0 * ((f32::from(self.pitch) - 69.0) / 12.0).exp2()
    }
}

pub struct Composer {
    dice: u32,
    chord: usize,
    step: usize,
}

impl Composer {
    pub const fn new(seed: u32) -> Self {
        Self { dice: seed, chord: 0, step: SCALE.len() / 2 }
    }

    pub fn next_bar(&mut self) -> Vec<Note> {
        let chord = &CHORDS[self.chord];
        let held = |pitch| Note { voice: Voice::Chord, start: 0.0, pitch };
        let mut notes = chord.pitches.map(held).to_vec();
        // The last beat is always a rest, so that the tune comes in phrases.
        for beat in 0..BEATS - 1 {
            self.step = (self.step + self.roll(5)).saturating_sub(2).min(SCALE.len() - 1);
            let pitch = SCALE[self.step];
            let clashes =
                chord.pitches.iter().any(|&low| matches!((pitch + 12 - low) % 12, 1 | 11));
            if self.roll(3) > usize::from(beat % 2) && !clashes {
                notes.push(Note { voice: Voice::Tune, start: f64::from(beat) * BEAT, pitch });
            }
        }
        self.chord = chord.leads_to[self.roll(3)];
        notes
    }

    /// A number below `sides`, from the high bits of a linear congruential generator.
    fn roll(&mut self, sides: usize) -> usize {
        self.dice = self.dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.dice >> 16) as usize % sides
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn an_hour(seed: u32) -> Vec<Vec<Note>> {
        let mut composer = Composer::new(seed);
        (0..(3600.0 / BAR) as usize).map(|_| composer.next_bar()).collect()
    }

    #[test]
    fn an_hour_never_repeats_four_bars() {
        for bars in [0, 1, 2026].map(an_hour) {
            for (at, phrase) in bars.windows(4).enumerate() {
                assert!(bars.windows(4).skip(at + 1).all(|later| later != phrase), "bar {at}");
            }
        }
    }

    #[test]
    fn no_two_notes_of_a_bar_are_a_semitone_apart() {
        for bar in an_hour(7) {
            for note in &bar {
                assert!(note.start < BAR);
                assert!(bar.iter().all(|other| other.pitch.abs_diff(note.pitch) % 12 != 1));
            }
        }
    }

    #[test]
    fn pitches_are_tuned_to_concert_a() {
        let hertz = |pitch| Note { voice: Voice::Tune, start: 0.0, pitch }.hertz().round() as u32;
        assert_eq!([57, 60, 69, 81].map(hertz), [220, 262, 440, 880]);
    }
}
