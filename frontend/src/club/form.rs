use app::people::SIGN_UP_PAGE;
use app::{Error, GameId, calls};
use leptos::prelude::*;
use model::setup::{Choices, Side};

use super::Club;
use crate::addresses::sign_in_address;
use crate::session::Session;
use crate::setup::{StartField, TimePicker, VariantPicker, describe_start_fault};
use crate::text::t;
use crate::ui::{Binding, Dialog, Form, Show, SubmitButton, Submitter, Switch, bind, segmented};

/// Sets up a game with others: a new table, or the one that is `changed`.
#[component]
pub fn TableDialog(
    open: RwSignal<bool>,
    #[prop(into)] title: TextProp,
    #[prop(into)] initial: Signal<Choices>,
    #[prop(optional)] changed: Option<GameId>,
) -> impl IntoView {
    view! {
        <Dialog open title>
            <TableForm open initial=initial.get_untracked() changed />
        </Dialog>
    }
}

#[component]
fn TableForm(open: RwSignal<bool>, initial: Choices, changed: Option<GameId>) -> impl IntoView {
    let (text, setup, club) = (&t().club, &t().setup, Club::get());
    let is_challenge = initial.opponent.is_some();
    let (choices, submitter) = (RwSignal::new(initial), Submitter::for_form());
    let fault = Memo::new(move |_| choices.read().terms().check().err());
    let submit = move || {
        let table = choices.read_untracked().table();
        let sending = async move {
            match changed {
                Some(id) => calls::club::change_table(id, table).await,
                None => club.open(table).await,
            }
        };
        submitter.submit(sending, move |()| _ = open.try_set(false));
    };
    let problem = move || {
        let fault = fault.get().or(submitter.refusal())?;
        Some(choices.with(|choices| describe_start_fault(&fault, choices.variant, &choices.fen)))
    };
    let variant = Memo::new(move |_| choices.read().variant);
    let is_match = Memo::new(move |_| variant.get().is_match());
    let sides =
        move || [Side::White, Side::Random, Side::Black].map(|side| (side, setup.side_name(side)));
    let label = match (changed, is_challenge) {
        (Some(_), _) => t().general.save,
        (None, true) => text.send_challenge,
        (None, false) => text.create,
    };
    view! {
        <Form look="stack" submitter on_submit=submit>
            <VariantPicker variant on_pick=move |variant| choices.write().set_variant(variant) />
            <TimePicker control=bind!(choices.time_control) is_match />
            <Show when=move || {
                !is_match.get()
            }>{segmented("side", setup.your_colour, bind!(choices.side), sides())}</Show>
            <div>
                <RatedSwitch
                    rated=bind!(choices.rated)
                    possible=Signal::derive(move || choices.read().terms().can_be_rated())
                />
                <Show when=move || !is_match.get()>
                    <Switch label=setup.strict help=setup.strict_help on=bind!(choices.strict) />
                </Show>
                {(!is_challenge)
                    .then(|| {
                        view! {
                            <Switch
                                label=text.listed
                                help=text.listed_help
                                on=bind!(choices.listed)
                            />
                        }
                    })}
            </div>
            <StartField
                variant
                text=bind!(choices.fen)
                invalid=Signal::derive(move || matches!(*fault.read(), Some(Error::BadFen(_))))
            />
            <div class="dialog-foot">
                <p class="problem" role="alert">
                    {problem}
                </p>
                <SubmitButton
                    submitter
                    look="primary large"
                    label
                    disabled=Signal::derive(move || fault.read().is_some())
                />
            </div>
        </Form>
    }
}

/// The choice between rated and casual, or why there is none.
#[component]
pub fn RatedSwitch(rated: Binding<bool>, #[prop(into)] possible: Signal<bool>) -> impl IntoView {
    let (text, session) = (&t().club, Session::get());
    let state = Memo::new(move |_| (session.me().is_some_and(|me| me.has_account), possible.get()));
    move || match state.get() {
        (true, true) => {
            view! { <Switch label=text.rated help=text.rated_help on=rated /> }.into_any()
        }
        (true, false) => view! { <p class="muted">{text.cannot_be_rated}</p> }.into_any(),
        (false, _) => view! {
            <p class="muted">
                {text.guests_are_casual} " "
                <a href=sign_in_address(SIGN_UP_PAGE)>{text.sign_up_for_rating}</a>
            </p>
        }
        .into_any(),
    }
}
