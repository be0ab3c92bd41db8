//! The engine's switch and its verdict.

use app::analysis::MAX_LINES;
use icondata_lu as icons;
use leptos::prelude::*;

use super::{Engine, Evaluation, Source, lines};
use crate::analysis::Toggle;
use crate::on_demand::on_demand;
use crate::session::Session;
use crate::text::t;
use crate::ui::{IconButton, Show};

#[component]
pub fn EnginePanel(engine: Engine, evaluation: Memo<Option<Evaluation>>) -> impl IntoView {
    let (text, choices, session) = (&t().analysis, engine.choices, Session::get());
    let is_on = Memo::new(move |_| choices.read().on);
    let uses_stockfish = !engine.study.position.read_untracked().variant().has_drops();
    let status = move || {
        let running = engine
            .with_findings(|found| Some(text.progress(&found.engine, found.depth, found.is_final)));
        match (running, evaluation.get().map(|evaluation| evaluation.source)) {
            (Some(running), _) => running,
            _ if engine.is_starting() => text.thinking.into(),
            (_, Some(Source::Rules)) => text.game_over.into(),
            (_, Some(Source::Review)) => text.from_review.into(),
            (_, Some(Source::File)) => text.from_file.into(),
            _ if uses_stockfish && session.lacks_stockfish() => text.stockfish_missing.into(),
            _ => String::new(),
        }
    };
    let count = move |lines: u8| {
        view! {
            <Toggle
                label=text.lines(lines)
                pressed=Signal::derive(move || choices.read().lines == lines)
                on_press=move || choices.write().lines = lines
            >
                {lines}
            </Toggle>
        }
    };
    view! {
        <section class="engine" aria-label=text.engine>
            <div class="engine-head">
                <button
                    type="button"
                    class="engine-switch"
                    role="switch"
                    aria-checked=move || is_on.get().to_string()
                    on:click=move |_| choices.write().on = !is_on.get_untracked()
                >
                    <span>{text.engine}</span>
                </button>
                <strong>{move || evaluation.get().map(|shown| text.score(shown.score))}</strong>
                <p>{status}</p>
                <Show when=move || is_on.get()>
                    <div class="toggles" role="group" aria-label=text.line_count>
                        {(1..=MAX_LINES).map(count).collect_view()}
                    </div>
                    <IconButton
                        icon=icons::LuCrosshair
                        label=text.show_threat
                        pressed=Signal::derive(move || choices.read().threat)
                        on_press=move || choices.update(|choices| choices.threat = !choices.threat)
                    />
                </Show>
            </div>
            <Show when=move || {
                is_on.get()
            }>{on_demand!(forms, engine: Engine, lines::findings)}</Show>
        </section>
    }
}
