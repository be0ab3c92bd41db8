use icondata_lu as icons;
use leptos::prelude::*;
use rules::Variant;

use super::company::Company;
use super::controller::Controller;
use crate::addresses::tournament_address;
use crate::text::t;
use crate::ui::Icon;

/// What is being played, who is watching, and the score of a run of rematches. A game of
/// standard chess that nobody else is in needs none of it.
#[component]
pub fn Terms(controller: Controller, company: Company) -> impl IntoView {
    let (text, info) = (&t().game, controller.info.get_untracked());
    let spectators = Memo::new(move |_| company.attendance.read().presence.spectators);
    let watchers = move || {
        (spectators.get() > 0).then(|| {
            view! {
                <p class="spectators">
                    <Icon icon=icons::LuEye />
                    {text.spectators(spectators.get())}
                </p>
            }
        })
    };
    let scores = (info.game_number > 1).then(|| {
        let scores = info.seats().map(|(seat, _)| {
            view! {
                <li>
                    <span>{move || controller.name(seat)}</span>
                    " "
                    <strong>{move || text.points(controller.live.read().half_points(seat))}</strong>
                </li>
            }
        });
        view! {
            <ul class="scores" aria-label=text.score>
                {scores.collect_view()}
            </ul>
        }
    });
    let fixture = info.fixture.as_ref().map(|fixture| {
        let href = tournament_address(fixture.tournament);
        view! { <a href=href>{text.fixture(fixture)}</a> }
    });
    (fixture.is_some() || info.is_between_people() || info.variant != Variant::Standard).then(
        || {
            view! {
                <div class="terms">
                    <p>{fixture} " " {text.terms(&info)}</p>
                    {watchers}
                    {scores}
                </div>
            }
        },
    )
}
