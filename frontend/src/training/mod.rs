//! Training.

use leptos::prelude::*;

#[component]
pub fn TrainingPage() -> impl IntoView {}
