//! Choosing a bot: the levels and the personas on one scale.

use app::add_ons::AddOn;
use app::play::Opening;
use app::{Bot, Level};
use leptos::prelude::*;
use rules::Variant;

use crate::add_ons::AddOnOffer;
use crate::addresses::face_address;
use crate::session::Session;
use crate::text::t;
use crate::ui::{Binding, Show, select};

/// The rating that is recommended until a game has counted.
const FIRST_OPPONENT: u16 = 800;

#[component]
pub fn BotPicker(
    name: &'static str,
    legend: &'static str,
    bot: Binding<Bot>,
    variant: Memo<Variant>,
    /// Whether it is the visitor's own opponent.
    #[prop(optional)]
    suggests: bool,
) -> impl IntoView {
    let (text, session) = (&t().bots, Session::get());
    let is_standard = move || variant.get() == Variant::Standard;

    let bots = Memo::new(move |_| {
        let personas = session.personas().into_iter().filter(|_| is_standard()).map(Bot::Persona);
        let mut all: Vec<_> = Level::all().map(Bot::Level).collect();
        for persona in personas {
            all.insert(all.partition_point(|other| other.rating() < persona.rating()), persona);
        }
        all
    });
    let suggested = Memo::new(move |_| {
        let first = Bot::nearest(FIRST_OPPONENT, bots.get().into_iter()).filter(|_| is_standard());
        session.suggested_bot(variant.get()).or(first).filter(|_| suggests)
    });
    let tile = move |option: Bot| {
        let needs_stockfish = option.level().is_some_and(Level::needs_stockfish);
        let unavailable =
            move || needs_stockfish && !variant.get().has_drops() && session.lacks_stockfish();
        let picture = match option {
            Bot::Level(level) => view! { <b>{level.to_string()}</b> }.into_any(),
            Bot::Persona(persona) => view! {
                <img class="face" src=face_address(persona) alt="" />
                <small>{t().game.short_bot(option)}</small>
            }
            .into_any(),
        };
        view! {
            <label class="option" class:suggested=move || suggested.get() == Some(option)>
                <input
                    type="radio"
                    name=name
                    aria-label=move || text.option(option, unavailable())
                    disabled=unavailable
                    prop:checked=move || bot.value.get() == option
                    on:change=move |_| bot.set.run(option)
                />
                <span aria-hidden="true">
                    {picture} <small>{move || is_standard().then(|| text.figure(option))}</small>
                </span>
            </label>
        }
    };
    let advice = move || {
        let reason = match session.with(|overview| overview.strength)? {
            Some(strength) => t().game.your_strength(strength),
            None => text.no_strength.into(),
        };
        Some(text.suggestion(&reason, suggested.get()?))
    };
    view! {
        <fieldset>
            <legend>{legend}</legend>
            <div class="options bots" class:many=move || { bots.read().len() > 10 }>
                {move || bots.get().into_iter().map(tile).collect_view()}
            </div>
            <div class="level-note">
                <strong>{move || text.option(bot.value.get(), false)}</strong>
                <Show when=move || suggests && !variant.get().has_drops()>
                    <span>{move || text.character(bot.value.get())}</span>
                    <span class="accent">{advice}</span>
                </Show>
                <Show when=move || suggests && is_standard()>
                    <details>
                        <summary>{text.what_ratings_mean}</summary>
                        <p>{text.meaning}</p>
                        <p>{t().add_ons.credit(AddOn::Maia)}</p>
                    </details>
                </Show>
            </div>
        </fieldset>
    }
}

/// Offers the personas, while any is missing.
#[component]
pub fn PersonasOffer() -> impl IntoView {
    let session = Session::get();
    view! {
        <Show when=move || session.personas().len() < app::Persona::COUNT>
            <AddOnOffer add_on=AddOn::Maia />
        </Show>
    }
}

pub fn opening_picker(opening: Binding<Option<Opening>>) -> impl IntoView {
    let text = &t().bots;
    let options = move || {
        let named = Opening::all().map(|opening| (Some(opening), text.opening_name(opening)));
        [(None, text.any_opening.to_owned())].into_iter().chain(named).collect()
    };
    let moves = move || {
        let line = opening.value.get()?.line();
        let moves =
            model::analysis::lines::written(line.start(), &Vec::from_iter(line.uci_moves()));
        Some(view! { <p class="muted">{text.opening_help(&moves.join(" "))}</p> })
    };
    view! { <div>{select(text.opening, opening, options)} {moves}</div> }
}
