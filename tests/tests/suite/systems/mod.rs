//! The messages of joining, chat, orders, casts, replication and events.

mod meaning;
mod models;
