//! The engine's watchers: one keeps an overview of the whole run, the other all about one work-item.

mod follower;
mod frames;
mod heap;
mod heat;
mod listing;
mod overview;

pub use follower::Follower;
pub use overview::Overview;
