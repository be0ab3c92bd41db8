//! All the tournaments, and the ways to make another.

use app::tournament::{IMPORT_PATH, Listed, Settings, TournamentId, trf};
use app::{DisplayName, Error, calls};
use icondata_lu as icons;
use leptos::prelude::*;
use web_sys::XmlHttpRequest;

use super::form::SettingsForm;
use crate::addresses::tournament_address;
use crate::browser;
use crate::club::live_lobby;
use crate::importer::upload;
use crate::navigation::Navigator;
use crate::session::Session;
use crate::socket::Socket;
use crate::text::t;
use crate::ui::{Button, Dialog, Empty, Icon, Show, Submitter, fetch, loaded};

#[component]
pub fn TournamentsPage() -> impl IntoView {
    let (text, session, navigator, news) =
        (&t().tournaments, Session::get(), Navigator::get(), Socket::get().news);
    browser::set_title(t().general.tournaments);
    let all = fetch(move || {
        news.inbox.track();
        calls::tournament::list(true)
    });
    let may_run = move || {
        session.standing().is_organiser
            || session.club().members_run_tournaments
                && session.me().is_some_and(|me| me.has_account)
    };
    let (is_creating, lobby) = (RwSignal::new(false), live_lobby());
    let open = move |id: TournamentId| navigator.go(&tournament_address(id));
    let form = move || {
        let present = lobby.get_untracked().map_or(0, |lobby| lobby.online as usize);
        let usual = Settings::for_field(present);
        let name = DisplayName::try_from(text.usual_name.to_owned()).unwrap_or(usual.name);
        let submitter = Submitter::for_form();
        let create = move |settings| submitter.submit(calls::tournament::create(settings), open);
        view! {
            <p class="muted">{text.present(present)}</p>
            <SettingsForm
                initial=Settings { name, ..usual }
                has_begun=false
                label=text.create
                submitter
                on_submit=Callback::new(create)
            />
        }
    };
    let importing = Submitter::for_form();
    let import = move |input: web_sys::HtmlInputElement| {
        let Some(file) = input.files().and_then(|files| files.item(0)) else { return };
        let send = async move {
            let request = XmlHttpRequest::new().or(Err(Error::Unreachable))?;
            upload(&request, IMPORT_PATH, &file, trf::MAX_BYTES as u64, drop)
                .await
                .unwrap_or(Err(Error::Unreachable))
        };
        importing.submit(send, open);
        input.set_value("");
    };
    let row = |Listed { id, name, format, stage, entrants, is_entered, since, .. }| {
        let facts = [text.format_name(format), text.players(entrants), browser::local_date(since)]
            .join(" · ");
        view! {
            <li>
                <p class="grow">
                    <a href=tournament_address(id)>{name.to_string()}</a>
                    " "
                    <small>{facts}</small>
                </p>
                <span class:accent=is_entered>{text.stage_name(stage)}</span>
            </li>
        }
    };
    let rows = move |all: Vec<Listed>| match all.is_empty() {
        true => {
            view! { <Empty icon=icons::LuSwords title=text.none words=text.none_help /> }.into_any()
        }
        false => view! { <ul class="card entries">{all.into_iter().map(row).collect_view()}</ul> }
            .into_any(),
    };
    view! {
        <div class="page tournaments">
            <div class="row">
                <h1 class="grow">{t().general.tournaments}</h1>
                <Show when=may_run fallback=|| view! { <p class="muted">{text.who_creates}</p> }>
                    <Show when=move || session.standing().is_organiser>
                        <label class="button file-button">
                            <Icon icon=icons::LuUpload />
                            {text.import}
                            <input
                                type="file"
                                disabled=importing.busy
                                on:change:target=move |e| import(e.target())
                            />
                        </label>
                    </Show>
                    <Button
                        look="primary"
                        icon=icons::LuPlus
                        label=text.new
                        on_press=move || is_creating.set(true)
                    />
                </Show>
            </div>
            {importing.problem()}
            {loaded(all, rows)}
            <Dialog open=is_creating title=text.new look="wide">
                {untrack(form)}
            </Dialog>
        </div>
    }
}
