use shakmaty::CastlingSide;

use super::pattern::{Pattern, Step};
use super::{Case, Language, Letters, MoveTextError};
use crate::tree::Nag;
use crate::{File, Move, Position, Rank, Role, Square};

/// Undoes what word processors and keyboards do to a character. Invisible ones give `None`.
pub fn fold(c: char) -> Option<char> {
    Some(match c {
        '\0'..='\x7f' => c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => {
            return None;
        }
        '\u{fe00}'..='\u{fe0f}' | '\u{feff}' => return None,
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '×' | '✕' | 'х' | 'Х' => 'x',
        '…' | '․' | '‥' => '.',
        '⁄' | '∕' => '/',
        '†' => '+',
        '‡' | '≠' => '#',
        '“' | '”' | '„' | '‟' | '«' | '»' | '″' => '"',
        '‘' | '’' => '\'',
        // Cyrillic letters typed for the files that they look or sound like, and for castling.
        'а' => 'a',
        'б' | 'ь' => 'b',
        'с' => 'c',
        'д' => 'd',
        'е' => 'e',
        'г' => 'g',
        'р' => 'p',
        'о' | 'О' | 'Ο' => 'O',
        // Full-width forms.
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0)?,
        _ if c.is_whitespace() => ' ',
        _ => c,
    })
}

/// A written move taken apart.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spelling {
    pub pattern: Pattern,
    /// When case is ignored, a first letter such as `b` may be a file or a piece.
    pub alternative: Option<Pattern>,
    /// The piece letter, if there is one, as a capital.
    pub letter: Option<char>,
    pub glyphs: Vec<Nag>,
}

impl Spelling {
    /// Reads a [folded](fold) word.
    pub fn read(word: &str, letters: Letters) -> Option<Self> {
        const MAX_BYTES: usize = 40;
        if word.len() > MAX_BYTES {
            return None;
        }
        // The move is the longest beginning that leaves only marks behind.
        let mut ends = word.char_indices().map(|(at, c)| at + c.len_utf8()).rev();
        ends.find_map(|end| {
            let (body, marks) = word.split_at(end);
            if !body.ends_with(|c: char| c.is_alphanumeric() || c == ')' || figurine(c).is_some()) {
                return None;
            }
            let spelling = Self::read_body(body, letters)?;
            Some(Self { glyphs: read_marks(marks)?, ..spelling })
        })
    }

    fn read_body(body: &str, letters: Letters) -> Option<Self> {
        let only = |pattern| Self { pattern, alternative: None, letter: None, glyphs: Vec::new() };
        if let Some(pattern) = castling(body).or_else(|| numeric(body)) {
            return Some(only(pattern));
        }
        let first = body.chars().next()?;
        let after_first = &body[first.len_utf8()..];
        if let Some((piece, square)) = body.split_once('@') {
            let role = match piece {
                "" | "P" | "p" => Role::Pawn,
                _ if piece.len() == first.len_utf8() => any_case_role(first, letters.language)?,
                _ => return None,
            };
            return Some(only(Pattern::Drop(role, Square::from_ascii(square.as_bytes()).ok()?)));
        }
        let ignore_case = letters.case == Case::Ignored;
        let letter = if ignore_case { capital(first) } else { first };
        let russian_king = after_first
            .strip_prefix(['p', 'P', 'Р'])
            .filter(|_| letters.language == Language::Russian && matches!(letter, 'К' | 'K'));
        let (role, rest) = match russian_king {
            Some(rest) => (Some(Role::King), rest),
            None if letters.language == Language::English
                && let Some(rest) = body.strip_prefix("Kt") =>
            {
                (Some(Role::Knight), rest)
            }
            None if letters.pawn_letter && letter == 'P' => (Some(Role::Pawn), after_first),
            None => (figurine(letter).or_else(|| letters.language.role(letter)), after_first),
        };
        let as_piece = role.and_then(|role| step(Some(role), rest, letters));
        let as_file = step(None, body, letters);
        let (likely, unlikely) =
            if first.is_lowercase() { (as_file, as_piece) } else { (as_piece, as_file) };
        let pattern = likely.or(unlikely)?;
        Some(Self {
            alternative: likely.and(unlikely),
            letter: as_piece.map(|_| letter),
            ..only(pattern)
        })
    }

    /// The legal move that is meant, and a second one if the alternative is legal too.
    pub fn resolve(&self, position: &Position) -> Result<(Move, Option<Move>), MoveTextError> {
        let illegal = |error| matches!(error, MoveTextError::Illegal { .. });
        match (self.pattern.resolve(position), self.alternative.map(|p| p.resolve(position))) {
            (Ok(first), Some(Ok(second))) => Ok((first, (first != second).then_some(second))),
            (Err(error), Some(other)) if illegal(error) && !other.is_err_and(illegal) => {
                other.map(|only| (only, None))
            }
            (first, _) => first.map(|only| (only, None)),
        }
    }
}

fn capital(letter: char) -> char {
    match letter {
        'к' => 'К',
        'ф' => 'Ф',
        'л' => 'Л',
        _ => letter.to_ascii_uppercase(),
    }
}

/// Unicode's pieces, and the signs that ChessBase's fonts draw as pieces.
const fn figurine(symbol: char) -> Option<Role> {
    Some(match symbol {
        '♔' | '♚' | '¢' => Role::King,
        '♕' | '♛' | '£' => Role::Queen,
        '♖' | '♜' | '¦' => Role::Rook,
        '♗' | '♝' | '¥' => Role::Bishop,
        '♘' | '♞' | '¤' => Role::Knight,
        '♙' | '♟' => Role::Pawn,
        _ => return None,
    })
}

/// The piece of a promotion or a drop, where programs that translate the rest often keep English.
fn any_case_role(letter: char, language: Language) -> Option<Role> {
    let letter = capital(letter);
    figurine(letter).or_else(|| language.role(letter)).or_else(|| Language::English.role(letter))
}

fn castling(body: &str) -> Option<Pattern> {
    let is_ring = |c: char| matches!(c, 'O' | 'o' | '0');
    if !body.starts_with(is_ring) || !body.chars().all(|c| is_ring(c) || c == '-') {
        return None;
    }
    match body.matches(is_ring).count() {
        2 => Some(Pattern::Castle(CastlingSide::KingSide)),
        3 => Some(Pattern::Castle(CastlingSide::QueenSide)),
        _ => None,
    }
}

/// Correspondence chess numbers the files too: `5254` is e2-e4, and a fifth digit promotes.
fn numeric(body: &str) -> Option<Pattern> {
    let (&[a, b, c, d], promotion) = body.as_bytes().split_first_chunk()?;
    let index = |digit: u8| digit.checked_sub(b'1').map(usize::from);
    let file = |digit| File::ALL.get(index(digit)?).copied();
    let rank = |digit| Rank::ALL.get(index(digit)?).copied();
    Some(Pattern::Step(Step {
        role: None,
        from_file: Some(file(a)?),
        from_rank: Some(rank(b)?),
        capture: false,
        to_file: file(c)?,
        to_rank: Some(rank(d)?),
        promotion: match *promotion {
            [] => None,
            [digit] => {
                Some(*[Role::Queen, Role::Rook, Role::Bishop, Role::Knight].get(index(digit)?)?)
            }
            _ => return None,
        },
    }))
}

/// Reads what follows the piece letter, from its end.
fn step(role: Option<Role>, text: &str, letters: Letters) -> Option<Pattern> {
    let may_be_pawn = role.is_none_or(|role| role == Role::Pawn);
    squares(role, text, letters.case).map(Pattern::Step).or_else(|| {
        let bare = text.strip_suffix(')').unwrap_or(text);
        let letter = bare.chars().next_back()?;
        let promotion = any_case_role(letter, letters.language).filter(|_| may_be_pawn)?;
        let rest = bare.strip_suffix(letter)?.trim_end_matches(['=', '/', '(']);
        // Only the last rank promotes, which leaves `e4N` to mean a novelty.
        let step = squares(role, rest, letters.case)
            .filter(|step| step.to_rank.is_none_or(|r| matches!(r, Rank::First | Rank::Eighth)))?;
        Some(Pattern::Step(Step { promotion: Some(promotion), ..step }))
    })
}

fn squares(role: Option<Role>, text: &str, case: Case) -> Option<Step> {
    fn take<T>(text: &mut &[u8], read: impl Fn(char) -> Option<T>) -> Option<T> {
        let (&last, rest) = text.split_last()?;
        read(last.into()).inspect(|_| *text = rest)
    }
    let file =
        |c: char| File::from_char(if case == Case::Ignored { c.to_ascii_lowercase() } else { c });
    let text = &mut text.as_bytes();
    let to_rank = take(text, Rank::from_char);
    let to_file = take(text, file)?;
    // Some scores name the captured piece too: `NxPe5`.
    if let [rest @ .., b'A'..=b'Z'] = *text
        && rest.ends_with(b"x")
    {
        *text = rest;
    }
    let joint = take(text, |c| matches!(c, 'x' | 'X' | ':' | '-').then_some(c));
    let from_rank = take(text, Rank::from_char);
    let from_file = take(text, file);
    let is_short_capture = role.is_none_or(|role| role == Role::Pawn)
        && from_file.is_some_and(|from| from.distance(to_file) == 1);
    let capture = joint.is_some_and(|joint| joint != '-');
    let has_origin = role.is_some() || from_file.is_some() || from_rank.is_none();
    (text.is_empty() && has_origin && (to_rank.is_some() || is_short_capture)).then_some(Step {
        role,
        from_file,
        from_rank,
        capture,
        to_file,
        to_rank,
        promotion: None,
    })
}

/// Reads what may follow a move: signs that the position implies anyway, and glyphs.
pub fn read_marks(mut marks: &str) -> Option<Vec<Nag>> {
    const IMPLIED: [&str; 15] = [
        "/ep", "e.p.", "e.p", "ep.", "ep", "a.p.", "i.p.", "mate", "ch", "+", "#", ":", "x", "X",
        ".",
    ];
    let mut glyphs = Vec::new();
    while !marks.is_empty() {
        let mut beginnings = (1..=marks.len()).rev().filter_map(|end| marks.split_at_checked(end));
        if let Some((glyph, rest)) =
            beginnings.find_map(|(symbol, rest)| Some((Nag::from_symbol(symbol)?, rest)))
        {
            glyphs.push(glyph);
            marks = rest;
        } else {
            marks = IMPLIED.iter().find_map(|sign| marks.strip_prefix(sign))?;
        }
    }
    Some(glyphs)
}
