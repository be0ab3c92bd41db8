use app::club::OpenTable;
use app::play::Terms;
use app::ratings::Speed;
use leptos::prelude::*;
use rules::Variant;
use rules::clock::TimeControl;

use super::Club;
use super::form::RatedSwitch;
use crate::browser;
use crate::session::Session;
use crate::setup::{VariantPicker, presets};
use crate::text::{name, t};
use crate::ui::{Binding, Submitter};

const RATED_KEY: &str = "rookery.rated";

/// One press to wait for anyone who wants the same game, and another to stop waiting.
#[component]
pub fn QuickPairing(tables: Memo<Vec<OpenTable>>) -> impl IntoView {
    let (text, club, session) = (&t().club, Club::get(), Session::get());
    let rated = RwSignal::new(browser::load::<bool>(RATED_KEY));
    Effect::new(move || browser::save(RATED_KEY, &rated.get()));
    let variant = RwSignal::new(Variant::Standard);
    let busy = move || club.busy().get().then_some("true");
    // The table of someone who waits at the same clock, and whom only the stakes part from the visitor.
    let parted = Memo::new(move |_| {
        let (me, tables) = (session.me()?.id, tables.read());
        let waiting = || tables.iter().filter(|table| table.listed && table.random_colors);
        waiting().filter(|own| own.seats(me)).find_map(|own| {
            let other_stakes = Terms { rated: !own.terms.rated, ..own.terms.clone() };
            let theirs = waiting().find(|table| !table.seats(me) && table.terms == other_stakes)?;
            Some(text.parted_by_stakes(&name(&theirs.host), theirs.terms.rated))
        })
    });
    let tile = move |time_control: Option<TimeControl>| {
        let terms = move || Terms {
            variant: variant.get(),
            time_control,
            rated: rated.get() && session.me().is_some_and(|me| me.has_account),
            ..Terms::default()
        };
        let waiting_at = Memo::new(move |_| {
            let inbox = club.inbox.read();
            let own = inbox.tables.iter().filter(|table| {
                table.listed
                    && table.random_colors
                    && session.me().is_some_and(|me| table.seats(me.id))
            });
            own.filter(|table| table.terms == terms()).map(|table| table.id).next()
        });
        // Two tables for one game come about when a phone sleeps. One side's page joins the other.
        let rival = Memo::new(move |_| {
            let own = waiting_at.get()?;
            let is_rival = |table: &&OpenTable| {
                table.id < own && table.random_colors && table.listed && !table.is_match()
            };
            tables.read().iter().filter(is_rival).find(|table| table.terms == terms()).cloned()
        });
        let joining = Submitter::for_list();
        Effect::new(move || {
            if let Some(table) = rival.get() {
                joining.submit(club.sit(table.id, table.revision), drop);
            }
        });
        let press = move |_| match waiting_at.get() {
            Some(table) => club.leave(table),
            None => club.pair(terms()),
        };
        view! {
            <button
                type="button"
                class="pairing"
                aria-pressed=move || waiting_at.read().is_some().to_string()
                aria-busy=busy
                aria-disabled=busy
                on:click=press
            >
                <strong>{text.clock_name(time_control)}</strong>
                " "
                <small>
                    {move || {
                        if waiting_at.read().is_some() {
                            text.waiting.to_owned()
                        } else {
                            t().ratings.speed(Speed::of(time_control))
                        }
                    }}
                </small>
            </button>
        }
    };
    let controls =
        presets().map(|allowance| Some(TimeControl::even(allowance))).into_iter().chain([None]);
    view! {
        <section class="stack">
            <div>
                <h2>{text.quick_pairing}</h2>
                <p class="muted">{text.quick_pairing_help}</p>
            </div>
            <VariantPicker variant on_pick=move |picked| variant.set(picked) />
            <div class="pairings">{controls.map(tile).collect_view()}</div>
            <div role="status">
                {move || parted.get().map(|words| view! { <p class="note">{words}</p> })}
            </div>
            <RatedSwitch rated=Binding::of(rated) possible=true />
        </section>
    }
}
