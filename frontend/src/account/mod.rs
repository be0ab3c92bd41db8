//! Signing up and in.

use leptos::prelude::*;

#[component]
pub fn AccountButton() -> impl IntoView {}

#[component]
pub fn AccountPage() -> impl IntoView {}

#[component]
pub fn SignInPage() -> impl IntoView {}

#[component]
pub fn SignUpPage() -> impl IntoView {}
