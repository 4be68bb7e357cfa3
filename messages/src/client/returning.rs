//! A client that has reconnected by itself, and is being brought up to date.

use super::{Client, Rule};
use crate::{Message, ReconnectStage};

impl Client {
    /// Acts on the messages that begin and end that.
    pub(super) fn follow_return(&mut self, message: &Message) {
        match message {
            Message::SoftReconnect(it) => {
                if let Some((marking, _)) = self.rules.joining.marking_stage {
                    self.soft_reconnect(match it.stage {
                        ReconnectStage::Mark => marking,
                        ReconnectStage::Sweep => marking ^ 1,
                        ReconnectStage::Other(stage) => stage,
                    });
                }
            }
            Message::Reconnected(it) if it.client_id == self.id => {
                self.stage.resyncing |= self.rules.joining.resynchronises == Some(true);
            }
            Message::ResyncEnded(_) => self.stage.resyncing = false,
            _ => {}
        }
    }

    /// Whether breaking `rule` is no mistake just now. A server cannot know which of its last
    /// messages a returning client got, so it ends things that the client may never have had.
    pub(super) fn excuses(&self, rule: Rule) -> bool {
        (self.stage.resyncing || self.is_marked)
            && matches!(rule, Rule::NotHeld | Rule::UnknownRegion)
            && matches!(self.current.1, "LeaveSight" | "LeaveLocalSight" | "RegionRemoved")
    }
}
