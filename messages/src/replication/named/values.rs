//! Some values of one unit.

use std::fmt;

use super::{AnyValue, ValueError, ValueKey, ValueName, ValueNames, ValueType, value::CATALOG};

/// Some replicated values of one unit: those of one update, or all that are known.
///
/// It is a map from names to values that never allocates, and it is the same for every build and
/// kind of unit. Floats compare by their bits, so a NaN equals itself, and 0 differs from -0.
///
/// With the `serde` feature it is an object such as `{"health": 540.0, "level": 3}`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct UnitValues {
    names: ValueNames,
    /// Zero for a value that is absent, so that it does not count in `==`.
    words: [u32; CATALOG.len()],
}

impl UnitValues {
    /// No values.
    #[must_use]
    #[inline]
    pub fn new() -> Self {
        Self { names: ValueNames::default(), words: [0; CATALOG.len()] }
    }

    /// The value, if it is here.
    #[must_use]
    pub fn get<T: ValueType>(&self, key: ValueKey<T>) -> Option<T> {
        self.word(key.name()).map(T::from_word)
    }

    /// Adds a value, or replaces it.
    pub fn set<T: ValueType>(&mut self, key: ValueKey<T>, value: T) {
        self.set_word(key.name(), value.to_word());
    }

    /// [`set`](Self::set), for a chain of calls.
    #[must_use]
    pub fn with<T: ValueType>(mut self, key: ValueKey<T>, value: T) -> Self {
        self.set(key, value);
        self
    }

    /// [`get`](Self::get) for a name that is known only at run time.
    #[must_use]
    pub fn get_any(&self, name: ValueName) -> Option<AnyValue> {
        self.word(name).map(|word| name.sort().of_word(word))
    }

    /// [`set`](Self::set) for a name that is known only at run time.
    ///
    /// # Errors
    /// If `value` is not of the type that goes with `name`.
    pub fn set_any(&mut self, name: ValueName, value: AnyValue) -> Result<(), ValueError> {
        let (sort, word) = value.split();
        if sort != name.sort() {
            return Err(ValueError::WrongType { name, given: value });
        }
        self.set_word(name, word);
        Ok(())
    }

    /// Takes a value out, if it is here. `name` can be a [`ValueKey`].
    #[inline]
    pub fn remove(&mut self, name: impl Into<ValueName>) {
        let name = name.into();
        self.names.remove(name);
        self.words[name.index()] = 0;
    }

    /// Keeps only the values whose names `keep` accepts.
    pub fn retain(&mut self, mut keep: impl FnMut(ValueName) -> bool) {
        self.names().filter(|name| !keep(*name)).for_each(|name| self.remove(name));
    }

    /// The names of the values that are here.
    #[must_use]
    #[inline]
    pub fn names(&self) -> ValueNames {
        self.names.clone()
    }

    /// Each value with its name, in an order that is the same on every build.
    #[must_use]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (ValueName, AnyValue)> {
        self.names().map(|name| (name, name.sort().of_word(self.words[name.index()])))
    }

    /// How many values there are.
    #[must_use]
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// Whether there are none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// Takes in every value of `update`, and returns the names of those that were new or different.
    pub fn merge(&mut self, update: &Self) -> ValueNames {
        let mut changed = ValueNames::default();
        for name in update.names() {
            let word = update.words[name.index()];
            if self.word(name) != Some(word) {
                self.set_word(name, word);
                changed.insert(name);
            }
        }
        changed
    }

    /// The values that `earlier` lacks or has otherwise: what to send to a client that has those.
    #[must_use]
    pub fn changed_since(&self, earlier: &Self) -> Self {
        let mut changed = self.clone();
        changed.retain(|name| self.word(name) != earlier.word(name));
        changed
    }

    #[inline]
    pub(crate) fn word(&self, name: ValueName) -> Option<u32> {
        self.names.contains(name).then(|| self.words[name.index()])
    }

    /// Sets a value, and says whether it was absent or had the same bits.
    #[inline]
    pub(crate) fn agree(&mut self, name: ValueName, word: u32) -> bool {
        let agrees = self.word(name).is_none_or(|earlier| earlier == word);
        self.set_word(name, word);
        agrees
    }

    #[inline]
    pub(crate) fn set_word(&mut self, name: ValueName, word: u32) {
        self.names.insert(name);
        self.words[name.index()] = word;
    }
}

impl Default for UnitValues {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for UnitValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
