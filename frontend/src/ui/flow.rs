//! Leptos's `For` and `Show`, to be imported over those of its prelude.
//!
//! They box their closures first, so that the download holds the list's diffing and the condition's
//! effect once, and not once for each use.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use leptos::either::Either;
use leptos::prelude::{For as Keyed, *};

#[component]
pub fn For<Each, Items, Item, KeyOf, Key, Draw, Drawn>(
    each: Each,
    key: KeyOf,
    children: Draw,
) -> impl IntoView
where
    Each: Fn() -> Items + Send + 'static,
    Items: IntoIterator<Item = Item> + 'static,
    Item: Send + 'static,
    KeyOf: Fn(&Item) -> Key + Send + 'static,
    Key: Hash + 'static,
    Draw: Fn(Item) -> Drawn + Send + Clone + 'static,
    Drawn: IntoView + 'static,
{
    keyed(Box::new(move || {
        let mut rows = Vec::new();
        for item in each() {
            let key = BuildHasherDefault::<DefaultHasher>::new().hash_one(key(&item));
            let children = children.clone();
            rows.push(Row { key, draw: Box::new(move || children(item).into_any()) });
        }
        rows
    }))
}

struct Row {
    key: u64,
    draw: Box<dyn FnOnce() -> AnyView + Send>,
}

fn keyed(each: Box<dyn Fn() -> Vec<Row> + Send>) -> AnyView {
    view! { <Keyed each key=|row: &Row| row.key children=|row: Row| (row.draw)() /> }.into_any()
}

#[component(transparent)]
pub fn Show<When>(
    when: When,
    children: ChildrenFn,
    #[prop(optional, into)] fallback: ViewFn,
) -> impl IntoView
where
    When: Fn() -> bool + Send + Sync + 'static,
{
    either(Box::new(when), children, fallback)
}

fn either(
    when: Box<dyn Fn() -> bool + Send + Sync>,
    children: ChildrenFn,
    fallback: ViewFn,
) -> AnyView {
    let holds = ArcMemo::new(move |_| when());
    let choose = move || match holds.get() {
        true => Either::Left(children()),
        false => Either::Right(fallback.run()),
    };
    choose.into_any()
}
