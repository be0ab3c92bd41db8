use app::organiser::CARD_PAGE;
use app::people::{SIGN_IN_PAGE, SIGN_UP_PAGE};
use app::{DisplayName, Result, calls};
use leptos::prelude::*;
use leptos_router::hooks::use_location;

use crate::addresses::WALL_PAGE;
use crate::on_demand::on_demand;
use crate::session::Session;
use crate::text::t;
use crate::ui::{Dialog, Form, Show, SubmitButton, Submitter};

/// The name that a guest is typing for themselves.
#[derive(Clone, Copy)]
pub struct TypedName {
    typed: RwSignal<String>,
    session: Session,
}

impl TypedName {
    pub fn new() -> Self {
        Self { typed: RwSignal::default(), session: Session::get() }
    }

    pub fn is_wanted(self) -> bool {
        self.session.me().is_some_and(|me| me.name.is_none())
    }

    /// Does nothing if none has been typed: a guest may stay nameless.
    pub async fn save(self) -> Result<()> {
        let typed = self.typed.try_get_untracked().unwrap_or_default();
        if !typed.trim().is_empty() {
            calls::people::rename(typed).await?;
            self.session.refresh();
        }
        Ok(())
    }

    pub fn field(self) -> impl IntoView {
        let typed = self.typed;
        view! {
            <label class="field grow">
                {t().club.your_name}
                <input
                    bind:value=typed
                    maxlength=DisplayName::MAX_CHARS
                    autocomplete="nickname"
                    placeholder=t().club.name_help
                />
            </label>
        }
    }
}

/// Asks a guest who has no name for one.
#[component]
pub fn NameForm() -> impl IntoView {
    let (name, submitter) = (TypedName::new(), Submitter::for_form());
    view! {
        <Show when=move || name.is_wanted()>
            <Form submitter on_submit=move || submitter.submit(name.save(), drop)>
                <div class="row end">
                    {name.field()} <SubmitButton submitter label=t().general.save />
                </div>
                {submitter.problem()}
            </Form>
        </Show>
    }
}

/// Where a club requires names, asks for one on each page but those that would give one.
#[component]
pub fn NameDemand() -> impl IntoView {
    let (session, here, open) = (Session::get(), use_location(), RwSignal::new(false));
    let is_due = Memo::new(move |_| {
        let is_nameless =
            session.me().is_some_and(|me| me.name.is_none()) && !session.standing().is_organiser;
        let page = here.pathname.get();
        let is_exempt =
            [SIGN_IN_PAGE, SIGN_UP_PAGE, CARD_PAGE, WALL_PAGE, "/link"].contains(&page.as_str());
        (session.club().names_required && is_nameless && !is_exempt).then_some(page)
    });
    Effect::new(move || open.set(is_due.read().is_some()));
    view! {
        <Dialog open title=t().club.name_required>
            {on_demand!(people, view! { <NameForm /> })}
        </Dialog>
    }
}
