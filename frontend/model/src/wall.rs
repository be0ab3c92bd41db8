//! Fitting boards to a projector's screen.

/// More boards than this take turns.
pub const BOARDS_ON_A_PAGE: usize = 24;
/// A board's height with a name above and below it, and its width with a gap, in board widths.
const TILE: (f64, f64) = (1.06, 1.32);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fit {
    pub columns: usize,
    /// In pixels, and a multiple of eight.
    pub board: u32,
}

/// The arrangement with the largest boards.
pub fn fit(boards: usize, width: f64, height: f64) -> Fit {
    let in_columns = |columns: usize| {
        let rows = boards.div_ceil(columns).max(1);
        let side = (width / columns as f64 / TILE.0).min(height / rows as f64 / TILE.1);
        Fit { columns, board: side as u32 / 8 * 8 }
    };
    (1..=boards.max(1)).rev().map(in_columns).max_by_key(|fit| fit.board).unwrap_or(in_columns(1))
}

/// How many pages there are, and how many boards each has. They are shared out evenly.
pub fn pages(boards: usize) -> (usize, usize) {
    let pages = boards.div_ceil(BOARDS_ON_A_PAGE).max(1);
    (pages, boards.div_ceil(pages))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_boards_fits_and_is_of_a_size_to_be_seen() {
        for (width, height, least) in [(1060.0, 700.0, 128), (340.0, 480.0, 56)] {
            for boards in 1..=BOARDS_ON_A_PAGE {
                let Fit { columns, board } = fit(boards, width, height);
                let (across, down) = (
                    columns as f64 * f64::from(board),
                    boards.div_ceil(columns) as f64 * f64::from(board),
                );
                assert!(
                    across * TILE.0 <= width && down * TILE.1 <= height && board >= least,
                    "{boards}: {board}"
                );
            }
        }
        assert_eq!([0, 24, 25, 50].map(pages), [(1, 0), (1, 24), (2, 13), (3, 17)]);
    }
}
