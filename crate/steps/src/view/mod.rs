//! Plain data for whoever draws: the page, or the text forms.
//!
//! Nothing here borrows from the core, and every number that may not fit a JavaScript number is text.

/// Declares types that go to the page.
macro_rules! shown {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

/// Declares types that go to the page and come back.
macro_rules! exchanged {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

mod run;
mod setup;
mod story;

pub use run::*;
pub use setup::*;
pub use story::*;
