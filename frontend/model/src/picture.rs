//! A position as a picture that needs no other file, to share or to print.

use rules::shakmaty::Board;
use rules::tree::{Brush, Shape};
use rules::{Color, Piece, Square};

use crate::geometry::View;
use crate::shapes::{outline, parts};

macro_rules! pieces {
    ($($name:literal)*) => { [$(include_str!(concat!("../../../public/pieces/staunton/", $name, ".svg")),)*] };
}

const PIECES: [&str; 12] = pieces!("wP" "wN" "wB" "wR" "wQ" "wK" "bP" "bN" "bB" "bR" "bQ" "bK");

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Picture {
    pub board: Board,
    pub orientation: Color,
    pub shapes: Vec<Shape>,
}

fn id(piece: Piece) -> String {
    format!("piece-{}{}", piece.color.char(), piece.role.char())
}

/// The drawings that [`Picture::on_paper`] refers to. A page needs them once.
pub fn piece_definitions() -> String {
    let all = Color::ALL.into_iter().flat_map(|color| rules::Role::ALL.map(|role| role.of(color)));
    let drawings = all.zip(PIECES).map(|(piece, file)| {
        let drawing =
            file.split_once('>').map_or("", |(_, rest)| rest.trim_end().trim_end_matches("</svg>"));
        format!(r#"<g id="{}">{drawing}</g>"#, id(piece))
    });
    format!("<defs>{}</defs>", drawings.collect::<String>())
}

impl Picture {
    /// In the units of the drawing, and in pixels.
    pub const SIZE: u32 = 800;

    pub fn to_svg(&self) -> String {
        let (size, contents) = (Self::SIZE, piece_definitions() + &self.draw("#f0d9b5", "#b58863"));
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" viewBox="0 0 {size} {size}">{contents}</svg>"#
        )
    }

    /// The contents of an `svg` element, in greys that spare the ink.
    pub fn on_paper(&self) -> String {
        self.draw("#fff", "#c8c8c8")
    }

    fn draw(&self, light: &str, dark: &str) -> String {
        let view = View(self.orientation);
        let corner = |square: Square| (view.cell(square).0 * 100, view.cell(square).1 * 100);
        let squares = Square::ALL.into_iter().filter(|square| square.is_dark()).map(corner);
        let squares: String = squares.map(|(x, y)| format!("M{x} {y}h100v100h-100z")).collect();
        let labels = (0..8).map(|at| {
            let (file, rank) = (view.square(at, 7).file(), view.square(0, at).rank());
            format!(
                r#"<text x="{}" y="795">{file}</text><text x="3" y="{}">{rank}</text>"#,
                at * 100 + 85,
                at * 100 + 20
            )
        });
        let pieces = self.board.iter().map(|(square, piece)| {
            let (x, y) = corner(square);
            format!(r##"<use href="#{}" x="{x}" y="{y}"/>"##, id(piece))
        });
        let shapes = self.shapes.iter().map(|&shape| {
            let ink = match parts(shape).0 {
                Brush::Green => "#15781b",
                Brush::Red => "#c4221a",
                Brush::Blue => "#1450c8",
                Brush::Yellow => "#e68a00",
            };
            format!(
                r#"<path d="{}" fill="{ink}" fill-rule="evenodd" opacity=".75"/>"#,
                outline(shape, view)
            )
        });
        format!(
            r##"<path d="M0 0h800v800H0z" fill="{light}"/><path d="{squares}" fill="{dark}"/><g font-family="sans-serif" font-size="21" fill="#2b1a0b">{}</g>{}"##,
            labels.collect::<String>(),
            pieces.chain(shapes).collect::<String>(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_has_its_pieces_and_arrows_from_its_side() {
        let shapes = vec![Shape::Arrow { brush: Brush::Red, from: Square::E2, to: Square::E4 }];
        let svg = Picture { board: Board::new(), orientation: Color::Black, shapes }.to_svg();
        assert_eq!((svg.matches("<use").count(), svg.matches("<svg").count()), (32, 1));
        assert!(svg.contains(r##"<use href="#piece-wk" x="300" y="0"/>"##));
        assert!(svg.contains(r#"<g id="piece-wk"><g"#) && svg.contains("L350 347L"));
    }
}
