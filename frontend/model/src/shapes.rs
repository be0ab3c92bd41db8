//! Arrows and rings: drawing them, and their outlines.

use rules::Square;
use rules::tree::{Brush, Shape};

use crate::geometry::{Point, View};

pub const fn brush(shift: bool, alt: bool) -> Brush {
    match (shift, alt) {
        (false, false) => Brush::Green,
        (true, false) => Brush::Red,
        (false, true) => Brush::Blue,
        (true, true) => Brush::Yellow,
    }
}

pub fn stroke(brush: Brush, from: Square, to: Square) -> Shape {
    if from == to {
        Shape::Circle { brush, square: from }
    } else {
        Shape::Arrow { brush, from, to }
    }
}

pub const fn parts(shape: Shape) -> (Brush, Square, Square) {
    match shape {
        Shape::Circle { brush, square } => (brush, square, square),
        Shape::Arrow { brush, from, to } => (brush, from, to),
    }
}

/// Repeating a shape removes it; repeating it in another colour recolours it.
pub fn toggle(shapes: &mut Vec<Shape>, drawn: Shape) {
    let is_repeat = shapes.contains(&drawn);
    let (brush, ..) = parts(drawn);
    shapes.retain(|&shape| {
        let (_, from, to) = parts(shape);
        stroke(brush, from, to) != drawn
    });
    if !is_repeat {
        shapes.push(drawn);
    }
}

/// One filled SVG path, in hundredths of a square, so that a translucent shape has no overlaps.
pub fn outline(shape: Shape, view: View) -> String {
    let (_, from, to) = parts(shape);
    let (tail, tip) = (view.centre(from), view.centre(to));
    let spot = |Point { x, y }: Point| {
        format!("{} {}", (x * 100.0).round() as i32, (y * 100.0).round() as i32)
    };
    if from == to {
        let ring = |radius: i32| {
            let arc = format!("a{radius} {radius} 0 1 0");
            format!(
                "M{}m-{radius} 0{arc} {across} 0{arc} -{across} 0",
                spot(tail),
                across = 2 * radius
            )
        };
        return ring(48) + &ring(41);
    }
    let length = (tip.x - tail.x).hypot(tip.y - tail.y);
    let (dx, dy) = ((tip.x - tail.x) / length, (tip.y - tail.y) / length);
    let neck = length - 0.45;
    let corners = [
        (0.25, 0.08),
        (neck, 0.08),
        (neck, 0.26),
        (length - 0.03, 0.0),
        (neck, -0.26),
        (neck, -0.08),
        (0.25, -0.08),
    ];
    let corners = corners.map(|(along, aside)| {
        spot(Point { x: tail.x + dx * along - dy * aside, y: tail.y + dy * along + dx * aside })
    });
    format!("M{}z", corners.join("L"))
}

#[cfg(test)]
mod tests {
    use rules::Color;
    use rules::Square::{E2, E4};

    use super::*;

    #[test]
    fn repeating_removes_and_another_colour_replaces() {
        let (ring, mut shapes) = (stroke(Brush::Green, E2, E2), Vec::new());
        toggle(&mut shapes, ring);
        toggle(&mut shapes, stroke(Brush::Green, E2, E4));
        toggle(&mut shapes, stroke(Brush::Red, E2, E4));
        assert_eq!(shapes, [ring, stroke(Brush::Red, E2, E4)]);
        toggle(&mut shapes, stroke(Brush::Red, E2, E4));
        assert_eq!(shapes, [ring]);
    }

    #[test]
    fn an_arrow_ends_at_its_target_from_either_side() {
        let arrow = stroke(Brush::Green, E2, E4);
        assert!(outline(arrow, View(Color::White)).contains("L450 453L"));
        assert!(outline(arrow, View(Color::Black)).contains("L350 347L"));
    }
}
