use app::library::LaxDate;
use app::review::{Period, Sides};
use rules::review::{Lapse, Motif, Phase};
use rules::{Color, GameResult, Square};

use super::english::{counted, number, side};

section!(Insights {
    title = "Insights";
    mine = "Your insights";
    of(name: &str) = format!("Insights: {name}");
    show = "Show";
    tree_with(color: rules::Color) = format!("Openings as {}", super::english::side(color));
    my_games = "My games";
    sides = "Games as";
    sides_name(sides: Sides) = match sides {
        Sides::Both => "Both",
        Sides::White => "White",
        Sides::Black => "Black",
    };
    empty = "No games yet";
    empty_mine = "Finish a game against the computer or a friend, or enter the name of a player in the library to see their games.";
    empty_other = "There are no games to count for this player. A name must be whole: pick one of the suggestions.";
    play = "Play a game";
    unreviewed(games: u32) = format!(
        "{} no review. Accuracy and mistakes come from reviewed games only.",
        if games == 1 { "1 game has".into() } else { format!("{} games have", number(games)) }
    );
    players = "Players in the library";
    adopt = "Train on this player’s mistakes";

    all_games = "All games";
    games = "Games";
    score = "Score";
    reviewed = "Reviewed";
    results = "Won · Drawn · Lost";
    by_side = "By colour and time control";
    as_side(color: Color) = format!("As {}", side(color));
    no_clock = "No clock, or unknown";
    by_opening = "By opening";
    opening(family: &str, color: Color) = format!("{family}, as {}", side(color));
    no_openings = "None of these games has a named opening.";
    all_openings = "Show more openings";
    needs_reviews = "This needs reviewed games.";

    over_time = "Accuracy over time";
    period(period: &Period) = format!("{}: {:.0}% in {}", dates(period.from, period.to), period.accuracy, counted(period.games, "game"));
    period_title = "Games of this period";
    by_phase = "Accuracy by phase";
    errors(count: u32) = counted(count, "mistake");
    errors_in(phase: Phase) = match phase {
        Phase::Opening => "Mistakes in the opening",
        Phase::Middlegame => "Mistakes in the middlegame",
        Phase::Endgame => "Mistakes in the endgame",
    };
    kinds = "Most frequent mistakes";
    no_errors = "No mistakes or blunders in the reviewed games.";
    kind(kind: Option<(Lapse, Motif)>) = kind.map_or("Other mistakes", |(lapse, motif)| kind_name(lapse, motif));

    losses = "Where material is lost";
    losses_legend = "Exchanges lost on the square";
    losses_at(square: Square, count: u32) = format!("{square}, material lost {}", counted(count, "time"));
    losses_on(square: Square) = format!("Material lost on {square}");
    errors_map = "Where mistakes are made";
    errors_legend = "Mistakes and blunders moving to the square";
    errors_at(square: Square, count: u32) = format!("{square}, {}", counted(count, "mistake"));
    errors_on(square: Square) = format!("Mistakes on {square}");

    nothing_found = "There is nothing here.";
    outcome(result: GameResult, color: Color) = match result.winner() {
        Some(winner) if winner == color => format!("Won as {}", side(color)),
        Some(_) => format!("Lost as {}", side(color)),
        None if result == GameResult::Draw => format!("Drew as {}", side(color)),
        None => format!("No result, as {}", side(color)),
    };
    accuracy_of(accuracy: f64) = format!("Accuracy {accuracy:.0}%");
});

fn dates(from: Option<LaxDate>, to: Option<LaxDate>) -> String {
    match (from, to) {
        (_, None) => "Undated".into(),
        (None, Some(to)) => format!("Until {to}"),
        (Some(from), Some(to)) if from == to => from.to_string(),
        (Some(from), Some(to)) => format!("{from} to {to}"),
    }
}

const fn kind_name(lapse: Lapse, motif: Motif) -> &'static str {
    let (allowed, missed) = match motif {
        Motif::HangingPiece => ("Left a piece hanging", "Missed a free piece"),
        Motif::Fork => ("Allowed a fork", "Missed a fork"),
        Motif::Pin => ("Fell to a pin", "Missed a pin"),
        Motif::Skewer => ("Allowed a skewer", "Missed a skewer"),
        Motif::DiscoveredAttack => ("Allowed a discovered attack", "Missed a discovered attack"),
        Motif::BackRankMate => ("Allowed a back-rank mate", "Missed a back-rank mate"),
        Motif::Mate => ("Allowed a mate", "Missed a mate"),
        Motif::PinToQueen => ("Fell to a pin to the queen", "Missed a pin to the queen"),
        Motif::TrappedPiece => ("Let a piece be trapped", "Missed trapping a piece"),
        Motif::RemovedDefender => ("Let a defender be removed", "Missed removing a defender"),
        Motif::OverloadedDefender => ("Overloaded a defender", "Missed an overloaded defender"),
        Motif::PassedPawn => ("Let a pawn through", "Missed a pawn’s run"),
        Motif::IgnoredThreat => ("Ignored a threat", "Missed a win of material"),
        Motif::Stalemate => ("Allowed stalemate", "Missed a stalemate"),
        Motif::PerpetualCheck => ("Allowed perpetual check", "Missed a perpetual check"),
        Motif::WrongRecapture => ("Took with the wrong piece", "Took with the wrong piece"),
        Motif::LostEnding => ("Traded into a lost ending", "Missed a won ending"),
        Motif::CastlingLost => ("Lost the right to castle", "Missed stopping castling"),
        Motif::KingSafety => ("Exposed the king", "Missed a move about a king’s safety"),
        Motif::Trade => ("Made or allowed a bad trade", "Missed a good trade"),
        Motif::Capture => ("Allowed a capture", "Missed a capture"),
        Motif::Threat => ("Allowed a strong threat", "Missed a strong threat"),
        Motif::Activity => ("Allowed an active move", "Missed an active move"),
        Motif::Material => ("Lost material", "Missed a win of material"),
    };
    match lapse {
        Lapse::Allowed => allowed,
        Lapse::Missed => missed,
    }
}
