//! A tournament's settings. The few that most people want come first.

use app::DisplayName;
use app::tournament::{Bye, Format, MAX_ROUNDS, Settings, TieBreak};
use icondata_lu as icons;
use leptos::prelude::*;
use rules::Variant;

use crate::session::Session;
use crate::setup::TimePicker;
use crate::text::t;
use crate::ui::{
    Binding, Form, IconButton, Show, SubmitButton, Submitter, Switch, TextField, bind, segmented,
    select,
};

#[component]
pub fn SettingsForm(
    initial: Settings,
    /// What kind of chess it is can then no longer change.
    has_begun: bool,
    label: &'static str,
    submitter: Submitter,
    on_submit: Callback<Settings>,
) -> impl IntoView {
    let (text, session) = (&t().directing, Session::get());
    let (name, fault) = (RwSignal::new(initial.name.to_string()), RwSignal::new(None));
    let minutes = initial.minutes;
    let settings = RwSignal::new(initial);
    let format = Memo::new(move |_| settings.read().format);
    let submit = move || {
        let named = DisplayName::try_from(name.get_untracked());
        fault.set(named.clone().err());
        named
            .into_iter()
            .for_each(|name| on_submit.run(Settings { name, ..settings.get_untracked() }));
    };
    let formats = move || Format::ALL.map(|format| (format, t().tournaments.format_name(format)));
    let variants = move || {
        [Variant::Standard, Variant::Chess960, Variant::Crazyhouse]
            .map(|variant| (variant, t().setup.variant_name(variant)))
    };
    let round_counts =
        move || (1..=MAX_ROUNDS as u8).map(|count| (count, count.to_string())).collect();
    let lengths = move || {
        let usual = [10, 20, 30, 45, 60, 90, 120, 180, 360, 720];
        usual
            .into_iter()
            .chain((!usual.contains(&minutes)).then_some(minutes))
            .map(|count: u16| (count, count.to_string()))
            .collect()
    };
    let waits =
        move || [1, 2, 5, 10, 15, 30, 60].map(|count: u8| (count, count.to_string())).into();
    let has_rounds = move || format.get() != Format::Arena;
    view! {
        <Form look="stack" submitter on_submit=submit>
            <div class="columns">
                <div class="stack">
                    <TextField label=text.name text=Binding::of(name) />
                    <Show when=move || !has_begun>
                        <div>
                            {segmented("formats", text.format, bind!(settings.format), formats())}
                            <p class="muted">{move || text.format_help(format.get())}</p>
                        </div>
                    </Show>
                    <Show when=move || {
                        format.get() == Format::Swiss
                    }>{select(text.rounds, bind!(settings.rounds), round_counts)}</Show>
                    <Show when=move || {
                        !has_rounds() && !has_begun
                    }>{select(text.minutes, bind!(settings.minutes), lengths)}</Show>
                </div>
                <div class="stack">
                    <TimePicker
                        control=bind!(settings.time_control)
                        is_match=Memo::new(|_| false)
                    />
                    <Show
                        when=has_rounds
                        fallback=move || {
                            view! {
                                <Switch
                                    label=text.berserk
                                    help=text.berserk_help
                                    on=bind!(settings.berserk)
                                />
                            }
                        }
                    >
                        {segmented(
                            "venues",
                            text.venue,
                            bind!(settings.on_screens),
                            [(true, text.on_screens), (false, text.on_boards)],
                        )}
                        <Switch
                            label=text.automatic
                            help=text.automatic_help
                            on=bind!(settings.automatic)
                        />
                    </Show>
                </div>
            </div>
            <details class="more-settings">
                <summary>{text.more}</summary>
                <div class="columns">
                    <div class="stack">
                        <Show when=move || {
                            !has_begun
                        }>
                            {segmented(
                                "variants",
                                t().setup.variant,
                                bind!(settings.variant),
                                variants(),
                            )}
                        </Show>
                        <div>
                            <Show when=move || !has_begun && session.standing().is_organiser>
                                <Switch
                                    label=text.rated
                                    help=text.rated_help
                                    on=bind!(settings.rated)
                                />
                            </Show>
                            <Switch label=text.open_entry on=bind!(settings.open_entry) />
                            <Switch
                                label=text.check_in
                                help=text.check_in_help
                                on=bind!(settings.check_in)
                            />
                        </div>
                        <Show when=move || {
                            format.get() == Format::Swiss
                        }>
                            {segmented(
                                "byes",
                                text.bye_value,
                                bind!(settings.bye),
                                [(Bye::Half, "½"), (Bye::Zero, "0")],
                            )}
                        </Show>
                    </div>
                    <Show when=has_rounds>
                        <div class="stack">
                            {select(text.wait, bind!(settings.wait_minutes), waits)}
                            <TieBreaks settings />
                        </div>
                    </Show>
                </div>
            </details>
            <div class="dialog-foot">
                <p class="problem" role="alert">
                    {move || {
                        fault.get().or(submitter.refusal()).map(|error| t().errors.describe(&error))
                    }}
                </p>
                <SubmitButton submitter look="primary large" label />
            </div>
        </Form>
    }
}

#[component]
fn TieBreaks(settings: RwSignal<Settings>) -> impl IntoView {
    let text = &t().directing;
    let order = Memo::new(move |_| settings.read().order());
    // Points stay first, so that an empty list is not taken for the usual one.
    let change = move |edit: &dyn Fn(&mut Vec<TieBreak>)| {
        let mut order = order.get_untracked();
        edit(&mut order);
        settings.write().tie_breaks = order;
    };
    let row = move |(place, one): (usize, TieBreak)| {
        let name = t().tournaments.tie_break_name(one);
        view! {
            <li>
                <span class="grow">{name.clone()}</span>
                <IconButton
                    icon=icons::LuArrowUp
                    label=text.earlier
                    attr:aria-description=name.clone()
                    idle=place == 1
                    on_press=move || change(&|order| order.swap(place - 1, place))
                />
                <IconButton
                    icon=icons::LuX
                    label=text.leave_out
                    attr:aria-description=name
                    on_press=move || change(&|order| _ = order.remove(place))
                />
            </li>
        }
    };
    let unused = move || {
        let is_unused = |one: &TieBreak| {
            !order.read().contains(one)
                && settings.read().format.system().is_some_and(|system| one.suits(system))
        };
        let named = TieBreak::all()
            .filter(is_unused)
            .map(|one| (Some(one), t().tournaments.tie_break_name(one)));
        [(None, "…".to_owned())].into_iter().chain(named).collect()
    };
    let adding = Binding {
        value: Signal::stored(None),
        set: Callback::new(move |one: Option<TieBreak>| change(&|order| order.extend(one))),
    };
    view! {
        <fieldset>
            <legend>{text.tie_breaks}</legend>
            <ol class="entries tie-breaks">
                {move || order.get().into_iter().enumerate().skip(1).map(row).collect_view()}
            </ol>
            {select(text.add_tie_break, adding, unused)}
        </fieldset>
    }
}
