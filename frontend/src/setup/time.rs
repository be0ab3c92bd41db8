use leptos::prelude::*;
use rules::Color;
use rules::clock::{Allowance, TimeControl};

use crate::text::t;
use crate::ui::{Binding, Show, Switch, segmented};

/// Minutes, and seconds a move.
const PRESETS: [(u32, u32); 6] = [(1, 0), (3, 2), (5, 0), (10, 0), (15, 10), (30, 0)];

#[derive(Clone, Copy, PartialEq)]
enum Pick {
    Untimed,
    Preset(Allowance),
    Custom,
}

pub fn presets() -> [Allowance; 6] {
    PRESETS.map(|(minutes, increment)| Allowance { base: minutes * 60, increment })
}

#[component]
pub fn TimePicker(control: Binding<Option<TimeControl>>, is_match: Memo<bool>) -> impl IntoView {
    // Choosing a match changes the clock, so the picker starts again from that.
    move || view! { <Picker control allows_odds=!is_match.get() /> }.into_any()
}

#[component]
fn Picker(control: Binding<Option<TimeControl>>, allows_odds: bool) -> impl IntoView {
    let text = &t().setup;
    let initial = control.value.get_untracked();
    let odds = RwSignal::new(initial.is_some_and(|control| control.0.white != control.0.black));
    let pick = RwSignal::new(match initial {
        None => Pick::Untimed,
        Some(control) if !odds.get_untracked() && presets().contains(&control.0.white) => {
            Pick::Preset(control.0.white)
        }
        Some(_) => Pick::Custom,
    });
    let choose = move |chosen: Pick| {
        pick.set(chosen);
        odds.set(false);
        let so_far = control.value.get_untracked().map_or(presets()[3], |control| control.0.white);
        control.set.run(match chosen {
            Pick::Untimed => None,
            Pick::Preset(allowance) => Some(TimeControl::even(allowance)),
            Pick::Custom => Some(TimeControl::even(so_far)),
        });
    };
    let set_odds = move |on: bool| {
        odds.set(on);
        control
            .set
            .run(control.value.get_untracked().map(|control| TimeControl::even(control.0.white)));
    };
    let options = [(Pick::Untimed, text.untimed.to_owned())]
        .into_iter()
        .chain(presets().map(|allowance| (Pick::Preset(allowance), model::clock::short(allowance))))
        .chain([(Pick::Custom, text.custom_time.to_owned())]);
    let fields = move || {
        let sides =
            if odds.get() { vec![Some(Color::White), Some(Color::Black)] } else { vec![None] };
        sides.into_iter().map(|side| view! { <AllowanceFields control side /> }).collect_view()
    };
    view! {
        {segmented(
            "clocks",
            text.clock,
            Binding {
                value: pick.into(),
                set: Callback::new(choose),
            },
            options,
        )}
        <Show when=move || {
            pick.get() == Pick::Custom
        }>
            {fields}
            {allows_odds
                .then(|| {
                    view! {
                        <Switch
                            label=text.time_odds
                            on=Binding {
                                value: odds.into(),
                                set: Callback::new(set_odds),
                            }
                        />
                    }
                })}
        </Show>
    }
}

/// The time of one side, or with `None` of both.
#[component]
fn AllowanceFields(control: Binding<Option<TimeControl>>, side: Option<Color>) -> impl IntoView {
    let text = &t().setup;
    let current = move || control.value.get_untracked().unwrap_or(TimeControl::even(presets()[3]));
    let shown = current().0[side.unwrap_or(Color::White)];
    let field = move |label: String,
                      seconds: u32,
                      unit: u32,
                      most: u32,
                      part: fn(&mut Allowance) -> &mut u32| {
        let change = move |typed: f64| {
            let mut changed = current();
            for color in
                Color::ALL.into_iter().filter(|&color| side.is_none_or(|side| side == color))
            {
                *part(&mut changed.0[color]) = (typed * f64::from(unit)).round() as u32;
            }
            control.set.run(Some(changed));
        };
        view! {
            <label class="field grow">
                {label}
                <input
                    type="number"
                    required
                    min="0"
                    max=most / unit
                    step=if unit == 1 { "1" } else { "any" }
                    prop:value=f64::from(seconds) / f64::from(unit)
                    on:input:target=move |e| change(e.target().value_as_number())
                />
            </label>
        }
    };
    view! {
        <div class="row end">
            {field(text.minutes(side), shown.base, 60, Allowance::MAX_BASE, |time| &mut time.base)}
            {field(
                text.increment(side),
                shown.increment,
                1,
                Allowance::MAX_INCREMENT,
                |time| &mut time.increment,
            )}
        </div>
    }
}
