use leptos::prelude::*;
use rules::Rules;
use rules::game::Seat;

use super::clock::Clock;
use super::company::Company;
use super::controller::Controller;
use crate::addresses::{face_address, person_address};
use crate::board::BoardHandle;
use crate::room::{Material, PlayerBar};
use crate::text::t;

/// Who holds a seat: their name, rating, connection, material and clock.
#[component]
pub fn SeatBar(
    controller: Controller,
    company: Company,
    seat: Seat,
    board: BoardHandle,
) -> impl IntoView {
    let (text, live, info) = (&t().game, controller.live, controller.info.get_untracked());
    let material = Memo::new(move |_| {
        let game = live.read();
        let moves = game.line().moves().take(controller.shown.get());
        Material::of(game.position_at(seat.board, controller.cursor.get()), moves)
    });
    let to_move = Memo::new(move |_| {
        live.read().position_at(seat.board, None).turn() == seat.color && !controller.is_over.get()
    });
    let bot = info.player(seat).and_then(|player| player.bot()).filter(|_| info.boards.len() == 1);
    let rating = info.stats(seat).and_then(|stats| stats.rating);
    let is_partner = live.with_untracked(|game| game.own_seat() == Some(seat.partner()));
    let detail = bot
        .map(|bot| {
            bot.level()
                .map_or_else(|| text.about(bot.rating()), |level| t().setup.level_name(level))
        })
        .or(rating.map(|rating| t().ratings.rating(rating)))
        .or(is_partner.then(|| text.partner.into()));
    let has_company = info.is_between_people();
    let link = Signal::derive(move || {
        let person = controller.info.read().player(seat)?.person().filter(|_| has_company)?;
        Some(person_address(person))
    });
    let change = Memo::new(move |_| {
        let game = live.read();
        game.state
            .rating_changes
            .iter()
            .find(|change| change.seat == seat)
            .map(|change| change.points)
    });
    let is_away = Memo::new(move |_| company.attendance.read().is_absent(seat));
    let connection = move || if is_away.get() { text.away } else { text.here };
    let notes = view! {
        {move || change.get().map(|points| view! { <RatingChange points /> })}
        {link
            .get_untracked()
            .map(|_| {
                view! {
                    <i
                        class="presence"
                        class:away=is_away
                        role="img"
                        aria-label=connection
                        title=connection
                    ></i>
                }
            })}
    };
    let allowance = info.time_control.map(|control| control.0[seat.color]);
    view! {
        <PlayerBar
            color=seat.color
            name=Signal::derive(move || controller.name(seat))
            detail=Signal::stored(detail)
            link
            face=bot.and_then(app::Bot::persona).map(face_address)
            notes=notes.into_any()
            to_move
            material
            board
        >
            {allowance.map(|allowance| view! { <Clock controller seat allowance /> })}
        </PlayerBar>
    }
}

#[component]
pub fn RatingChange(points: i16) -> impl IntoView {
    view! {
        <span class="rating-change" class:loss={points < 0}>
            {t().ratings.change(points)}
        </span>
    }
}
