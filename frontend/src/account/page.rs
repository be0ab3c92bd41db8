//! One's own account: name, password, devices, games and leaving.

use app::people::{EXPORT_PATH, SIGN_IN_PAGE, SIGN_UP_PAGE, WhoAmI};
use app::{Person, calls};
use icondata_lu as icons;
use leptos::prelude::*;

use super::form::{AccountForm, AccountName, NameField, PasswordField};
use super::start_afresh;
use crate::addresses::person_address;
use crate::browser;
use crate::session::Session;
use crate::settings::{GuestName, PrivateLink};
use crate::text::t;
use crate::ui::{Button, Dialog, LinkButton, Loading, Submitter, fetch, loaded};

#[component]
pub fn AccountPage() -> impl IntoView {
    let text = &t().account;
    browser::set_title(text.title);
    let show = move |WhoAmI { me, private }| {
        // The page reloads by itself, as a guest or at the sign-in.
        let Some(me) = me else { return view! { <Loading /> }.into_any() };
        let has_account = me.has_account;
        view! {
            <div class="row">
                <h1 class="grow">{text.title}</h1>
                <LinkButton
                    icon=icons::LuCircleUser
                    label=text.profile
                    href=person_address(me.id)
                />
                {has_account.then(|| view! { <SignOut everywhere=false /> })}
            </div>
            {if has_account { member(me, private) } else { guest() }}
        }
        .into_any()
    };
    view! { <div class="page account">{loaded(fetch(calls::people::me), show)}</div> }
}

fn guest() -> AnyView {
    let text = &t().account;
    view! {
        <Part title=text.guest words=text.sign_up_pitch>
            <div class="row">
                <LinkButton look="primary" label=text.sign_up href=SIGN_UP_PAGE />
                <LinkButton label=text.sign_in href=SIGN_IN_PAGE />
            </div>
        </Part>
        <Part title=text.name words=text.guest_name_help>
            <GuestName />
        </Part>
        <Part title=text.devices words=text.guest_devices_help>
            <PrivateLink />
        </Part>
        <Games />
    }
    .into_any()
}

fn member(me: Person, private: bool) -> AnyView {
    let (text, session) = (&t().account, Session::get());
    let saved = RwSignal::new(me.name.map(|name| name.to_string()).unwrap_or_default());
    let name = RwSignal::new(saved.get_untracked());
    let rename = move || async move {
        let chosen = name.get_untracked();
        calls::people::rename(chosen.clone()).await?;
        saved.try_set(chosen);
        session.refresh();
        Ok(())
    };
    let (current, new) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let withdrawn = Trigger::new();
    let change_password = move || async move {
        calls::people::change_password(current.get_untracked(), new.get_untracked()).await?;
        // It has withdrawn any private link.
        withdrawn.notify();
        for field in [current, new] {
            field.try_set(String::new());
        }
        Ok(())
    };
    view! {
        <Part title=text.name words=text.name_help>
            <AccountForm label=text.rename look="" send=rename done=text.renamed>
                <NameField name />
            </AccountForm>
        </Part>
        <Part title=text.password words=text.change_password_help>
            <AccountForm
                label=text.change_password
                look=""
                send=change_password
                done=text.password_changed
            >
                <AccountName name=saved />
                <PasswordField id="current-password" label=text.current_password password=current />
                <PasswordField id="new-password" label=text.new_password password=new is_new=true />
            </AccountForm>
        </Part>
        <Part title=text.devices words=text.devices_help>
            {move || {
                withdrawn.track();
                (!private).then(|| view! { <PrivateLink /> })
            }}
            <SignOut everywhere=true />
        </Part>
        <Games />
        <Deletion name=saved />
    }
    .into_any()
}

#[component]
fn Part(title: &'static str, words: &'static str, children: Children) -> impl IntoView {
    view! {
        <section class="card account-part">
            <div>
                <h2>{title}</h2>
                <p class="muted">{words}</p>
            </div>
            <div class="account-controls">{children()}</div>
        </section>
    }
}

#[component]
fn SignOut(everywhere: bool) -> impl IntoView {
    let (text, submitter) = (&t().account, Submitter::for_buttons());
    let sign_out =
        move || submitter.submit(calls::people::sign_out(everywhere), |()| start_afresh("/"));
    let label = if everywhere { text.sign_out_everywhere } else { text.sign_out };
    view! { <Button icon=icons::LuLogOut label busy=submitter.busy on_press=sign_out /> }
}

#[component]
fn Games() -> impl IntoView {
    let text = &t().account;
    view! {
        <Part title=text.games words=text.games_help>
            <LinkButton icon=icons::LuDownload label=text.export href=EXPORT_PATH download=true />
        </Part>
    }
}

#[component]
fn Deletion(name: RwSignal<String>) -> impl IntoView {
    let (text, open) = (&t().account, RwSignal::new(false));
    let confirmation = move || {
        let password = RwSignal::new(String::new());
        let send = move || async move {
            calls::people::delete_account(password.get_untracked()).await?;
            start_afresh("/");
            Ok(())
        };
        view! {
            <p>{text.delete_warning}</p>
            <div data-autofocus>
                <AccountForm label=text.delete_for_good look="danger" send>
                    <PasswordField id="last-password" label=text.password password />
                    <AccountName name />
                </AccountForm>
            </div>
        }
    };
    view! {
        <Part title=text.leaving words=text.delete_help>
            <Button icon=icons::LuTrash2 label=text.delete on_press=move || open.set(true) />
        </Part>
        <Dialog open title=text.delete>
            {confirmation()}
        </Dialog>
    }
}
