//! What a review calls moves, and why. The English is in `rules`, as annotated PGN uses it too.

use rules::review::{Label, MoveReview, english};

section!(Labels {
    name(label: Label) = english::label(label);
});

section!(Reasons {
    // For an error, and without the better move.
    hint(reviewed: &MoveReview) = english::hint(reviewed);
    // Empty if there is nothing to explain.
    explanation(reviewed: &MoveReview) = english::explanation(reviewed).unwrap_or_default();
});
