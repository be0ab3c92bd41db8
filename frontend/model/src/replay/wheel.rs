//! Stepping through a game by scrolling over its board.

use super::Step;

/// Less than one notch of a wheel, and more than a touchpad reports at a time.
const PIXELS_PER_STEP: f64 = 40.0;

#[derive(Debug, Clone, Copy, Default)]
pub struct Wheel {
    travelled: f64,
}

impl Wheel {
    /// A notch is one step however far it would scroll, and a touchpad's small amounts add up.
    pub fn turn(&mut self, pixels_down: f64) -> Option<Step> {
        let travelled = self.travelled + pixels_down;
        let is_step = travelled.abs() >= PIXELS_PER_STEP;
        self.travelled = if is_step { 0.0 } else { travelled };
        is_step.then_some(if travelled > 0.0 { Step::Forward } else { Step::Back })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_notch_is_one_step_and_a_touchpad_needs_several_events() {
        let mut wheel = Wheel::default();
        let steps = [120.0, -15.0, -15.0, -15.0, -15.0].map(|pixels| wheel.turn(pixels));
        assert_eq!(steps, [Some(Step::Forward), None, None, Some(Step::Back), None]);
    }
}
