use app::analysis::AnalysisFault;
use app::{Error, Level};
use icondata_lu as icons;
use leptos::prelude::*;

use crate::session::Session;
use crate::text::t;
use crate::ui::{Binding, Icon, Show};

#[component]
pub fn LevelPicker(
    name: &'static str,
    legend: &'static str,
    level: Binding<Level>,
    /// Whether the built-in engine plays every level, as it does with drops.
    built_in: Signal<bool>,
    #[prop(optional)] suggests: bool,
) -> impl IntoView {
    let (text, session) = (&t().setup, Session::get());
    let suggested = move || session.suggested_level().filter(|_| suggests && !built_in.get());
    let radios = Level::all().map(|option| {
        let unavailable =
            move || option.needs_stockfish() && !built_in.get() && session.lacks_stockfish();
        view! {
            <label class="option" class:suggested=move || suggested() == Some(option)>
                <input
                    type="radio"
                    name=name
                    aria-label=move || text.level_option(option, unavailable())
                    disabled=unavailable
                    prop:checked=move || level.value.get() == option
                    on:change=move |_| level.set.run(option)
                />
                <span aria-hidden="true">{option.to_string()}</span>
            </label>
        }
    });
    view! {
        <fieldset>
            <legend>{legend}</legend>
            <div class="options levels">{radios.collect_view()}</div>
            <p class="level-note">
                <strong>{move || text.level_option(level.value.get(), false)}</strong>
                <Show when=move || suggests && !built_in.get()>
                    <span>{move || text.level_character(level.value.get())}</span>
                    <span class="accent">
                        {move || suggested().map(|level| text.suggestion(level))}
                    </span>
                </Show>
            </p>
        </fieldset>
    }
}

/// Says how to get Stockfish, if the server lacks it.
#[component]
pub fn StockfishHelp(
    /// What is missed without it, if not the stronger levels.
    #[prop(optional)]
    lead: Option<&'static str>,
) -> impl IntoView {
    let (text, session) = (&t().setup, Session::get());
    view! {
        <Show when=move || session.lacks_stockfish()>
            <div class="note" role="note">
                <Icon icon=icons::LuInfo />
                <div>
                    <p>
                        {lead
                            .map_or_else(
                                || text.no_stockfish(Level::STRONGEST_BUILT_IN),
                                str::to_owned,
                            )}
                    </p>
                    <p>
                        <code>"sudo apt install stockfish"</code>
                        " "
                        {text.on_debian}
                    </p>
                    <p>
                        <code>"brew install stockfish"</code>
                        " "
                        {text.on_mac}
                    </p>
                    <p>
                        <code>"rookery --engine PATH"</code>
                        " "
                        {text.elsewhere}
                    </p>
                </div>
            </div>
        </Show>
    }
}

/// How to get the engine for Crazyhouse.
#[component]
pub fn FairyHelp() -> impl IntoView {
    view! {
        <div>
            <p>{t().errors.describe(&Error::Analysis(AnalysisFault::FairyMissing))}</p>
            <p>
                <code>"sudo apt install fairy-stockfish"</code>
                " "
                {t().setup.on_debian}
            </p>
        </div>
    }
}
