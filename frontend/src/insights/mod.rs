//! Insights.

use leptos::prelude::*;

#[component]
pub fn InsightsPage() -> impl IntoView {}
