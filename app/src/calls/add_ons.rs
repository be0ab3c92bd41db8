use crate::add_ons::{AddOn, Job};

calls! {
    /// Starts to fetch an add-on from its makers.
    FetchAddOn at "add-ons/fetch", for Organiser:
    fn fetch(add_on: AddOn) -> ();

    GetAddOnJob at "add-ons/job", for Organiser:
    fn job(add_on: AddOn) -> Option<Job>;
}
