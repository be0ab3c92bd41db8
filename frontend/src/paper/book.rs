//! One game in type.

use app::library::LaxDate;
use leptos::prelude::*;
use model::book::{Figure, Paragraph, paragraphs};
use model::replay::{known_tag, title};
use model::sheet::Inline;
use rules::pgn::{PgnGame, Tags};
use rules::{Color, GameResult};

use crate::library::score;
use crate::text::t;

/// Deeper variations are indented no further, or they would run out of room.
const MAX_INDENT: usize = 4;

/// What a game is known by, and a line of what else there is to say of it.
pub fn heading(tags: &Tags) -> (String, String) {
    let tag = |name: &str| known_tag(tags, name);
    let player = |color: Color| {
        let side = color.fold_wb("White", "Black");
        let rating = tag(&format!("{side}Elo")).map(|rating| format!(" ({rating})"));
        tag(side).map(|name| name + &rating.unwrap_or_default())
    };
    let pairing = Color::ALL.map(player).iter().any(Option::is_some).then(|| {
        let [white, black] =
            Color::ALL.map(|color| player(color).unwrap_or_else(|| t().board.color(color)));
        t().game.versus(&white, &black)
    });
    let date = tag("Date").and_then(|date| date.parse::<LaxDate>().ok()).map(String::from);
    let (site, round) = (tag("Site").filter(|site| !site.contains("://")), tag("Round"));
    let mut all =
        [pairing, title(tags), site, round.map(|round| t().paper.round(&round)), date, tag("ECO")]
            .into_iter()
            .flatten();
    (all.next().unwrap_or_default(), all.collect::<Vec<_>>().join(" · "))
}

#[component]
pub fn Chapter(game: PgnGame) -> impl IntoView {
    let (name, facts) = heading(&game.tags);
    let result = (game.result != GameResult::Unknown)
        .then(|| view! { <p class="main-line">{score(game.result)}</p> });
    view! {
        <article>
            <header>{(!name.is_empty()).then(|| view! { <h3>{name}</h3> })} <p>{facts}</p></header>
            {paragraphs(&game, |glyph| t().glyphs.name(glyph))
                .into_iter()
                .map(paragraph)
                .collect_view()}
            {result}
        </article>
    }
}

pub fn paragraph(paragraph: Paragraph) -> AnyView {
    match paragraph {
        Paragraph::Moves(moves) => view! { <p class="main-line">{moves}</p> }.into_any(),
        Paragraph::Comment(words) => view! { <p>{words}</p> }.into_any(),
        Paragraph::Variation { depth, items } => {
            let items = items.into_iter().map(|item| match item {
                Inline::Move(played) => view! {
                    <i>{played.text}</i>
                    " "
                }
                .into_any(),
                Inline::Comment(words) => (words + " ").into_any(),
            });
            view! {
                <p class="side-line" style=("--depth", depth.min(MAX_INDENT).to_string())>
                    {items.collect_view()}
                </p>
            }
            .into_any()
        }
        Paragraph::Diagram(figure) => diagram(&figure, None),
    }
}

pub fn diagram(Figure { picture, turn }: &Figure, number: Option<usize>) -> AnyView {
    view! {
        <figure>
            <svg
                viewBox="0 0 800 800"
                role="img"
                aria-label=t().paper.diagram(&picture.board.to_string())
                inner_html=picture.on_paper()
            ></svg>
            <figcaption>
                {number
                    .map(|number| {
                        view! {
                            <b>{number}</b>
                            " "
                        }
                    })}{t().paper.to_move(*turn)}
            </figcaption>
        </figure>
    }
    .into_any()
}
