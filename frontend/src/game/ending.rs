use std::cmp::Ordering;
use std::time::Duration;

use app::GameId;
use icondata_lu as icons;
use leptos::prelude::*;
use model::setup::Choices;
use rules::{Color, Ending};

use super::controller::Controller;
use super::rematch;
use super::seat::RatingChange;
use crate::addresses::{analysis_address, tournament_address, walk_address};
use crate::board::piece_class;
use crate::browser;
use crate::on_demand::on_demand;
use crate::review::EndAccuracy;
use crate::session::Session;
use crate::setup::Launcher;
use crate::sound::Sound;
use crate::text::t;
use crate::ui::{Button, Dialog, LinkButton, Submitter};

/// Time to see the last move before the dialog covers it.
const DELAY: Duration = Duration::from_millis(500);

/// Who has won, as the viewer would say it.
pub fn verdict(controller: Controller, ending: Ending) -> String {
    let game = controller.live.read_untracked();
    let own = game.own_color().map(|own| game.seat(own).team());
    match ending.result.winner() {
        Some(team) if game.is_match() && own == Some(!team) => t().game.other_team_wins.into(),
        Some(team) if game.is_match() && own.is_none() => {
            t().game.team_wins(&controller.team_name(team))
        }
        _ => t().game.verdict(ending.result, own),
    }
}

fn explanation(controller: Controller, ending: Ending) -> String {
    let game = controller.live.read_untracked();
    match game.is_match() && ending != Ending::ABORTED {
        _ if ending == Ending::ABORTED && game.game().has_begun() => t().game.annulled.into(),
        _ if ending == Ending::ABORTED && game.info.fixture.is_some() => {
            t().game.called_off_in_tournament.into()
        }
        true => t()
            .game
            .match_explained(ending.reason, ending.loser().map(|seat| controller.name(seat))),
        false => t().game.ending_explained(ending),
    }
}

/// A match has no review, nor has a game that never began.
fn has_review(controller: Controller) -> bool {
    let game = controller.live.read_untracked();
    let is_aborted = game.state.status.ending == Some(Ending::ABORTED);
    !game.is_match() && !is_aborted && game.played() > 0
}

/// The viewer's side, unless they had both or neither.
fn sole_side(controller: Controller) -> Option<Color> {
    let game = controller.live.read_untracked();
    game.own_color().filter(|&own| !game.info.holds(game.viewer, game.seat(own).opposite()))
}

/// The way back from a finished game to its tournament.
pub fn tournament_link(controller: Controller) -> Option<AnyView> {
    let href =
        tournament_address(controller.live.read_untracked().info.fixture.as_ref()?.tournament);
    let label = t().game.back_to_tournament;
    Some(view! { <LinkButton look="primary" icon=icons::LuSwords label href /> }.into_any())
}

/// The way from a finished game to its review.
#[component]
pub fn ReviewLink(controller: Controller, look: &'static str) -> impl IntoView {
    let href = analysis_address(controller.live.read_untracked().info.id);
    has_review(controller).then(|| {
        view! { <LinkButton look icon=icons::LuMicroscope label=t().game.review href /> }
    })
}

/// Names the ending, when it happens before the viewer's eyes.
#[component]
pub fn EndDialog(controller: Controller) -> impl IntoView {
    let (text, session, launcher) = (&t().game, Session::get(), Launcher::get());
    let (open, ending) = (RwSignal::new(false), controller.memo(|game| game.state.status.ending));
    Effect::new(move |before: Option<()>| {
        if ending.get().is_some() && before.is_some() {
            controller.room.hush();
            controller.room.speaker.play(Sound::End);
            session.refresh();
            browser::after(DELAY, move || open.set(true));
        }
    });
    let body = move || {
        let (game, ending) = (controller.live.read_untracked(), ending.get_untracked()?);
        let winner = ending.result.winner().map(|team| game.seat(team).team());
        let kings = winner.map_or(Color::ALL.to_vec(), |winner| vec![winner]);
        let kings =
            kings.into_iter().map(|color| view! { <i class=piece_class(color.king())></i> });
        let is_host = game.info.is_run_by(game.viewer) && !game.has_rematches();
        let own = game.own_color().map(|own| game.seat(own));
        let opponent =
            own.filter(|_| is_host).and_then(|own| game.info.player(own.opposite())?.bot());
        let change = game.state.rating_changes.iter().find(|change| Some(change.seat) == own);
        let rating = change.map(|&change| {
            view! { <p>{text.your_rating} " " <RatingChange points=change.points /></p> }
        });
        let seen_from = (game.info.id, sole_side(controller));
        let accuracy = has_review(controller).then(|| {
            let figures = on_demand!(panels, seen_from: (GameId, Option<Color>), |(game, own)| {
                view! { <EndAccuracy game own /> }
            });
            view! {
                <div class="end-accuracy" role="status">
                    {figures}
                </div>
            }
        });
        let submitter = Submitter::for_form();
        let busy = submitter.busy;
        let again = Choices::like(&game.info, &launcher.last.read_untracked());
        let against = {
            let again = again.clone();
            move |bot| {
                let choices = Choices { bot, ..again.clone() };
                view! {
                    <Button
                        label=text.try_bot(bot)
                        busy
                        on_press=move || launcher.start_with(submitter, choices.clone())
                    />
                }
            }
        };
        // Only one that this game bears out: up after a win, and down after a loss.
        let direction = winner.zip(own).map(|(winner, own)| match winner == own.team() {
            true => Ordering::Greater,
            false => Ordering::Less,
        });
        let variant = game.info.variant;
        let counts =
            opponent.is_some() && variant == rules::Variant::Standard && !game.state.assisted;
        let strength = move || {
            let strength = session.with(|overview| overview.strength)?.filter(|_| counts)?;
            Some(view! { <p class="muted">{text.your_strength(strength)}</p> })
        };
        let suggestion = move || {
            let suggested = session.suggested_bot(variant)?;
            (suggested.rating().cmp(&opponent?.rating()) == direction?).then_some(suggested)
        };
        let back = tournament_link(controller);
        let can_walk = back.is_none() && has_review(controller) && !session.lacks_stockfish();
        let walk = seen_from.1.filter(|_| can_walk).map(|side| {
            let href = walk_address(game.info.id, side);
            view! { <LinkButton look="primary" icon=icons::LuFootprints label=text.walk href /> }
        });
        Some(view! {
            <div class="verdict">
                <div class="kings">{kings.collect_view()}</div>
                <p class="headline">{verdict(controller, ending)}</p>
                <p class="muted">{explanation(controller, ending)}</p>
                {rating}
                {strength}
                {accuracy}
            </div>
            {rematch::row(controller)}
            {move || submitter.refusal().map(|_| submitter.problem())}
            <div class="dialog-foot">
                <Button
                    attr:data-autofocus=""
                    label=text.see_board
                    on_press=move || open.set(false)
                />
                {move || suggestion().map(&against)}
                {is_host
                    .then(|| {
                        view! {
                            <Button
                                icon=icons::LuRotateCw
                                label=text.play_again
                                busy
                                on_press=move || launcher.start_with(submitter, again.clone())
                            />
                        }
                    })}
                <ReviewLink
                    controller
                    look=if walk.is_some() || back.is_some() { "" } else { "primary" }
                />
                {walk}
                {back}
            </div>
        })
    };
    view! {
        <Dialog
            open
            look="ending"
            title=move || {
                ending.get().map(|ending| text.ending_name(ending.reason)).unwrap_or_default()
            }
        >
            {untrack(body)}
        </Dialog>
    }
}
