use leptos::prelude::*;
use model::geometry::View;
use model::shapes::{outline, parts};
use rules::tree::{Brush, Shape};

#[component]
pub fn Shapes(layer: &'static str, shapes: Memo<Vec<Shape>>, side: Memo<View>) -> impl IntoView {
    let path = move |shape: Shape| {
        let class = match parts(shape).0 {
            Brush::Green => "green",
            Brush::Red => "red",
            Brush::Yellow => "yellow",
            Brush::Blue => "blue",
        };
        view! { <path class=class d=outline(shape, side.get())></path> }
    };
    // An empty layer would still have to be composited over the board.
    move || {
        let paths: Vec<_> = shapes.get().into_iter().map(path).collect();
        (!paths.is_empty()).then(|| {
            view! {
                <svg class=format!("shapes {layer}") viewBox="0 0 800 800" aria-hidden="true">
                    {paths}
                </svg>
            }
        })
    }
}
