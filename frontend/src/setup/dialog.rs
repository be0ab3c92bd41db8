use app::play::start_position;
use leptos::prelude::*;
use model::settings::Sharing;
use model::setup::{Mode, Side};

use super::StockfishHelp;
use super::bots::{BotPicker, PersonasOffer, opening_picker};
use super::time::TimePicker;
use super::{Launcher, StartField, VariantPicker, describe_start_fault};
use crate::on_demand::on_demand;
use crate::session::Session;
use crate::settings::Settings;
use crate::text::t;
use crate::ui::{Dialog, Form, Show, SubmitButton, Submitter, Switch, TextField, bind, segmented};

#[component]
pub fn SetupDialog() -> impl IntoView {
    view! {
        <Dialog open=Launcher::get().form_open title=t().setup.custom_game look="wide">
            {on_demand!(forms, view! { <SetupForm /> })}
        </Dialog>
    }
}

#[component]
fn SetupForm() -> impl IntoView {
    let (text, launcher, settings) = (&t().setup, Launcher::get(), Settings::get());
    Session::get().refresh();
    let choices =
        RwSignal::new(launcher.preset.get_value().unwrap_or_else(|| launcher.last.get_untracked()));
    let mode = Memo::new(move |_| choices.read().mode);
    let variant = Memo::new(move |_| choices.read().variant);
    let is_match = Memo::new(move |_| variant.get().is_match());
    let fen_fault = Memo::new(move |_| {
        start_position(variant.get(), choices.read().request(true).boards[0].fen.as_deref()).err()
    });
    let modes = move || {
        let modes = [Mode::Computer, Mode::OneScreen, Mode::Engines]
            .into_iter()
            .filter(|&mode| mode != Mode::OneScreen || !is_match.get());
        segmented(
            "mode",
            text.mode,
            bind!(choices.mode),
            modes.map(|mode| (mode, text.mode_name(mode))),
        )
    };
    let opponents = move || match mode.get() {
        Mode::Computer => {
            let sides =
                [Side::White, Side::Random, Side::Black].map(|side| (side, text.side_name(side)));
            view! {
                <BotPicker
                    variant
                    name="level"
                    legend=text.strength
                    bot=bind!(choices.bot)
                    suggests=true
                />
                {segmented("side", text.your_colour, bind!(choices.side), sides)}
                <Show when=move || variant.get() == rules::Variant::Standard>
                    <PersonasOffer />
                </Show>
                <StockfishHelp />
            }
            .into_any()
        }
        Mode::Engines => view! {
            <BotPicker variant name="level" legend=text.white_engine bot=bind!(choices.bot) />
            <BotPicker
                variant
                name="black-level"
                legend=text.black_engine
                bot=bind!(choices.black_bot)
            />
            <StockfishHelp />
        }
        .into_any(),
        Mode::OneScreen => {
            let ways = Sharing::ALL.iter().map(|&way| (way, t().settings.sharing_name(way)));
            view! {
                <div class="field-pairs">
                    <TextField
                        label=text.white_name
                        example=text.optional
                        text=bind!(choices.white_name)
                    />
                    <TextField
                        label=text.black_name
                        example=text.optional
                        text=bind!(choices.black_name)
                    />
                </div>
                {segmented("sharing", text.layout, bind!(settings.sharing), ways)}
                <p class="muted">{move || text.sharing_help(settings.read().sharing)}</p>
            }
            .into_any()
        }
    };
    let submitter = Submitter::for_form();
    let submit = move || {
        if fen_fault.read_untracked().is_none() {
            launcher.start_with(submitter, choices.get_untracked());
        }
    };
    let problem = move || {
        let fault = fen_fault.get().or(submitter.refusal())?;
        Some(describe_start_fault(&fault, variant.get(), &choices.read().fen))
    };
    view! {
        <Form look="stack" submitter on_submit=submit>
            {modes}
            <VariantPicker variant on_pick=move |variant| choices.write().set_variant(variant) />
            <div class="columns">
                <div class="stack">{opponents}</div>
                <div class="stack">
                    <TimePicker control=bind!(choices.time_control) is_match />
                    <div>
                        <Show when=move || mode.get() != Mode::Engines && !is_match.get()>
                            <Switch
                                label=text.strict
                                help=text.strict_help
                                on=bind!(choices.strict)
                            />
                        </Show>
                        <Show when=move || {
                            mode.get() == Mode::Computer && !choices.read().strict
                                && !is_match.get()
                        }>
                            <Switch
                                label=text.guard
                                help=text.guard_help
                                on=bind!(choices.blunder_guard)
                            />
                        </Show>
                    </div>
                    <Show when=move || {
                        choices.read().takes_opening()
                    }>{opening_picker(bind!(choices.opening))}</Show>
                </div>
            </div>
            <StartField
                variant
                text=bind!(choices.fen)
                invalid=Signal::derive(move || fen_fault.read().is_some())
            />
            <div class="dialog-foot">
                <p class="problem" role="alert">
                    {problem}
                </p>
                <SubmitButton submitter look="primary large" label=text.start />
            </div>
        </Form>
    }
}
