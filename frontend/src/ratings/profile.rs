use app::people::{AccountFault, SIGN_UP_PAGE};
use app::ratings::{Profile, RatingHistory, Record, Strength};
use app::{PersonId, calls};
use icondata_lu as icons;
use leptos::prelude::*;
use leptos_router::hooks::use_params_map;

use super::graph::RatingGraph;
use super::results::{PastGameRow, RecordCard};
use crate::addresses::sign_in_address;
use crate::browser;
use crate::club::PersonActions;
use crate::library::OpeningLinks;
use crate::session::Session;
use crate::text::t;
use crate::tournaments::Placings;
use crate::ui::{Binding, For, LinkButton, fetch, loaded, segmented};

#[component]
pub fn ProfilePage() -> impl IntoView {
    let params = use_params_map();
    browser::set_title(t().ratings.player);
    let profile = fetch(move || {
        let id = params.read().get("id").and_then(|id| id.parse().ok());
        async move { calls::ratings::profile(PersonId(id.ok_or(AccountFault::NoSuchPerson)?)).await }
    });
    view! { <div class="page profile">{loaded(profile, show)}</div> }
}

fn show(profile: Profile) -> impl IntoView {
    let (text, session) = (&t().ratings, Session::get());
    let Profile { person, ratings, strength, against_caller, computer_score, recent, .. } = profile;
    let (id, is_own, has_account) = (person.id, against_caller.is_none(), person.has_account);
    let name = session.name_of(&person);
    browser::set_title(&name);
    let played_as = person.name_in_pgn();
    let since = browser::local_date(profile.joined_at);
    let insights = format!("/insights?person={}", person.id.0);
    let actions = match is_own {
        true => {
            view! { <LinkButton icon=icons::LuKeyRound label=t().account.title href="/account" /> }
                .into_any()
        }
        false => view! { <PersonActions person /> }.into_any(),
    };
    // The visitor reads it from their own side.
    let head_to_head = against_caller.map(|Record { wins, draws, losses }| {
        let record = Record { wins: losses, draws, losses: wins };
        view! { <RecordCard title=text.head_to_head record /> }
    });
    let note = computer_score.map(|score| text.computer_score(score.points, score.best_level));
    let games = match recent.is_empty() {
        true => view! { <p class="muted">{text.no_recent}</p> }.into_any(),
        false => {
            let rows = recent.into_iter().map(|game| view! { <PastGameRow game /> });
            view! { <ul>{rows.collect_view()}</ul> }.into_any()
        }
    };
    view! {
        <div class="row profile-head">
            <div class="grow">
                <h1>{name}</h1>
                <p class="muted">
                    {if has_account { text.member_since(&since) } else { text.guest_since(&since) }}
                </p>
                <OpeningLinks name=played_as />
            </div>
            {actions}
            <LinkButton icon=icons::LuChartLine label=t().insights.title href=insights />
        </div>
        <div class="profile-body">
            <div class="stack">
                {strength.map(|strength| view! { <StrengthCard strength /> })}
                <section class="card stack">
                    <h2>{text.ratings}</h2>
                    {rating_panel(ratings, has_account, is_own)}
                </section>
            </div>
            <div class="stack records">
                {head_to_head} <Placings person=id />
                <RecordCard title=text.against_people record=profile.against_people />
                <RecordCard title=text.against_computer record=profile.against_computer note />
            </div>
            <section class="card stack">
                <h2>{text.recent}</h2>
                {games}
            </section>
        </div>
    }
}

#[component]
fn StrengthCard(strength: Strength) -> impl IntoView {
    let text = &t().ratings;
    view! {
        <section class="card stack">
            <h2>{text.strength(&t().game.about_own(strength.rating))}</h2>
            <p class="muted">{text.strength_help(strength.history.len() as u32 - 1)}</p>
            <RatingGraph history=strength.history />
        </section>
    }
}

fn rating_panel(ratings: Vec<RatingHistory>, has_account: bool, is_own: bool) -> AnyView {
    let text = &t().ratings;
    let Some(most_played) = (0..ratings.len()).max_by_key(|&index| ratings[index].games) else {
        let sign_up = || {
            view! {
                <div>
                    <LinkButton label=t().account.sign_up href=sign_in_address(SIGN_UP_PAGE) />
                </div>
            }
        };
        return view! {
            <p class="muted">{if has_account { text.unrated } else { text.guest_unrated }}</p>
            {(is_own && !has_account).then(sign_up)}
        }
        .into_any();
    };
    let chosen = RwSignal::new(most_played);
    let tiles = ratings.iter().map(|&RatingHistory { category, rating, games, .. }| {
        view! {
            {text.category(category)}
            " "
            <strong>{text.rating(rating)}</strong>
            " "
            <small>{text.games(games)}</small>
        }
    });
    let choice = segmented("categories", text.kind, Binding::of(chosen), tiles.enumerate());
    // As a keyed list of one, the last graph is torn down instead of being patched.
    let graph =
        move |index: usize| view! { <RatingGraph history=ratings[index].history.clone() /> };
    view! {
        {choice}
        <For each=move || [chosen.get()] key=|index| *index children=graph />
    }
    .into_any()
}
