//! A compile error's text, put together where `format!` is not available.

use crate::base::Build;

pub(super) struct Sentence([u8; 1024], usize);

impl Sentence {
    pub(super) const fn of(words: &[&str]) -> Self {
        let mut sentence = Self([0; 1024], 0);
        each!(word in words => sentence.push(word));
        sentence
    }

    pub(super) const fn push(&mut self, word: &str) -> &mut Self {
        let free = self.0.split_at_mut(self.1).1;
        free.split_at_mut(word.len()).0.copy_from_slice(word.as_bytes());
        self.1 += word.len();
        self
    }

    pub(super) const fn number(&mut self, number: u32) -> &mut Self {
        if number >= 10 {
            self.number(number / 10);
        }
        self.push(["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"][number as usize % 10])
    }

    pub(super) const fn build(&mut self, build: Build) -> &mut Self {
        let (major, minor, patch, number) = build.parts();
        // As `Display` has it, which a `const fn` cannot call.
        let dot = if major == 3 && minor < 5 { ".0" } else { "." };
        self.number(major as u32).push(dot).number(minor as u32).push(".");
        self.number(patch as u32).push(".").number(number)
    }

    #[track_caller]
    pub(super) const fn panic(&self) -> ! {
        match str::from_utf8(self.0.split_at(self.1).0) {
            Ok(text) => panic!("{}", text),
            Err(_) => unreachable!(),
        }
    }
}
