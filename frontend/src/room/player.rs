use leptos::prelude::*;
use rules::shakmaty::ByRole;
use rules::{ByColor, Color, Move, Position, Role, Rules, material};

use crate::board::{BoardHandle, Pocket, piece_class};
use crate::text::t;

/// The pieces beside the board and who is ahead, at one moment of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Material {
    /// Captured pieces, or in a drop variant those in hand.
    pieces: ByColor<ByRole<u8>>,
    in_hand: bool,
    white_lead: i32,
}

impl Material {
    pub fn of<'a>(now: &Position, moves: impl Iterator<Item = (&'a Position, Move)>) -> Self {
        match now.pockets() {
            Some(&pieces) => Self { pieces, in_hand: true, white_lead: 0 },
            None => Self {
                pieces: material::captures(moves),
                in_hand: false,
                white_lead: material::balance(now.board()),
            },
        }
    }
}

/// A name that is too long loses its middle, and keeps a level or a guest's number at its end.
fn split_off_number(name: &str) -> (&str, &str) {
    const LONGEST_END: usize = 8;
    let starts_number = |&at: &usize| name[at + 1..].starts_with(|c: char| c.is_ascii_digit());
    let space = name.rmatch_indices(' ').map(|(at, _)| at).find(starts_number);
    name.split_at(space.filter(|at| name.len() - at <= LONGEST_END).unwrap_or(name.len()))
}

/// A player's name, and their captures or pocket. `children` is their clock, if they have one.
#[component]
pub fn PlayerBar(
    color: Color,
    #[prop(into)] name: Signal<String>,
    #[prop(optional, into)] detail: Signal<Option<String>>,
    /// Where the name leads.
    #[prop(optional, into)]
    link: Signal<Option<String>>,
    /// A picture of the player, beside their king.
    #[prop(optional_no_strip)]
    face: Option<String>,
    /// More to show after the name.
    #[prop(optional)]
    notes: Option<AnyView>,
    #[prop(into)] to_move: Signal<bool>,
    material: Memo<Material>,
    /// The board that pieces in hand are dropped on.
    #[prop(optional)]
    board: Option<BoardHandle>,
    children: Children,
) -> impl IntoView {
    let in_hand = Memo::new(move |_| material.read().in_hand);
    let held = Signal::derive(move || material.read().pieces[color]);
    let captures = move || {
        let Material { pieces, white_lead, .. } = material.get();
        let (pieces, lead) = (pieces[color], white_lead * color.fold_wb(1, -1));
        let groups = Role::ALL.into_iter().rev().filter(|&role| pieces[role] > 0).map(|role| {
            let copies =
                (0..pieces[role]).map(|_| view! { <i class=piece_class(role.of(!color))></i> });
            view! { <span>{copies.collect_view()}</span> }
        });
        view! {
            <div class="material" role="img" aria-label=t().board.material(pieces, lead)>
                <div class="taken">{groups.collect_view()}</div>
                {(lead > 0).then(|| format!("+{lead}"))}
            </div>
        }
    };
    view! {
        <div class="player" class:to-move=to_move data-color=color.to_string()>
            <i class=piece_class(color.king()) role="img" aria-label=t().board.color(color)></i>
            {face.map(|face| view! { <img class="face" src=face alt="" /> })}
            <div class="who">
                <p>
                    <a href=link title=name>
                        <strong>
                            {move || name.with(|name| split_off_number(name).0.to_owned())}
                        </strong>
                        <b>{move || name.with(|name| split_off_number(name).1.to_owned())}</b>
                    </a>
                    " "
                    {notes}
                </p>
                <div class="under">
                    <span class="muted">{detail}</span>
                    {move || (!in_hand.get()).then_some(captures)}
                </div>
            </div>
            {move || in_hand.get().then(|| view! { <Pocket color held board /> })}
            {children()}
        </div>
    }
}
