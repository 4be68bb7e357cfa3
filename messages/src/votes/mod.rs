//! A side's votes on whether to surrender, and on whether to even out a one-sided match.
//!
//! Both kinds run the same way. The server keeps the count and the time; clients only show them.
//!
//! | Step | Surrender | Evening out |
//! |---|---|---|
//! | A player votes | [`SurrenderVote`] | [`BalanceVoteAnswer`], [`BalanceVoteRefused`] |
//! | The server shows the count | [`SurrenderVoteCalled`] | [`BalanceVote`] |
//! | The server gives the result | [`SurrenderStatus`] | [`BalanceResult`] |

mod balance;
mod surrender;

pub use self::{balance::*, surrender::*};
