use leptos::prelude::*;

/// Numbers the requests for one thing, so that a slow answer never replaces a newer one.
#[derive(Clone, Copy, Default)]
pub struct AnswerOrder {
    asked: StoredValue<u32>,
    shown: StoredValue<u32>,
}

impl AnswerOrder {
    /// Counts a request. The result is called with its answer at hand, and says whether to show it.
    pub fn ask(self) -> impl FnOnce() -> bool {
        let number = self.asked.get_value() + 1;
        self.asked.set_value(number);
        move || {
            // Not only the very latest, or a page that asks faster than it is answered would stand still.
            let is_news = self.shown.try_get_value().is_some_and(|shown| shown < number);
            if is_news {
                self.shown.set_value(number);
            }
            is_news
        }
    }
}
