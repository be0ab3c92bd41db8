use leptos::prelude::*;
use model::geometry::View;
use model::scene::squares_of;
use rules::shakmaty::fen::Fen;
use rules::{Bitboard, Color, Square, UciMove};

use super::piece_class;

/// A picture of a position, as decoration beside words that say what it is.
#[component]
pub fn Diagram(
    #[prop(into)] fen: String,
    #[prop(default = Color::White)] orientation: Color,
    #[prop(optional_no_strip)] last_move: Option<UciMove>,
    #[prop(optional)] dots: Bitboard,
) -> impl IntoView {
    let board =
        Fen::from_ascii(fen.as_bytes()).map(|fen| fen.into_setup().board).unwrap_or_default();
    let at = |square: Square, class: String| {
        let (column, row) = View(orientation).cell(square);
        view! { <i class=class style:grid-area=format!("{} / {}", row + 1, column + 1)></i> }
    };
    let tints = last_move.into_iter().flat_map(squares_of).map(|square| at(square, "last".into()));
    let dots = dots.into_iter().map(|square| at(square, "dot".into()));
    let pieces = board.iter().map(|(square, piece)| at(square, piece_class(piece)));
    view! {
        <div class="diagram" aria-hidden="true">
            {tints.chain(pieces).chain(dots).collect_view()}
        </div>
    }
}
