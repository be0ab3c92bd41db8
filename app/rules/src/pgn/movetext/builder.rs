//! Grows a tree in the order in which PGN writes it.

use crate::pgn::header::Header;
use crate::pgn::times::TimeFormat;
use crate::pgn::{Cause, MAX_DEPTH, MAX_MOVES, MAX_PLIES, PositionHash, comment};
use crate::tree::{MoveTree, Nag, NodeId, Notes};
use crate::{Move, Position};

/// The end of a line that is being read.
struct Cursor {
    node: NodeId,
    position: Position,
    plies: usize,
    /// Whether `node` is a move of this line, and not the place where it branches off.
    has_move: bool,
    /// The position before that move, if variations are expected.
    previous: Option<Position>,
}

impl Cursor {
    const fn at(node: NodeId, position: Position, plies: usize) -> Self {
        Self { node, position, plies, has_move: false, previous: None }
    }
}

pub struct Builder {
    tree: MoveTree,
    line: Cursor,
    /// The lines that wait for a variation to close.
    outer: Vec<Cursor>,
    expects_variations: bool,
    /// Comments and glyphs that wait for their move.
    pending: Option<Box<Notes>>,
    after_variation: bool,
    times: TimeFormat,
    breaks: comment::Breaks,
    hash: Option<PositionHash>,
    hashes: Vec<u64>,
}

impl Builder {
    /// The text only tells how much room to make, and whether positions must be kept to branch from.
    pub fn new(
        Header { start, tags, .. }: &Header,
        movetext: &[u8],
        hash: Option<PositionHash>,
    ) -> Self {
        let moves = (movetext.len() / 5).min(300);
        let mut hashes = Vec::with_capacity(hash.map_or(0, |_| moves + 1));
        hashes.extend(hash.map(|hash| hash(start)));
        Self {
            tree: MoveTree::with_capacity(start.clone(), moves),
            line: Cursor::at(NodeId::ROOT, start.clone(), 0),
            outer: Vec::new(),
            expects_variations: memchr::memchr2(b'(', b'[', movetext).is_some(),
            pending: None,
            after_variation: false,
            times: TimeFormat::of(tags),
            breaks: comment::Breaks::in_movetext(movetext),
            hash,
            hashes,
        }
    }

    /// The position in which the next move is played.
    pub const fn position(&self) -> &Position {
        &self.line.position
    }

    pub const fn has_moves(&self) -> bool {
        self.tree.node_count() > 1
    }

    pub const fn in_variation(&self) -> bool {
        !self.outer.is_empty()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn play(&mut self, legal: Option<Move>) -> Result<(), Cause> {
        let line = &mut self.line;
        if line.plies >= MAX_PLIES || self.tree.node_count() > MAX_MOVES {
            return Err(Cause::TooManyMoves);
        }
        if self.expects_variations {
            line.previous = Some(line.position.clone());
        }
        line.position.advance(legal);
        line.node = self.tree.append(line.node, legal);
        line.plies += 1;
        line.has_move = true;
        if let Some(hash) = self.hash
            && self.outer.is_empty()
        {
            self.hashes.push(hash(&line.position));
        }
        self.after_variation = false;
        if let Some(pending) = self.pending.take() {
            *self.tree.notes_mut(line.node) = *pending;
        }
        Ok(())
    }

    pub fn comment(&mut self, text: &str) {
        if self.after_variation || !self.line.has_move && self.in_variation() {
            comment::append_text(
                &mut self.pending.get_or_insert_default().before,
                text,
                self.breaks,
            );
        } else {
            comment::annotate(
                self.tree.notes_mut(self.line.node),
                text,
                &mut self.times,
                self.breaks,
            );
        }
    }

    pub fn glyph(&mut self, glyph: Nag) {
        if self.line.has_move {
            self.tree.notes_mut(self.line.node).glyphs.push(glyph);
        } else {
            self.pending.get_or_insert_default().glyphs.push(glyph);
        }
    }

    /// Starts an alternative to the last move.
    pub fn open(&mut self) -> Result<(), Cause> {
        if self.outer.len() >= MAX_DEPTH {
            return Err(Cause::TooDeep);
        }
        let line = &self.line;
        let before = self.tree[line.node].parent().zip(line.previous.clone());
        let (node, position) = before.ok_or(Cause::MisplacedVariation)?;
        let branch = Cursor::at(node, position, line.plies - 1);
        self.outer.push(std::mem::replace(&mut self.line, branch));
        Ok(())
    }

    /// Starts a variation that goes on from the last move, by repeating it.
    pub fn open_continuation(&mut self) -> Result<(), Cause> {
        let last = self.tree[self.line.node].played();
        self.open()?;
        self.play(last)
    }

    pub fn close(&mut self) -> Result<(), Cause> {
        let outer = self.outer.pop().ok_or(Cause::UnmatchedBracket)?;
        if self.line.has_move {
            self.flush_pending();
        }
        self.line = outer;
        self.after_variation = true;
        Ok(())
    }

    pub fn finish(mut self) -> (MoveTree, Vec<u64>) {
        self.flush_pending();
        (self.tree, self.hashes)
    }

    /// Gives a comment that no move followed to the move before it.
    fn flush_pending(&mut self) {
        if let Some(pending) = self.pending.take() {
            comment::annotate(
                self.tree.notes_mut(self.line.node),
                &pending.before,
                &mut self.times,
                comment::Breaks::Meant,
            );
        }
    }
}
