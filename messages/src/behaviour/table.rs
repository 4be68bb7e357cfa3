//! The form in which each subject's rules are written.

/// Declares a struct with a field for each rule, and `of`, which fills it in for a build.
///
/// A rule is `name: Type { "builds" => value, ... }`. The first row that has the build counts, and
/// for a build in no row the field is `None`.
macro_rules! rules {
    (
        $(#[$about:meta])*
        pub struct $subject:ident;
        $($(#[$doc:meta])* $name:ident: $ty:ty { $($builds:literal => $value:expr),* $(,)? })*
    ) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $subject {
            $($(#[$doc])* pub $name: Option<$ty>,)*
        }

        impl $subject {
            pub(super) fn of(build: rift_wire::Build) -> Self {
                Self {$($name: build.look_up(&[$((rift_wire::builds!($builds), $value)),*]),)*}
            }
        }
    };
}

pub(super) use rules;
