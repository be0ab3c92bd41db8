//! What the numbered glyphs of PGN say.

use model::glyphs::{Asset, Judgement, Subject, judgement};
use rules::tree::Nag;

use super::english::side;

section!(Glyphs {
    name(glyph: Nag) = name(glyph);
});

fn name(glyph: Nag) -> String {
    match glyph.0 {
        1 => "Good move",
        2 => "Mistake",
        3 => "Brilliant move",
        4 => "Blunder",
        5 => "Interesting move",
        6 => "Dubious move",
        7 | 8 => "Only move",
        9 => "Worst move",
        10 => "Equal",
        11 => "Equal and quiet",
        12 => "Equal and lively",
        13 => "Unclear",
        14 => "White is slightly better",
        15 => "Black is slightly better",
        16 => "White is better",
        17 => "Black is better",
        18 | 20 => "White is winning",
        19 | 21 => "Black is winning",
        141 => "Aimed against",
        144 => "Equally good is",
        145 => "Editor’s remark",
        _ => return judgement(glyph).map(sentence).unwrap_or_default(),
    }
    .into()
}

fn sentence(Judgement { color, subject, degree }: Judgement) -> String {
    let (side, degree) = (side(color), usize::from(degree));
    let well = ["very badly", "badly", "well", "very well"][degree];
    match subject {
        Subject::Advantage(asset) => {
            let asset = match asset {
                Asset::Space => "in space",
                Asset::Development => "in development",
                Asset::Centre => "in the centre",
                Asset::Kingside => "on the kingside",
                Asset::Queenside => "on the queenside",
            };
            format!("{side} has a {} advantage {asset}", ["slight", "clear", "decisive"][degree])
        }
        Subject::Initiative => format!("{side} has {} initiative", ["the", "a lasting"][degree]),
        Subject::Compensation => {
            format!("{side} has {} compensation", ["too little", "enough", "ample"][degree])
        }
        Subject::BackRank => format!("{side}’s back rank is {}", ["", "weak", "safe"][degree]),
        Subject::Shelter => format!("{side}’s king is {well} protected"),
        Subject::Placement(role) => {
            format!("{side}’s {} is {well} placed", super::english::piece(role))
        }
        Subject::Pawns => {
            format!("{side}’s pawns are {}", ["very weak", "weak", "strong", "very strong"][degree])
        }
        Subject::Coordination => format!("{side}’s pieces work {well} together"),
        Subject::Opening => format!("{side} has played the opening {well}"),
        Subject::Middlegame => format!("{side} has played the middlegame {well}"),
        Subject::Endgame => format!("{side} has played the endgame {well}"),
        Subject::Counterplay => {
            format!("{side} has {} counterplay", ["some", "good", "decisive"][degree])
        }
        Subject::Time => format!("{side} is {} of time", ["short", "very short"][degree]),
    }
}
