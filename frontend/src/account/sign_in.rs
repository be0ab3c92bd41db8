//! Signing in and up: the only pages that a private club shows to strangers.

use app::calls;
use app::organiser::CARD_PAGE;
use app::people::{SIGN_IN_PAGE, SIGN_UP_PAGE, WhoAmI};
use leptos::prelude::*;

use super::form::{AccountForm, NameField, PasswordField};
use super::start_afresh;
use crate::browser;
use crate::navigation::{Navigator, address};
use crate::text::t;
use crate::ui::{Loading, fetch, loaded};

#[component]
pub fn SignInPage() -> impl IntoView {
    let text = &t().account;
    form_page(text.sign_in, move |WhoAmI { private, .. }, onward| {
        let (name, password) = (RwSignal::default(), RwSignal::default());
        let send = move || async move {
            calls::people::sign_in(name.get_untracked(), password.get_untracked()).await?;
            onward.go();
            Ok(())
        };
        view! {
            <p class="muted">{if private { text.private_club } else { text.sign_in_pitch }}</p>
            <AccountForm label=text.sign_in look="primary large" send>
                <NameField name />
                <PasswordField id="password" label=text.password password />
            </AccountForm>
            <p>{text.no_account} " " <a href=onward.through(SIGN_UP_PAGE)>{text.sign_up}</a></p>
            <p>
                <a href=CARD_PAGE>{text.card_title}</a>
            </p>
            <details>
                <summary>{text.forgotten}</summary>
                <p class="muted">{text.forgotten_help}</p>
            </details>
        }
        .into_any()
    })
}

#[component]
pub fn SignUpPage() -> impl IntoView {
    let text = &t().account;
    form_page(text.sign_up, move |WhoAmI { me, private }, onward| {
        let known = me.and_then(|me| me.name).map(|name| name.to_string());
        let (name, password) = (RwSignal::new(known.unwrap_or_default()), RwSignal::default());
        let invitation = RwSignal::new(onward.invitation.get_value().unwrap_or_default());
        let send = move || async move {
            let [name, password, code] = [name, password, invitation].map(|s| s.get_untracked());
            calls::people::sign_up(name, password, code).await?;
            onward.go();
            Ok(())
        };
        let invitation_field = move || {
            view! {
                <label class="field">
                    {text.invitation}
                    <input
                        name="invitation"
                        autocomplete="off"
                        autocapitalize="off"
                        spellcheck="false"
                        required
                        bind:value=invitation
                    />
                </label>
            }
        };
        view! {
            <p class="muted">{if private { text.invitation_help } else { text.sign_up_pitch }}</p>
            <AccountForm label=text.sign_up look="primary large" send>
                {private.then(invitation_field)}
                <NameField name help=text.name_help />
                <PasswordField id="password" label=text.password password is_new=true />
            </AccountForm>
            <p>{text.has_account} " " <a href=onward.through(SIGN_IN_PAGE)>{text.sign_in}</a></p>
        }
        .into_any()
    })
}

/// Where the visitor was going, and the invitation that they came with.
#[derive(Clone, Copy)]
struct Onward {
    next: StoredValue<String>,
    invitation: StoredValue<Option<String>>,
}

impl Onward {
    fn from_address(navigator: Navigator) -> Self {
        let next = navigator.parameter("next").filter(|next| next.starts_with('/'));
        // A redirect carries the fragment over to this page.
        let fragment = location().hash().unwrap_or_default();
        Self {
            next: StoredValue::new(next.unwrap_or_else(|| "/".to_owned()) + &fragment),
            invitation: StoredValue::new(navigator.parameter("invitation")),
        }
    }

    fn through(self, page: &str) -> String {
        let mut query = vec![("next", self.next.get_value())];
        query.extend(self.invitation.get_value().map(|code| ("invitation", code)));
        address(page, &query)
    }

    fn go(self) {
        start_afresh(&self.next.try_get_value().unwrap_or_default());
    }
}

/// Someone who is signed in already goes straight on.
fn form_page(
    title: &'static str,
    form: impl Fn(WhoAmI, Onward) -> AnyView + Send + 'static,
) -> AnyView {
    browser::set_title(title);
    let onward = untrack(|| Onward::from_address(Navigator::get()));
    let show = move |who: WhoAmI| {
        if who.me.as_ref().is_some_and(|me| me.has_account) {
            onward.go();
            return view! { <Loading /> }.into_any();
        }
        view! {
            <div class="card sign-in">
                <h1>{title}</h1>
                {form(who, onward)}
            </div>
        }
        .into_any()
    };
    view! { <div class="page">{loaded(fetch(calls::people::me), show)}</div> }.into_any()
}
