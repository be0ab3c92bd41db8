//! Parts that know nothing of chess.

mod answers;
mod buttons;
mod confirm;
mod dialog;
mod fields;
mod flow;
mod messages;
mod pager;
mod states;
mod submitter;

pub use answers::AnswerOrder;
pub use buttons::{Button, Icon, IconButton, IconLink, LinkButton};
pub use confirm::Confirm;
pub use dialog::Dialog;
pub(crate) use fields::bind;
pub use fields::{Binding, Switch, TextField, parsed_field, segmented, select};
pub use flow::{For, Show};
pub use messages::{Announcer, Toasts};
pub use pager::Pager;
pub use states::{Empty, Failed, Loading, fetch, loaded, settled};
pub use submitter::{Form, SubmitButton, Submitter};
