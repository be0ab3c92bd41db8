//! Calls about club.
