//! The choices that make a packet, kept on a tape so that a failing one can be shrunk.
//!
//! A generator is then a plain function, free to look at what it has made so far. It shrinks
//! because a smaller number is always a simpler choice.

use std::{fmt, rc::Rc};

use proptest::{
    prelude::*,
    strategy::{NewTree, ValueTree},
    test_runner::{TestRng, TestRunner},
};

/// Makes new choices, or repeats those of a tape and then makes the simplest.
pub(super) struct Dice {
    tape: Vec<u64>,
    at: usize,
    rng: Option<TestRng>,
}

impl Dice {
    /// The next choice, at most `max`. It comes from the tape, or past the tape's end from `pick`.
    pub(super) fn draw(&mut self, max: u64, pick: impl FnOnce(&mut Chance<'_>) -> u64) -> u64 {
        if self.at == self.tape.len() {
            self.tape.push(self.rng.as_mut().map_or(0, |rng| pick(&mut Chance(rng))));
        }
        self.tape[self.at] = self.tape[self.at].min(max);
        self.at += 1;
        self.tape[self.at - 1]
    }

    /// A number up to `max`, each as likely.
    pub(super) fn up_to(&mut self, max: usize) -> usize {
        self.size(max, |chance| chance.up_to(max as u64))
    }

    pub(super) fn size(&mut self, max: usize, pick: impl FnOnce(&mut Chance<'_>) -> u64) -> usize {
        self.draw(max as u64, pick).try_into().unwrap_or(max)
    }

    /// Yes, `times` in `of`.
    pub(super) fn chance(&mut self, times: u64, of: u64) -> bool {
        self.draw(1, |chance| chance.is(times, of).into()) == 1
    }
}

/// The source of a new choice.
pub(super) struct Chance<'a>(&'a mut TestRng);

impl Chance<'_> {
    pub(super) fn up_to(&mut self, max: u64) -> u64 {
        let any = self.0.next_u64();
        max.checked_add(1).map_or(any, |count| any % count)
    }

    pub(super) fn is(&mut self, times: u64, of: u64) -> bool {
        self.up_to(of - 1) < times
    }

    pub(super) fn one_of<T: Copy>(&mut self, these: &[T]) -> T {
        these[usize::try_from(self.up_to(these.len() as u64 - 1)).unwrap_or(0)]
    }
}

/// `None` if the choices lead nowhere.
type Make = dyn Fn(&mut Dice) -> Option<Vec<u8>>;

/// The strategy of a generator.
#[derive(Clone)]
pub(super) struct Taped {
    pub make: Rc<Make>,
    pub name: &'static str,
}

impl fmt::Debug for Taped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "packets of {}", self.name)
    }
}

/// A packet with the choices that made it.
#[derive(Clone)]
struct Case {
    tape: Vec<u64>,
    bytes: Vec<u8>,
}

impl Taped {
    fn play(&self, tape: Vec<u64>, rng: Option<TestRng>) -> Option<Case> {
        let mut dice = Dice { tape, at: 0, rng };
        let bytes = (self.make)(&mut dice)?;
        dice.tape.truncate(dice.at);
        Some(Case { tape: dice.tape, bytes })
    }
}

impl Strategy for Taped {
    type Tree = Shrinking;
    type Value = Vec<u8>;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let best = (0..32).find_map(|_| self.play(Vec::new(), Some(runner.new_rng())));
        let best = best.ok_or_else(|| format!("no packet that {} accepts was found", self.name))?;
        let step = Step::Stretch { len: best.tape.len().max(1), at: 0, delete: false };
        Ok(Shrinking { strategy: self.clone(), best, trial: None, step, has_shrunk: false })
    }
}

/// What to try next on the smallest failing tape.
#[derive(Clone, Copy)]
enum Step {
    /// Zero a stretch of it, or cut that out.
    Stretch {
        len: usize,
        at: usize,
        delete: bool,
    },
    /// Lower one choice by binary search. Every value below `least` has passed the test.
    Lower {
        at: usize,
        least: u64,
    },
    Done,
}

pub(super) struct Shrinking {
    strategy: Taped,
    best: Case,
    /// The case being tried.
    trial: Option<Case>,
    step: Step,
    /// Whether this round of steps has found anything, so that another is worth it.
    has_shrunk: bool,
}

impl Shrinking {
    /// The tape for the step, unless it changes nothing.
    fn tape(&self) -> Option<Vec<u64>> {
        let tape = &self.best.tape;
        match self.step {
            Step::Stretch { len, at, delete } => {
                let (before, rest) = tape.split_at_checked(at)?;
                let (stretch, after) = rest.split_at(len.min(rest.len()));
                let zeros = vec![0; if delete { 0 } else { stretch.len() }];
                (stretch != zeros).then(|| [before, &zeros, after].concat())
            }
            Step::Lower { at, least } => {
                let now = *tape.get(at).filter(|now| **now > least)?;
                Some([&tape[..at], &[least.midpoint(now)], &tape[at + 1..]].concat())
            }
            Step::Done => None,
        }
    }

    /// Moves on from a step that was of no use.
    fn advance(&mut self) {
        let tape = &self.best.tape;
        self.step = match self.step {
            // Deleting drops the choices of a list's removed entries, so that later fields keep
            // theirs. It is tried only for short stretches of short tapes.
            Step::Stretch { len: len @ ..=8, at, delete: false } if tape.len() < 512 => {
                Step::Stretch { len, at, delete: true }
            }
            Step::Stretch { len, at, .. } if at + len < tape.len() => {
                Step::Stretch { len, at: at + len, delete: false }
            }
            Step::Stretch { len: 1, .. } => Step::Lower { at: 0, least: 1 },
            Step::Stretch { len, .. } => {
                Step::Stretch { len: len.div_ceil(2), at: 0, delete: false }
            }
            Step::Lower { at, least } => match tape.get(at) {
                Some(now) if *now > least => Step::Lower { at, least: least.midpoint(*now) + 1 },
                Some(_) => Step::Lower { at: at + 1, least: 1 },
                None if std::mem::take(&mut self.has_shrunk) => {
                    Step::Stretch { len: tape.len().max(1), at: 0, delete: false }
                }
                None => Step::Done,
            },
            Step::Done => Step::Done,
        };
    }

    /// Finds the next case worth testing.
    fn propose(&mut self) -> bool {
        let weight = |case: &Case| (case.bytes.len(), case.tape.len());
        while !matches!(self.step, Step::Done) {
            let case = self.tape().and_then(|tape| self.strategy.play(tape, None));
            match case.filter(|it| (weight(it), &it.tape) < (weight(&self.best), &self.best.tape)) {
                Some(case) if case.bytes == self.best.bytes => self.best = case,
                Some(case) => {
                    self.trial = Some(case);
                    return true;
                }
                None => self.advance(),
            }
        }
        false
    }
}

impl ValueTree for Shrinking {
    type Value = Vec<u8>;

    fn current(&self) -> Vec<u8> {
        self.trial.as_ref().unwrap_or(&self.best).bytes.clone()
    }

    fn simplify(&mut self) -> bool {
        if let Some(failed) = self.trial.take() {
            (self.best, self.has_shrunk) = (failed, true);
        }
        self.propose()
    }

    fn complicate(&mut self) -> bool {
        if self.trial.take().is_none() {
            return false;
        }
        self.advance();
        // Going back to the best case is a change too, even with nothing left to try.
        self.propose();
        true
    }
}
