//! Plays a game's tokens into a tree, under one reading of its piece letters.

use super::error::{Doubts, Fault};
use super::header::Header;
use super::lexer::{Gap, Kind, Lexer, Token};
use super::{Cause, Doubt, MAX_DEPTH, MAX_MOVES, MAX_PLIES, comment, prose, result};
use crate::notation::{Case, Language, Letters, MoveTextError, Pattern, Spelling, fold};
use crate::tree::{MoveTree, Nag, NodeId, Notes};
use crate::{GameResult, Move, Position, Role, Rules};

const NULL_MOVES: [&str; 6] = ["--", "Z0", "0000", "@@@@", "null", "pass"];
/// Words beside a move that say only what the position does.
const IMPLIED_WORDS: &str =
    "e.p. e.p ep ep. a.p. i.p. e. p. + ++ # ch check mate checkmate matt mat ; -";

/// One way to understand a game's moves.
pub struct Reading {
    pub letters: Letters,
    /// For each word with two legal meanings in turn, whether to take the less likely one.
    pub forks: Vec<bool>,
    /// Whether to record what is needed to compare readings.
    pub trace: bool,
}

/// What came of a [`Reading`].
pub struct Attempt {
    pub tree: MoveTree,
    pub terminator: Option<(usize, GameResult)>,
    pub fault: Option<Fault>,
    pub doubts: Doubts,
    /// Each move's offset and SAN.
    pub trace: Vec<(usize, String)>,
    /// Each word with two legal meanings: its offset and the SAN that was not taken.
    pub forks: Vec<(usize, String)>,
    pub evidence: Evidence,
}

/// How the moves were written.
#[derive(Default)]
pub struct Evidence {
    /// The piece letters in use, as capitals.
    pub letters: Vec<char>,
    pub bare_pawn: bool,
    /// Some move makes no sense with case respected.
    pub miscased: bool,
    /// Some piece's move is written with the usual case.
    pub well_cased: bool,
}

impl Evidence {
    pub fn uses(&self, letter: char) -> bool {
        self.letters.contains(&letter)
    }
}

/// The end of a line that is being read.
#[derive(Clone)]
struct Cursor {
    node: NodeId,
    position: Position,
    plies: usize,
    /// Whether `node` is a move of this line, and not the place where it branches off.
    has_move: bool,
    /// The position before `node`, if it was kept.
    previous: Option<Position>,
}

struct Parser<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    reading: &'a Reading,
    out: Attempt,
    line: Cursor,
    /// The lines that wait for a variation to close, each with the bracket that opened it.
    outer: Vec<(Cursor, Token)>,
    has_variations: bool,
    /// Comments and glyphs that wait for their move.
    pending: Option<Notes>,
    after_variation: bool,
    /// The move number that was written for the next move.
    number: Option<(Token, u32)>,
    /// How far the written numbers are ahead of the position's.
    number_shift: Option<u32>,
    /// A comment that may have lost its `}`, until a move in step shows that it has not.
    suspect_comment: Option<Token>,
    /// Where the last line of moves starts, once a line of prose has made that matter.
    last_moves: Option<usize>,
}

impl Reading {
    pub fn attempt(&self, text: &str, header: &Header) -> Attempt {
        let mut lexer = Lexer::new(text.as_bytes());
        lexer.seek(header.movetext);
        let movetext = &text.as_bytes()[header.movetext..];
        let position = header.start.clone();
        let mut parser = Parser {
            text,
            lexer,
            reading: self,
            out: Attempt {
                tree: MoveTree::with_capacity(position.clone(), (movetext.len() / 5).min(300)),
                terminator: None,
                fault: None,
                doubts: Doubts::default(),
                trace: Vec::new(),
                forks: Vec::new(),
                evidence: Evidence::default(),
            },
            line: Cursor {
                node: NodeId::ROOT,
                position,
                plies: 0,
                has_move: false,
                previous: None,
            },
            outer: Vec::new(),
            has_variations: memchr::memchr2(b'(', b'[', movetext).is_some(),
            pending: None,
            after_variation: false,
            number: None,
            number_shift: None,
            suspect_comment: None,
            last_moves: None,
        };
        parser.run(header);
        parser.out
    }
}

impl<'a> Parser<'a> {
    fn run(&mut self, header: &Header) {
        while let Some(token) = self.lexer.next() {
            let Err(cause) = self.take(token, header) else { continue };
            let is_local = matches!(cause, Cause::Move(_) | Cause::NullMoveInCheck);
            self.fail(token, cause, header);
            if !is_local || self.outer.is_empty() {
                break;
            }
            self.skip_variation();
        }
        self.flush_pending();
        if let Some(comment) = self.suspect_comment {
            self.fail(comment, Cause::UnclosedComment, header);
        } else if let Some(&(_, bracket)) = self.outer.last() {
            self.fail(bracket, Cause::UnclosedVariation, header);
        }
    }

    /// Records the first fault, blaming an earlier mistake where that explains it.
    #[cold]
    fn fail(&mut self, token: Token, cause: Cause, header: &Header) {
        let starts_midway = self.out.tree.node_count() == 1
            && header.tags.get("FEN").is_none()
            && self.number.is_some_and(|(_, written)| written > 1);
        let (token, cause) = match (self.suspect_comment.take(), cause) {
            (Some(comment), _) => (comment, Cause::UnclosedComment),
            (_, Cause::Move(MoveTextError::Illegal { .. })) if starts_midway => {
                (token, Cause::MissingStart)
            }
            (_, cause) => (token, cause),
        };
        let word = self.word(token);
        self.out.fault.get_or_insert_with(|| Fault::new(token.start, word, cause));
    }

    fn doubt(&mut self, token: Token, doubt: Doubt) {
        self.out.doubts.add(token.start, self.word(token), doubt);
    }

    #[inline]
    fn word(&self, token: Token) -> &'a str {
        &self.text[token.start..token.end]
    }

    #[inline]
    fn take(&mut self, token: Token, header: &Header) -> Result<(), Cause> {
        match token.kind {
            Kind::Word => match Pattern::from_plain_san(self.lexer.text(token)) {
                Some(pattern) if !self.reading.trace => {
                    match pattern.resolve(&self.line.position) {
                        Ok(played) => self.play(token, Some(played), pattern.claims_capture())?,
                        Err(error) => self.not_a_move(token, error)?,
                    }
                }
                _ => self.unusual_word(token, header)?,
            },
            Kind::Number { value, .. } => self.number = Some((token, value)),
            Kind::Comment => self.bracketed(token),
            Kind::LineComment => self.comment(self.word(token).trim_start_matches(';')),
            Kind::UnclosedComment => return Err(Cause::UnclosedComment),
            Kind::Open => self.open(token)?,
            Kind::Close if self.outer.is_empty() || self.word(token) == "}" => {
                return Err(Cause::UnmatchedBracket);
            }
            Kind::Close => self.close(),
            Kind::Result(result) if self.outer.is_empty() => {
                if result != GameResult::Unknown || self.out.terminator.is_none() {
                    self.out.terminator = Some((token.start, result));
                }
            }
            Kind::Result(GameResult::Unknown) => {}
            Kind::Result(result) => self.comment(result.as_str()),
            Kind::Tag
                if self.out.tree.node_count() == 1
                    && header.tags.get(self.tag_name()).is_some() => {}
            Kind::Tag if prose::has_no_move(self.lexer.tag.value) => self.comment(self.word(token)),
            Kind::Tag => return Err(Cause::Move(MoveTextError::NotAMove)),
        }
        Ok(())
    }

    fn tag_name(&self) -> &'a str {
        let name = self.lexer.tag.name;
        super::tag_pair::well_known(name).or(str::from_utf8(name).ok()).unwrap_or_default()
    }

    #[inline]
    fn play(
        &mut self,
        token: Token,
        played: Option<Move>,
        claims_capture: bool,
    ) -> Result<(), Cause> {
        if self.out.terminator.is_some() {
            return Err(Cause::MoveAfterResult);
        }
        if self.line.plies >= MAX_PLIES || self.out.tree.node_count() > MAX_MOVES {
            return Err(Cause::TooManyMoves);
        }
        if let Some((number, written)) = self.number.take() {
            let shift = written.wrapping_sub(self.line.position.fullmoves().get());
            if *self.number_shift.get_or_insert(shift) != shift {
                if self.suspect_comment.is_some() {
                    return Err(Cause::UnclosedComment);
                }
                self.doubt(number, Doubt::MoveNumber);
            }
            self.suspect_comment = None;
        }
        if claims_capture && !played.is_some_and(Move::is_capture) {
            self.doubt(token, Doubt::NothingCaptured);
        }
        let line = &mut self.line;
        if self.reading.trace {
            let san = played.map(|played| line.position.san(played));
            self.out.trace.push((token.start, san.unwrap_or_default()));
        }
        if self.has_variations {
            line.previous = Some(line.position.clone());
        }
        line.position.advance(played);
        line.node = self.out.tree.append(line.node, played);
        line.plies += 1;
        line.has_move = true;
        self.after_variation = false;
        if self.pending.is_some() {
            *self.out.tree.notes_mut(line.node) = self.pending.take().unwrap_or_default();
        }
        Ok(())
    }

    fn unusual_word(&mut self, token: Token, header: &Header) -> Result<(), Cause> {
        let word: String = self.word(token).chars().filter_map(fold).collect();
        let is_last = || self.lexer.nearby(token.end).next().is_none();
        if let Some(glyph) = glyph(&word) {
            self.glyph(glyph);
        } else if word == "0-0" && header.tags.get("Result") == Some("0-0") && is_last() {
            // Both players forfeited.
        } else if NULL_MOVES.contains(&word.trim_end_matches(['!', '?', '+'])) {
            if token.gap > Gap::SameLine && self.number.is_none() && self.is_signature(token) {
                self.lexer.seek(self.text.len());
            } else if self.line.position.is_check() {
                return Err(Cause::NullMoveInCheck);
            } else {
                self.play(token, None, false)?;
            }
        } else if let Some(spelling) = Spelling::read(&word, self.reading.letters) {
            match spelling.resolve(&self.line.position) {
                Ok(meanings) => self.spelt_move(token, &word, spelling, meanings)?,
                Err(error) => self.not_a_move(token, error)?,
            }
        } else if !is_implied(&word) {
            self.not_a_move(token, MoveTextError::NotAMove)?;
        }
        Ok(())
    }

    fn spelt_move(
        &mut self,
        token: Token,
        word: &str,
        spelling: Spelling,
        (mut played, other): (Move, Option<Move>),
    ) -> Result<(), Cause> {
        if let Some(mut other) = other {
            if self.reading.forks.get(self.out.forks.len()) == Some(&true) {
                std::mem::swap(&mut played, &mut other);
            }
            self.out.forks.push((token.start, self.line.position.san(other)));
        }
        if self.reading.trace {
            self.gather_evidence(token, word, &spelling, played);
        }
        self.play(token, Some(played), spelling.pattern.claims_capture())?;
        spelling.glyphs.into_iter().for_each(|glyph| self.glyph(glyph));
        Ok(())
    }

    fn gather_evidence(&mut self, token: Token, word: &str, spelling: &Spelling, played: Move) {
        let letters = self.reading.letters;
        let evidence = &mut self.out.evidence;
        let is_pawn = played.role() == Role::Pawn;
        let letter = spelling.letter.filter(|&letter| !is_pawn || letter == 'P');
        let promotion = word.chars().rfind(|c| c.is_alphabetic()).filter(|_| played.is_promotion());
        evidence.bare_pawn |= is_pawn && letter.is_none();
        if letters.case == Case::Ignored {
            let cased = Spelling::read(word, Letters { case: Case::Significant, ..letters });
            evidence.miscased |= cased.is_none_or(|cased| cased.pattern.is_impossible());
            evidence.well_cased |= letter.is_some() && word.starts_with(char::is_uppercase);
        }
        for letter in letter.into_iter().chain(promotion.map(|c| c.to_ascii_uppercase())) {
            if !self.out.evidence.uses(letter) {
                self.out.evidence.letters.push(letter);
                if letters.language != Language::English {
                    self.doubt(token, Doubt::PieceLetters(letters.language));
                }
            }
        }
    }

    /// A word that is no legal move is a fault, unless it is plainly part of a sentence.
    #[cold]
    fn not_a_move(&mut self, token: Token, error: MoveTextError) -> Result<(), Cause> {
        let word = self.lexer.text(token);
        let fault = Err(Cause::Move(error));
        let nearby = self.lexer.nearby(token.start);
        let line_end = nearby.line_end(token.start);
        let is_numbered = self.number.is_some();
        if !self.outer.is_empty()
            || prose::resembles_move(word)
            || !self.text.is_char_boundary(line_end)
        {
            return fault;
        }
        let remark: Vec<Token> = nearby
            .take_while(|next| next.start < line_end && !matches!(next.kind, Kind::Result(_)))
            .collect();
        let end = remark.last().map_or(token.end, |last| last.end.min(line_end));
        let remark_text = &self.text[token.start..end];
        let is_harmless = remark.iter().all(|t| matches!(t.kind, Kind::Word | Kind::Number { .. }))
            && prose::has_no_move(remark_text.as_bytes());
        let starts_line = token.gap > Gap::SameLine && !is_numbered;
        if is_harmless && tells_ending(remark_text) && !self.moves_follow(end) {
            if remark
                .iter()
                .any(|&word| result::is_draw_word(self.word(word).trim_end_matches('.')))
            {
                self.out.terminator.get_or_insert((token.start, GameResult::Draw));
            }
            self.comment(remark_text);
            self.lexer.seek(end);
        } else if starts_line && self.is_trailing(token, remark.len()) {
            self.doubt(token, Doubt::TrailingText);
            self.lexer.seek(self.text.len());
        } else if starts_line && is_harmless && remark.len() > 1 && !prose::resembles_fragment(word)
        {
            self.doubt(token, Doubt::LooseText);
            self.comment(remark_text);
            self.lexer.seek(end);
        } else {
            return fault;
        }
        Ok(())
    }

    /// Whether the game stopped without a result, and a letter or an article goes on from here.
    fn is_trailing(&mut self, token: Token, words: usize) -> bool {
        let stands_apart = token.gap == Gap::BlankLine;
        let line = &self.text.as_bytes()[token.start..self.lexer.line_end(token.start)];
        let is_prose = if stands_apart {
            words > 1 || prose::has_no_move(line)
        } else {
            prose::has_no_move(line)
        };
        is_prose
            && self.line.has_move
            && !prose::starts_moves(
                &self.lexer,
                Token { kind: Kind::Number { value: 0, black: false }, ..token },
            )
            && !self.moves_follow(token.end)
    }

    /// Mail puts `-- ` on a line of its own before the signature.
    fn is_signature(&mut self, token: Token) -> bool {
        let next = self.lexer.nearby(token.end).next();
        next.is_none_or(|next| {
            next.gap > Gap::SameLine
                && !matches!(next.kind, Kind::Result(_) | Kind::Comment | Kind::Open | Kind::Close)
        }) && self.outer.is_empty()
            && !self.moves_follow(token.end)
    }

    /// Whether any line after `from` is written as moves.
    fn moves_follow(&mut self, from: usize) -> bool {
        let last = *self.last_moves.get_or_insert_with(|| {
            let mut lexer = Lexer::new(self.text.as_bytes());
            lexer.seek(from);
            let tokens = lexer.clone();
            tokens
                .filter(|&token| prose::continues_moves(&lexer, token))
                .last()
                .map_or(0, |token| token.start)
        });
        last >= from
    }

    /// A comment in braces, or an aside in other brackets.
    fn bracketed(&mut self, token: Token) {
        let whole = self.word(token);
        let inner = &whole[1..whole.len() - 1];
        if whole.starts_with('{') {
            if comment::swallows_moves(inner) {
                self.suspect_comment = Some(token);
            }
            return self.comment(inner);
        }
        let word: String = inner.trim().chars().filter_map(fold).collect();
        match (glyph(&word), result::leading(word.as_bytes())) {
            // `(=)` records a draw offer, not an equal position.
            (Some(glyph), _) if word != "=" => self.glyph(glyph),
            (_, Some((result, len)))
                if len == word.len() && self.outer.is_empty() && !self.moves_follow(token.end) =>
            {
                self.out.terminator.get_or_insert((token.start, result));
            }
            _ if whole.starts_with('(') && is_implied(&word) => {}
            _ => self.comment(whole),
        }
    }

    fn comment(&mut self, text: &str) {
        if self.after_variation || !self.line.has_move && !self.outer.is_empty() {
            comment::append_text(&mut self.pending.get_or_insert_default().before, text);
        } else {
            comment::annotate(self.out.tree.notes_mut(self.line.node), text);
        }
    }

    fn glyph(&mut self, glyph: Nag) {
        if self.line.has_move {
            self.out.tree.notes_mut(self.line.node).glyphs.push(glyph);
        } else {
            self.pending.get_or_insert_default().glyphs.push(glyph);
        }
    }

    /// Gives a comment that no move followed to the move before it.
    fn flush_pending(&mut self) {
        if let Some(pending) = self.pending.take() {
            comment::annotate(self.out.tree.notes_mut(self.line.node), &pending.before);
        }
    }

    fn open(&mut self, bracket: Token) -> Result<(), Cause> {
        if self.outer.len() >= MAX_DEPTH {
            return Err(Cause::TooDeep);
        }
        let line = &self.line;
        let (Some(position), Some(node)) =
            (line.previous.clone(), self.out.tree[line.node].parent())
        else {
            return Err(Cause::MisplacedVariation);
        };
        let branch =
            Cursor { node, position, plies: line.plies - 1, has_move: false, previous: None };
        self.outer.push((std::mem::replace(&mut self.line, branch), bracket));
        self.number = None;
        Ok(())
    }

    fn close(&mut self) {
        if self.line.has_move {
            self.flush_pending();
        }
        if let Some((line, _)) = self.outer.pop() {
            self.line = line;
        }
        self.after_variation = true;
        self.number = None;
    }

    /// Leaves a broken variation, so that the legal part still has the rest of the game.
    fn skip_variation(&mut self) {
        let mut depth = 1_usize;
        for token in self.lexer.by_ref() {
            depth += usize::from(token.kind == Kind::Open);
            depth -= usize::from(token.kind == Kind::Close);
            if depth == 0 {
                return self.close();
            }
        }
    }
}

fn glyph(word: &str) -> Option<Nag> {
    match word.strip_prefix('$') {
        Some(number) => number.parse().ok().map(Nag),
        None => Nag::from_symbol(word),
    }
}

/// Whether a word says nothing that the moves do not, like dots, rules and `e.p.`.
fn is_implied(word: &str) -> bool {
    word.chars().all(|c| ".-_=\"'".contains(c))
        || IMPLIED_WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether a remark such as `Black resigns` says how the game ended.
fn tells_ending(remark: &str) -> bool {
    const STEMS: &str = "resign draw stalemate wins won lost forfeit time aufg gibt remis abandon rinde tablas opgegeven";
    let remark = remark.to_ascii_lowercase();
    remark.split(' ').count() <= 6
        && remark.split(' ').any(|word| STEMS.split(' ').any(|stem| word.starts_with(stem)))
}
