//! Forms that password managers understand, and that say why the server refused them.

use app::people::Password;
use app::{DisplayName, Result};
use icondata_lu as icons;
use leptos::prelude::*;

use crate::text::t;
use crate::ui::{Form, IconButton, SubmitButton, Submitter};

#[component]
pub fn AccountForm<Sending: Future<Output = Result<()>> + 'static>(
    /// The words on the button.
    label: &'static str,
    look: &'static str,
    send: impl Fn() -> Sending + Send + Sync + 'static,
    /// What to say when it has worked, if the page stays.
    #[prop(optional)]
    done: &'static str,
    children: Children,
) -> impl IntoView {
    let (submitter, is_done) = (Submitter::for_form(), RwSignal::new(false));
    let submit = move || {
        is_done.set(false);
        submitter.submit(send(), move |()| _ = is_done.try_set(true));
    };
    view! {
        <Form look="account-form" submitter on_submit=submit>
            {children()}
            {submitter.problem()}
            <div class="row">
                <SubmitButton submitter look label />
                <p class="muted" role="status">
                    {move || if is_done.get() { done } else { "" }}
                </p>
            </div>
        </Form>
    }
}

#[component]
pub fn NameField(
    name: RwSignal<String>,
    #[prop(optional)] help: Option<&'static str>,
) -> impl IntoView {
    view! {
        <div class="field">
            <label for="username">{t().account.name}</label>
            <input
                id="username"
                name="username"
                autocomplete="username"
                spellcheck="false"
                required
                maxlength=DisplayName::MAX_CHARS
                aria-describedby=help.map(|_| "username-help")
                bind:value=name
            />
            {help.map(|help| view! { <small id="username-help">{help}</small> })}
        </div>
    }
}

/// A new password can be shown, instead of being typed twice.
#[component]
pub fn PasswordField(
    id: &'static str,
    label: &'static str,
    password: RwSignal<String>,
    #[prop(optional)] is_new: bool,
) -> impl IntoView {
    let (text, shown) = (&t().account, RwSignal::new(false));
    let help = is_new.then(|| format!("{id}-help"));
    view! {
        <div class="field">
            <label for=id>{label}</label>
            <div class="secret">
                <input
                    id=id
                    name=id
                    type=move || if shown.get() { "text" } else { "password" }
                    autocomplete=if is_new { "new-password" } else { "current-password" }
                    autocapitalize="off"
                    spellcheck="false"
                    required
                    minlength=is_new.then_some(Password::MIN_CHARS)
                    aria-describedby=help.clone()
                    bind:value=password
                />
                <IconButton
                    icon=icons::LuEye
                    label=text.show_password
                    pressed=shown
                    on_press=move || shown.update(|shown| *shown = !*shown)
                />
            </div>
            {help
                .map(|id| view! { <small id=id>{text.password_help(Password::MIN_CHARS)}</small> })}
        </div>
    }
}

/// Tells a password manager whose password a form is about.
#[component]
pub fn AccountName(name: RwSignal<String>) -> impl IntoView {
    view! { <input hidden readonly autocomplete="username" prop:value=name /> }
}
