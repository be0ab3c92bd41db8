use leptos::prelude::*;
use rules::{Position, Role, Rules, Square, Variant};

use crate::board::Diagram;
use crate::browser;
use crate::room::KeyList;
use crate::text::t;

/// Positions that show off each piece. The rules supply the dots.
const EXAMPLES: [(Role, &str, Square); 6] = [
    (Role::King, "7k/8/8/8/3K4/8/8/8", Square::D4),
    (Role::Queen, "6k1/8/8/8/3Q4/8/8/7K", Square::D4),
    (Role::Rook, "6k1/3p4/8/8/3R4/8/8/7K", Square::D4),
    (Role::Bishop, "6k1/p7/8/8/3B4/8/8/7K", Square::D4),
    (Role::Knight, "6k1/8/8/2ppp3/3N4/8/8/7K", Square::D4),
    (Role::Pawn, "6k1/8/8/8/8/4n3/3P4/7K", Square::D2),
];

#[component]
pub fn GuidePage() -> impl IntoView {
    let text = &t().guide;
    browser::set_title(t().general.guide);
    let pieces = EXAMPLES.map(|(role, fen, from)| {
        let position = Position::from_fen(fen, Variant::Standard).unwrap_or_default();
        // The kings are only there to make the position legal.
        let mut shown = position.board().clone();
        shown.kings().without(from).into_iter().for_each(|king| shown.discard_piece_at(king));
        view! {
            <li class="card game-card">
                <Diagram fen=shown.to_string() dots=position.targets(from) />
                <div>
                    <h3>{t().board.role(role)}</h3>
                    <p>{t().errors.how_it_moves(role)}</p>
                </div>
            </li>
        }
    });
    let topics = |topics: &'static [(&str, &str)]| {
        let topics = topics.iter().map(|&(title, words)| {
            view! {
                <div>
                    <h3>{title}</h3>
                    <p>{words}</p>
                </div>
            }
        });
        view! { <div class="topics">{topics.collect_view()}</div> }
    };
    view! {
        <div class="page guide">
            <h1>{t().general.guide}</h1>
            <p class="lead">{text.aim}</p>
            <h2>{text.pieces_title}</h2>
            <ul class="cards">{pieces}</ul>
            <h2>{text.rules_title}</h2>
            {topics(text.rules)}
            <h2>{text.board_title}</h2>
            {topics(text.board)}
            <h2>{text.keys_title}</h2>
            <KeyList />
            <h2>{text.credits_title}</h2>
            {topics(text.credits)}
        </div>
    }
}
