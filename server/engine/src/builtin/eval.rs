//! What a quiet position without pockets is worth, in centipawns.

use rules::shakmaty::{Board, attacks};
use rules::{Bitboard, Color, Position, Rank, Role, Rules, Square};

/// Both sides' knights, bishops, rooks and queens at the start.
const OPENING_FORCE: i32 = 2 * (2 * 320 + 2 * 330 + 2 * 500 + 950);
/// For a passed pawn, by the ranks it has advanced from its side's back rank.
const PASSED_PAWN: [i32; 8] = [0, 5, 10, 25, 45, 75, 120, 0];

pub const fn worth(role: Role) -> i32 {
    match role {
        Role::Pawn => 100,
        Role::Knight => 320,
        Role::Bishop => 330,
        Role::Rook => 500,
        Role::Queen => 950,
        Role::King => 0,
    }
}

/// For the side to move.
pub fn evaluate(position: &Position) -> i32 {
    let board = position.board();
    let (us, them) = (Side::new(board, position.turn()), Side::new(board, !position.turn()));
    let material = us.material() - them.material();
    let (strong, weak) = if material >= 0 { (&us, &them) } else { (&them, &us) };
    if strong.pawns.is_empty() && material.abs() < 400 {
        // Without pawns, a minor piece more does not win.
        (material + placement(&us, &them)) / 8
    } else if weak.force == 0 && strong.force >= worth(Role::Rook) {
        let pawns = us.pawn_structure().endgame - them.pawn_structure().endgame;
        material + pawns + material.signum() * king_hunt(strong, weak)
    } else {
        // The side that is ahead gains by exchanges.
        let traded = (OPENING_FORCE - us.force - them.force).max(0);
        material + material * traded / (4 * OPENING_FORCE) + placement(&us, &them)
    }
}

/// Blends the two phases by the force left on the board.
fn placement(us: &Side, them: &Side) -> i32 {
    let (ours, theirs) = (us.placement(), them.placement());
    let force = (us.force + them.force).min(OPENING_FORCE);
    let (opening, endgame) = (ours.opening - theirs.opening, ours.endgame - theirs.endgame);
    (opening * force + endgame * (OPENING_FORCE - force)) / OPENING_FORCE
}

/// Mate is too far off to see, so the way to it is rewarded: drive the king to a corner, and
/// bring up one's own.
fn king_hunt(strong: &Side, weak: &Side) -> i32 {
    let steps = strong.king.file().distance(weak.king.file())
        + strong.king.rank().distance(weak.king.rank());
    400 - 25 * centrality(weak.king) - 12 * steps.cast_signed()
}

/// From 0 in a corner to 6 in the centre.
pub fn centrality(square: Square) -> i32 {
    let from_edge = |index: i32| index.min(7 - index);
    from_edge(square.file().into()) + from_edge(square.rank().into())
}

/// The square's file and those beside it.
fn files_around(square: Square) -> Bitboard {
    let files = (-1..=1).filter_map(|step| square.file().offset(step));
    files.fold(Bitboard::EMPTY, Bitboard::with)
}

pub fn count(squares: Bitboard) -> i32 {
    squares.0.count_ones().cast_signed()
}

/// A bonus with all the pieces on the board, and with none.
#[derive(Default)]
struct Phased {
    opening: i32,
    endgame: i32,
}

impl Phased {
    const fn add(&mut self, opening: i32, endgame: i32) {
        self.opening += opening;
        self.endgame += endgame;
    }
}

struct Side<'a> {
    board: &'a Board,
    color: Color,
    king: Square,
    pawns: Bitboard,
    /// The worth of everything but the pawns.
    force: i32,
}

impl<'a> Side<'a> {
    const PIECES: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

    fn new(board: &'a Board, color: Color) -> Self {
        let force = Self::PIECES.map(|role| count(board.by_piece(role.of(color))) * worth(role));
        Self {
            board,
            color,
            king: board.king_of(color).expect("a legal position has both kings"),
            pawns: board.by_piece(color.pawn()),
            force: force.iter().sum(),
        }
    }

    fn material(&self) -> i32 {
        self.force + count(self.pawns) * worth(Role::Pawn)
    }

    fn placement(&self) -> Phased {
        let mut total = self.pawn_structure();
        for role in Self::PIECES {
            for square in self.board.by_piece(role.of(self.color)) {
                self.add_piece(&mut total, role, square);
            }
        }
        if self.board.by_piece(self.color.bishop()).more_than_one() {
            total.add(25, 40);
        }
        // The king hides behind its pawns while there is force about, and then comes out.
        let shelter = count(attacks::king_attacks(self.king) & self.pawns & self.ahead(self.king));
        let from_wing = (centrality(self.king) - 1).max(0);
        let exposure = 14 * from_wing + 20 * self.advance(self.king);
        total.add(12 * shelter - exposure, 10 * centrality(self.king));
        total
    }

    fn add_piece(&self, total: &mut Phased, role: Role, square: Square) {
        let reach = attacks::attacks(square, role.of(self.color), self.board.occupied());
        let mobility = count(reach & !self.board.by_color(self.color));
        let is_home = self.advance(square) == 0;
        match role {
            Role::Knight | Role::Bishop => {
                let activity = 3 * mobility + 4 * centrality(square) - 25;
                total.add(activity - if is_home { 18 } else { 0 }, activity);
            }
            Role::Rook => {
                let is_open = (self.pawns & Bitboard::from_file(square.file())).is_empty();
                let posted = 15 * i32::from(is_open) + 15 * i32::from(self.advance(square) == 6);
                total.add(mobility + posted, 3 * mobility + posted);
            }
            _ => {
                let minors = self.board.knights() | self.board.bishops();
                let asleep = minors & self.board.by_color(self.color) & self.color.backrank();
                total.add(mobility - if is_home { 0 } else { 8 * count(asleep) }, 2 * mobility);
            }
        }
        if let Some(enemy) = self.board.king_of(!self.color) {
            total.add(7 * count(reach & attacks::king_attacks(enemy)), 0);
        }
    }

    fn pawn_structure(&self) -> Phased {
        let mut total = Phased::default();
        let enemies = self.board.by_piece((!self.color).pawn());
        for pawn in self.pawns {
            let (file, around) = (Bitboard::from_file(pawn.file()), files_around(pawn));
            let advance = self.advance(pawn);
            let is_central = Bitboard::CENTER.intersects(file);
            total.add(if is_central { 12 * advance.min(3) - 24 } else { 0 }, 5 * advance);
            if (enemies & around & self.ahead(pawn)).is_empty() {
                let bonus = PASSED_PAWN[self.color.relative_rank(pawn.rank()).to_usize()];
                total.add(bonus / 2, bonus);
            }
            let is_doubled = (self.pawns & file & self.ahead(pawn)).any();
            let is_isolated = (self.pawns & around & !file).is_empty();
            let weaknesses = i32::from(is_doubled) + i32::from(is_isolated);
            total.add(-10 * weaknesses, -15 * weaknesses);
        }
        total
    }

    /// Ranks from this side's back rank.
    fn advance(&self, square: Square) -> i32 {
        self.color.relative_rank(square.rank()).into()
    }

    /// Every rank beyond the square's, from this side's point of view.
    fn ahead(&self, square: Square) -> Bitboard {
        let beyond = !Bitboard::from_rank(Rank::First).0 << (8 * self.advance(square));
        self.color.fold_wb(Bitboard(beyond), Bitboard(beyond).flip_vertical())
    }
}
