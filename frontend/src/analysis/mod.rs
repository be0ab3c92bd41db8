//! Analysis.

use leptos::prelude::*;

pub use crate::replay::ExplorerPage as AnalysisPage;

#[component]
pub fn PlayedAnalysisPage() -> impl IntoView {}

#[component]
pub fn EditorPage() -> impl IntoView {}
