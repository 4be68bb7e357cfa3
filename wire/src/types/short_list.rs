//! What `Bytes` and `Words` share: each wraps a `TinyVec`, and is used like a `Vec`.

/// Gives `struct $ty(TinyVec<[$entry; _]>)` the standard traits of a list.
macro_rules! short_list {
    ($ty:ident, $entry:ty) => {
        impl std::ops::Deref for $ty {
            type Target = [$entry];

            #[inline]
            fn deref(&self) -> &[$entry] {
                &self.0
            }
        }

        impl std::ops::DerefMut for $ty {
            #[inline]
            fn deref_mut(&mut self) -> &mut [$entry] {
                &mut self.0
            }
        }

        impl AsRef<[$entry]> for $ty {
            fn as_ref(&self) -> &[$entry] {
                self
            }
        }

        impl From<&[$entry]> for $ty {
            fn from(entries: &[$entry]) -> Self {
                Self(entries.into())
            }
        }

        impl From<Vec<$entry>> for $ty {
            fn from(entries: Vec<$entry>) -> Self {
                Self(tinyvec::TinyVec::Heap(entries))
            }
        }

        impl From<$ty> for Vec<$entry> {
            fn from(list: $ty) -> Self {
                list.0.into_vec()
            }
        }

        impl FromIterator<$entry> for $ty {
            fn from_iter<I: IntoIterator<Item = $entry>>(entries: I) -> Self {
                Self(entries.into_iter().collect())
            }
        }

        impl Extend<$entry> for $ty {
            fn extend<I: IntoIterator<Item = $entry>>(&mut self, entries: I) {
                self.0.extend(entries);
            }
        }

        impl<'a> IntoIterator for &'a $ty {
            type Item = &'a $entry;
            type IntoIter = std::slice::Iter<'a, $entry>;

            fn into_iter(self) -> Self::IntoIter {
                self.0.iter()
            }
        }
    };
}

pub(super) use short_list;
