//! The club's settings. Each applies as it is changed.

use app::policy::{ChatMode, ClubSettings, Importers};
use app::{DisplayName, Error, Result, calls};
use futures::FutureExt;
use leptos::prelude::*;

use super::Desk;
use crate::session::Session;
use crate::text::t;
use crate::ui::{
    Binding, Button, Form, Show, SubmitButton, Submitter, Switch, TextField, Toasts, segmented,
};

#[derive(Clone, Copy)]
struct Changer {
    /// What has been asked for, until the server's word replaces it.
    shown: RwSignal<ClubSettings>,
    session: Session,
}

impl Changer {
    fn change(
        self,
        submitter: Submitter,
        edit: impl FnOnce(&mut ClubSettings),
        then: impl FnOnce(()) + 'static,
    ) {
        let before = self.shown.get_untracked();
        self.shown.update(edit);
        let call = calls::organiser::change_settings(before, self.shown.get_untracked());
        let go_back = move |outcome: &Result<()>| {
            _ = outcome.is_err().then(|| self.shown.try_set(untrack(|| self.session.club())))
        };
        submitter.submit(call.inspect(go_back), then);
    }

    fn field<T: Clone + Send + Sync>(self, field: fn(&mut ClubSettings) -> &mut T) -> Binding<T> {
        let submitter = Submitter::for_list();
        let set = move |value| match submitter.busy.get_untracked() {
            true => self.shown.notify(),
            false => self.change(submitter, |settings| *field(settings) = value, drop),
        };
        Binding {
            value: Signal::derive(move || field(&mut self.shown.get()).clone()),
            set: Callback::new(set),
        }
    }
}

#[component]
pub fn Settings() -> impl IntoView {
    let (text, desk, session) = (&t().organiser, Desk::get(), Session::get());
    let changer = Changer { shown: RwSignal::new(untrack(|| session.club())), session };
    Effect::new(move || changer.shown.set(session.club()));
    let (network, submitter) = (desk.watch(calls::organiser::network), Submitter::for_buttons());
    let is_open = Binding {
        value: Signal::derive(move || {
            // It goes back if it is refused.
            submitter.busy.track();
            network.get().is_some_and(|network| network.is_open)
        }),
        set: Callback::new(move |open| {
            desk.act(submitter, calls::organiser::open_network(open), drop)
        }),
    };
    let is_private = move || network.get().is_some_and(|network| network.is_private);
    let invitation = RwSignal::new(None);
    let chats = [ChatMode::Free, ChatMode::Phrases, ChatMode::Off].into_iter().zip(text.chat_modes);
    let importers = [Importers::Everyone, Importers::Members, Importers::Organisers]
        .into_iter()
        .zip(text.importer_names);
    let name = |settings: &ClubSettings| {
        settings.name.as_ref().map(ToString::to_string).unwrap_or_default()
    };
    let set_name = |settings: &mut ClubSettings, typed: String| {
        settings.name = (!typed.trim().is_empty())
            .then(|| DisplayName::try_from(typed))
            .transpose()
            .map_err(|fault: Error| t().errors.describe(&fault))?;
        Ok(())
    };
    let set_quota = |settings: &mut ClubSettings, typed: String| {
        settings.quota_mb = typed.trim().parse().or(Err(t().organiser.bad_quota))?;
        Ok(())
    };
    view! {
        <div class="columns">
            <section class="card stack">
                <h2>{text.who_comes}</h2>
                <TextSetting changer label=text.club_name read=name write=set_name />
                <div>
                    <Show
                        when=move || network.get().is_some_and(|network| !network.is_fixed)
                        fallback=move || {
                            view! {
                                <p class="muted">
                                    {move || network.get().map(|_| text.network_fixed)}
                                </p>
                            }
                        }
                    >
                        <Switch label=text.let_in help=text.let_in_help on=is_open />
                    </Show>
                    <Show
                        when=move || !is_private()
                        fallback=|| view! { <p class="muted">{text.always_private}</p> }
                    >
                        <Switch
                            label=text.strangers
                            help=text.strangers_help
                            on=changer.field(|it| &mut it.strangers)
                        />
                    </Show>
                    <Switch
                        label=text.names_required
                        help=text.names_required_help
                        on=changer.field(|it| &mut it.names_required)
                    />
                </div>
                <Show when=move || is_private() || !changer.shown.read().strangers>
                    <div class="row">
                        <Button
                            label=text.invite
                            busy=submitter.busy
                            on_press=move || {
                                submitter
                                    .submit(
                                        calls::organiser::invite(),
                                        move |code| _ = invitation.try_set(Some(code)),
                                    )
                            }
                        />
                        <p role="status">
                            {move || invitation.get().map(|code: String| text.invitation(&code))}
                        </p>
                    </div>
                </Show>
            </section>
            <section class="card stack">
                <h2>{text.what_they_do}</h2>
                {segmented("chat-modes", t().game.chat, changer.field(|it| &mut it.chat), chats)}
                <Switch
                    label=text.engine_help
                    help=text.engine_help_help
                    on=changer.field(|it| &mut it.engine_help)
                />
                {segmented(
                    "importers",
                    text.importers,
                    changer.field(|it| &mut it.importers),
                    importers,
                )}
                <TextSetting
                    changer
                    label=text.quota
                    read=|settings| settings.quota_mb.to_string()
                    write=set_quota
                />
                <Switch
                    label=text.members_run
                    help=text.members_run_help
                    on=changer.field(|it| &mut it.members_run_tournaments)
                />
                <Switch
                    label=text.downloads
                    help=text.downloads_help
                    on=changer.field(|it| &mut it.game_downloads)
                />
                <Switch
                    label=text.nightly
                    help=text.nightly_help
                    on=changer.field(|it| &mut it.nightly_backups)
                />
            </section>
        </div>
    }
}

#[component]
fn TextSetting(
    changer: Changer,
    label: &'static str,
    read: fn(&ClubSettings) -> String,
    write: fn(&mut ClubSettings, String) -> Result<(), String>,
) -> impl IntoView {
    let (submitter, toasts, fault) = (Submitter::for_form(), Toasts::get(), RwSignal::new(None));
    let typed = RwSignal::new(read(&changer.shown.read_untracked()));
    let submit = move || {
        let mut changed = changer.shown.get_untracked();
        fault.set(write(&mut changed, typed.get_untracked()).err());
        if fault.read_untracked().is_none() && !submitter.busy.get_untracked() {
            changer.change(
                submitter,
                |settings| *settings = changed,
                move |()| toasts.show(t().organiser.saved),
            );
        }
    };
    view! {
        <Form submitter on_submit=submit>
            <div class="row end">
                <div class="grow">
                    <TextField label text=Binding::of(typed) />
                </div>
                <SubmitButton submitter label=t().general.save />
            </div>
            <p class="problem" role="alert">
                {move || {
                    fault
                        .get()
                        .or_else(|| submitter.refusal().map(|error| t().errors.describe(&error)))
                }}
            </p>
        </Form>
    }
}
