//! Where squares are on the screen.

use rules::{Color, File, Rank, Square};

/// A place on the board in squares, from its top left corner as shown.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// The board as seen from one side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct View(pub Color);

impl View {
    /// Column and row, each from 0 to 7.
    pub fn cell(self, square: Square) -> (u32, u32) {
        let (file, rank) = (u32::from(square.file()), u32::from(square.rank()));
        self.0.fold_wb((file, 7 - rank), (7 - file, rank))
    }

    pub fn square(self, column: u32, row: u32) -> Square {
        let (file, rank) = self.0.fold_wb((column, 7 - row), (7 - column, row));
        Square::from_coords(File::new(file), Rank::new(rank))
    }

    pub fn centre(self, square: Square) -> Point {
        let (column, row) = self.cell(square);
        Point { x: f64::from(column) + 0.5, y: f64::from(row) + 0.5 }
    }

    pub fn square_at(self, Point { x, y }: Point) -> Option<Square> {
        let inside = (0.0..8.0).contains(&x) && (0.0..8.0).contains(&y);
        inside.then(|| self.square(x as u32, y as u32))
    }

    /// The square that many cells away, stopping at the edge.
    pub fn walk(self, from: Square, right: i32, down: i32) -> Square {
        let (column, row) = self.cell(from);
        let step = |cell: u32, by: i32| cell.saturating_add_signed(by).min(7);
        self.square(step(column, right), step(row, down))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_side_sees_its_own_pieces_at_the_bottom() {
        let corner = Point { x: 0.2, y: 7.9 };
        assert_eq!(View(Color::White).square_at(corner), Some(Square::A1));
        assert_eq!(View(Color::Black).square_at(corner), Some(Square::H8));
        assert_eq!(View(Color::White).square_at(Point { x: -0.1, y: 1.0 }), None);
        for (view, square) in
            Color::ALL.map(View).into_iter().flat_map(|v| Square::ALL.map(|s| (v, s)))
        {
            assert_eq!(view.square_at(view.centre(square)), Some(square));
        }
    }

    #[test]
    fn walking_follows_the_screen_and_stops_at_the_edge() {
        assert_eq!(View(Color::Black).walk(Square::E7, 1, -1), Square::D6);
        assert_eq!(View(Color::White).walk(Square::A1, -1, 1), Square::A1);
    }
}
