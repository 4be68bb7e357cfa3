//! What the table of messages is turned into.

/// Declares `Message` with a variant for each row, and the two methods that give a row's columns.
///
/// The rows can use `it`, `own` and `rules` only because the table names them in its first line: a
/// macro's own variables are hidden from its caller.
macro_rules! messages {
    (
        |$it:ident, $own:ident, $rules:ident|
        $($name:ident $(($box:ident))? $(: $audience:expr $(, $trace:expr)?)?;)*
    ) => {
        /// Any message, from either end and on any channel. The largest, which are also rare, are
        /// boxed.
        #[rift_wire::layout(set)]
        pub enum Message {
            $($name $(($box<$name>))?,)*
        }

        #[allow(unused_variables, reason = "most rows do not look at the message")]
        impl Message {
            /// Who may hear it.
            pub(crate) fn address(&self) -> $crate::audience::Address {
                match self {
                    $(Self::$name($it) => cell!($name, "who may hear it", $($audience)?),)*
                    Self::Unknown(_) => $crate::audience::Address::ByGame,
                }
            }

            /// What it leaves behind, on a build with these rules.
            pub(crate) fn trace(&self, $rules: &$crate::behaviour::Behaviour) -> $crate::trace::Trace {
                let topic = || $crate::trace::Topic::Own(rift_wire::Packet::name(self));
                let $own = |index: u64| $crate::trace::Key(topic(), index);
                match self {
                    $(Self::$name($it) => cell!($name, "what it leaves behind", $($($trace)?)?),)*
                    Self::Unknown(_) => $crate::trace::Trace::Passes,
                }
            }
        }
    };
}

/// One cell of a row, or an error if it was left out. There is no default, since a wrong one would
/// give a message to clients that must not have it.
macro_rules! cell {
    ($name:ident, $what:literal, $value:expr) => {
        $value
    };
    ($name:ident, $what:literal,) => {
        compile_error!(concat!(
            "the row of `",
            stringify!($name),
            "` does not say ",
            $what,
            "; write `",
            stringify!($name),
            ": audience, trace;`",
        ))
    };
}

pub(super) use {cell, messages};
