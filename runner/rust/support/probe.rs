//! The state and the checks that compiled steps and unit tests share.

// Each test program uses only a part of this.
#![allow(dead_code, unused_imports, unused_macros)]

pub mod calls;

use std::cmp::Ordering;
use std::fmt;
use std::mem;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

pub use self::Check::*;

/// A JSON value from a step or a test. It is never freed, so any code may borrow from it.
#[derive(Clone, Copy, Debug, cucumber::Parameter)]
#[param(
    name = "value",
    regex = r#"ANY_LITERAL"#
)]
pub struct Value(&'static Json);

impl Value {
    pub fn new(json: Json) -> Self {
        Self(Box::leak(Box::new(json)))
    }

    /// Converts the value to the type of the parameter that takes it.
    #[track_caller]
    pub fn get<T: Deserialize<'static>>(self) -> T {
        let Ok(converted) = T::deserialize(self.0) else {
            let name = std::any::type_name::<T>();
            panic!("want an argument of type {name}, got {}", self.0);
        };
        converted
    }

    /// Converts the value for a parameter that takes a slice.
    #[track_caller]
    pub fn list<T: Deserialize<'static>>(self) -> Vec<T> {
        self.get()
    }

    /// The elements of a list.
    pub fn items(self) -> Vec<Value> {
        self.0.as_array().into_iter().flatten().map(Self).collect()
    }
}

impl FromStr for Value {
    type Err = serde_json::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self::new)
    }
}

/// Makes a [`Value`] of a literal.
macro_rules! value {
    ($($json:tt)+) => {
        $crate::probe::Value::new(serde_json::json!($($json)+))
    };
}

/// Makes a test of each row: the arguments, then `returns(value)` or `fails(message)`.
macro_rules! cases {
    ($call:path; $($name:ident: $args:tt => $check:ident($($want:tt)+),)+) => {$(
        #[test]
        fn $name() {
            let mut probe = Probe::default();
            probe.call($call, value!($args).items());
            probe.$check(Equals(value!($($want)+)));
        }
    )+};
}

pub(crate) use {cases, value};

/// The arguments of a call. Those that a step remembered may have a name.
#[derive(Debug, Default)]
pub struct Args(Vec<(&'static str, Value)>);

impl<List: IntoIterator<Item = Value>> From<List> for Args {
    fn from(values: List) -> Self {
        Self(values.into_iter().map(|value| ("", value)).collect())
    }
}

impl Args {
    /// Gives each parameter the argument of its name. The others fill the gaps in order.
    #[track_caller]
    pub fn named<const N: usize>(mut self, params: [&str; N]) -> [Value; N] {
        assert!(self.0.len() == N, "want {N} inputs, got {}", self.0.len());
        let named = params.map(|param| {
            let at = self.0.iter().position(|(name, _)| *name == param)?;
            Some(self.0.remove(at).1)
        });
        named.map(|value| value.unwrap_or_else(|| self.0.remove(0).1))
    }
}

/// What a call returned, or the message of its error.
pub type Outcome = Result<Json, String>;

/// Gives a `Result` its outcome. A method call finds this before [`Plain`].
pub trait Fallible {
    fn outcome(self) -> Outcome;
}

impl<T: Serialize, E: fmt::Display> Fallible for Result<T, E> {
    fn outcome(self) -> Outcome {
        Plain::outcome(&self.map_err(|error| error.to_string())?)
    }
}

/// Gives any other value its outcome.
pub trait Plain {
    fn outcome(self) -> Outcome;
}

impl<T: Serialize + ?Sized> Plain for &T {
    fn outcome(self) -> Outcome {
        Ok(serde_json::to_value(self).expect("a result that JSON can hold"))
    }
}

/// An object under test, whose methods are called by name.
pub trait Subject {
    fn dispatch(&mut self, method: &str, args: Args) -> Outcome;
}

/// What a constructor made, or the message of its error.
pub type Made = Result<Box<dyn Subject>, String>;

/// Whatever a constructor may return.
pub trait Constructed {
    fn made(self) -> Made;
}

impl<S: Subject + 'static> Constructed for S {
    fn made(self) -> Made {
        Ok(Box::new(self))
    }
}

impl<S: Subject + 'static, E: fmt::Display> Constructed for Result<S, E> {
    fn made(self) -> Made {
        self.map_err(|error| error.to_string())?.made()
    }
}

/// Drives the code under test for one scenario or unit test.
#[derive(Default)]
pub struct Probe {
    inputs: Args,
    subject: Option<Box<dyn Subject>>,
    /// Of the last call. An error fails the next step, unless that step expects it.
    last: Option<Outcome>,
}

impl fmt::Debug for Probe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Probe({:?}, {:?})", self.inputs, self.last)
    }
}

impl Probe {
    /// Keeps an input for the next call.
    pub fn remember(&mut self, name: &'static str, value: Value) {
        self.inputs.0.push((name, value));
    }

    /// Hands over the inputs.
    pub fn inputs(&mut self) -> Args {
        mem::take(&mut self.inputs)
    }

    /// Calls a function, and keeps its outcome.
    #[track_caller]
    pub fn call(&mut self, function: fn(Args) -> Outcome, args: impl Into<Args>) {
        self.want_no_error();
        self.last = Some(function(args.into()));
    }

    /// Makes the object under test.
    #[track_caller]
    pub fn create(&mut self, constructor: fn(Args) -> Made, args: impl Into<Args>) {
        self.want_no_error();
        (self.subject, self.last) = match constructor(args.into()) {
            Ok(subject) => (Some(subject), Some(Ok(Json::Null))),
            Err(error) => (None, Some(Err(error))),
        };
    }

    /// Makes the object under test, unless there is one.
    #[track_caller]
    pub fn ensure(&mut self, constructor: fn(Args) -> Made) {
        if self.subject.is_none() {
            self.create(constructor, []);
        }
    }

    /// Calls a method of the object under test, and keeps its outcome.
    #[track_caller]
    pub fn send(&mut self, method: &str, args: impl Into<Args>) {
        self.last = Some(self.ask(method, args.into()));
    }

    /// Checks what a method of the object under test answers.
    #[track_caller]
    pub fn answers(&mut self, method: &str, args: impl Into<Args>, check: Check) {
        check.verify(&self.ask(method, args.into()));
    }

    /// Checks what the last call returned.
    #[track_caller]
    pub fn returns(&self, check: Check) {
        match &self.last {
            Some(outcome) => check.verify(outcome),
            None => panic!("want {check}, got no call"),
        }
    }

    /// Checks the message of the last call's error, which it takes.
    #[track_caller]
    pub fn fails(&mut self, check: Check) {
        let got = match self.last.replace(Ok(Json::Null)) {
            Some(Err(message)) if check.holds(&message.as_str().into()) == Some(true) => return,
            Some(Err(message)) => Json::from(message).to_string(),
            Some(Ok(_)) => "no error".into(),
            None => "no call".into(),
        };
        match check {
            Anything => panic!("want an error, got {got}"),
            _ => panic!("want an error {check}, got {got}"),
        }
    }

    #[track_caller]
    fn ask(&mut self, method: &str, args: Args) -> Outcome {
        self.want_no_error();
        let Some(subject) = &mut self.subject else {
            panic!("no earlier step made an object that has {method}");
        };
        subject.dispatch(method, args)
    }

    #[track_caller]
    fn want_no_error(&self) {
        if let Some(Err(error)) = &self.last {
            panic!("want no error, got {}", describe(error));
        }
    }
}

fn describe(error: &str) -> String {
    format!("error: {}", error.replace('\n', r"\n"))
}

/// What a step expects of a value.
pub enum Check {
    Anything,
    Equals(Value),
    Contains(Value),
    HasLength(Value),
    StartsWith(Value),
    EndsWith(Value),
    GreaterThan(Value),
    LessThan(Value),
    AtLeast(Value),
    AtMost(Value),
    Not(Box<Check>),
}

impl std::ops::Not for Check {
    type Output = Self;

    fn not(self) -> Self {
        Not(Box::new(self))
    }
}

impl Check {
    #[track_caller]
    fn verify(&self, outcome: &Outcome) {
        match outcome {
            Ok(got) => assert!(self.holds(got) == Some(true), "want {self}, got {got}"),
            Err(error) => panic!("want {self}, got {}", describe(error)),
        }
    }

    /// Is `None` where the check does not apply to such a value.
    fn holds(&self, got: &Json) -> Option<bool> {
        Some(match (self, got) {
            (Anything, _) => true,
            (Equals(want), _) => same(got, want.0),
            (Contains(want), Json::Array(list)) => list.iter().any(|item| same(item, want.0)),
            (Contains(want), _) => got.as_str()?.contains(want.0.as_str()?),
            (HasLength(want), Json::Array(list)) => same(&list.len().into(), want.0),
            (HasLength(want), _) => same(&got.as_str()?.chars().count().into(), want.0),
            (StartsWith(want), _) => got.as_str()?.starts_with(want.0.as_str()?),
            (EndsWith(want), _) => got.as_str()?.ends_with(want.0.as_str()?),
            (GreaterThan(want), _) => order(got, want.0)?.is_gt(),
            (LessThan(want), _) => order(got, want.0)?.is_lt(),
            (AtLeast(want), _) => order(got, want.0)?.is_ge(),
            (AtMost(want), _) => order(got, want.0)?.is_le(),
            (Not(check), _) => !check.holds(got)?,
        })
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (relation, want) = match self {
            Anything => return write!(f, "no error"),
            Not(check) => return write!(f, "not {check}"),
            Equals(want) => ("", want),
            Contains(want) => ("containing ", want),
            HasLength(want) => ("of length ", want),
            StartsWith(want) => ("starting with ", want),
            EndsWith(want) => ("ending with ", want),
            GreaterThan(want) => ("greater than ", want),
            LessThan(want) => ("less than ", want),
            AtLeast(want) => ("at least ", want),
            AtMost(want) => ("at most ", want),
        };
        write!(f, "{relation}{}", want.0)
    }
}

fn same(got: &Json, want: &Json) -> bool {
    if let (Json::Array(got), Json::Array(want)) = (got, want) {
        return got.len() == want.len() && got.iter().zip(want).all(|(a, b)| same(a, b));
    }
    order(got, want).map_or_else(|| got == want, Ordering::is_eq)
}

/// Is exact for whole numbers, and forgives a float its rounding.
fn order(got: &Json, want: &Json) -> Option<Ordering> {
    if let (Some(got), Some(want)) = (got.as_i64(), want.as_i64()) {
        return Some(got.cmp(&want));
    }
    let (got, want) = (got.as_f64()?, want.as_f64()?);
    if (got - want).abs() <= 1e-9 * want.abs() + 1e-12 {
        return Some(Ordering::Equal);
    }
    got.partial_cmp(&want)
}
