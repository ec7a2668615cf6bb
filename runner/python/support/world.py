"""The state and the checks that compiled steps share. PYTEST_DONT_REWRITE"""

from __future__ import annotations

import json
import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, field, replace

IMPORTS

__tracebackhide__ = True

# These say that the code is missing or broken, so no step can expect them.
FAULTS = (NotImplementedError, NameError, AttributeError, ImportError, SyntaxError)

LITERAL = ANY_LITERAL


def literal(text: str) -> object:
    """Decode a JSON string, number, boolean or list in a step."""
    return json.loads(text)


literal.pattern = LITERAL  # type: ignore[attr-defined]


@dataclass
class World:
    """The state of one scenario."""

    remembered: list[tuple[str, object]] = field(default_factory=list)
    subject: object = None
    called: bool = False
    got: object = None
    error: Exception | None = None  # fails the next step, unless that expects it

    def remember(self, name: str, value: object) -> None:
        """Keep an input for the next call."""
        self.remembered.append((name, value))

    def inputs(self, *params: str) -> list[object]:
        """Hand over the inputs: by name, and the others in order."""
        left, self.remembered = self.remembered, []
        assert len(left) == len(params), f"want {len(params)} inputs, got {len(left)}"
        named = {}
        for param in params:
            names = [name for name, _ in left]
            if param in names:
                named[param] = left.pop(names.index(param))
        return [(named.get(param) or left.pop(0))[1] for param in params]

    def call(self, function: Callable[..., object], *args: object) -> None:
        """Call a function, and keep its result or error."""
        if self.error is not None:
            raise self.error
        self.called, self.got = True, None
        try:
            self.got = function(*args)
        except Exception as error:
            never_entered = error.__traceback__ and not error.__traceback__.tb_next
            if isinstance(error, FAULTS) or never_entered:
                raise
            self.error = error

    def create(self, constructor: Callable[..., object], *args: object) -> None:
        """Make the object under test."""
        self.call(constructor, *args)
        self.subject = self.got

    def ensure(self, constructor: Callable[..., object]) -> None:
        """Make the object under test, unless there is one."""
        if self.subject is None:
            self.create(constructor)

    def send(self, name: str, *args: object) -> None:
        """Call a method of the object under test, or read its attribute."""
        if self.error is not None:
            raise self.error
        assert self.subject is not None, f"no earlier step made an object with {name}"
        if args or callable(getattr(type(self.subject), name, None)):
            self.call(getattr(self.subject, name), *args)
        else:
            self.call(lambda: getattr(self.subject, name))

    def ask(self, name: str, *args: object) -> Outcome:
        """Observe what the object under test answers."""
        if self.error is not None:
            return self.result()
        aside = World(subject=self.subject)
        aside.send(name, *args)
        return aside.result()

    def result(self) -> Outcome:
        """Observe what the last call returned."""
        if self.error is not None:
            message = (str(self.error) or repr(self.error)).replace("\n", r"\n")
            return Outcome(instead=f"error: {message}", cause=self.error)
        return Outcome(self.got, instead="" if self.called else "no call")

    def failure(self) -> Outcome:
        """Observe the message of the last call's error, and take the error."""
        error, self.error = self.error, None
        if error is None:
            return Outcome(instead="no error", noun="an error")
        return Outcome(str(error), noun="an error", cause=error)


@dataclass(frozen=True)
class Outcome:
    """Something that a step can have expectations of."""

    got: object = None
    instead: str = ""  # what happened, if there is no value
    cause: Exception | None = None
    noun: str = ""
    wanted: bool = True

    def negated(self) -> Outcome:
        return replace(self, wanted=False)

    def happened(self) -> None:
        """Expect that there is an outcome, whatever its value."""
        if self.instead:
            self._fail(self.noun or "no error")

    def equals(self, want: object) -> None:
        self._expect("", want, same(self.got, want))

    def contains(self, want: object) -> None:
        if isinstance(self.got, list):
            self._expect("containing", want, any(same(x, want) for x in self.got))
        else:
            self._text("containing", want, operator.contains)

    def has_length(self, want: object) -> None:
        holds = len(self.got) == want if isinstance(self.got, (str, list)) else None
        self._expect("of length", want, holds)

    def starts_with(self, want: object) -> None:
        self._text("starting with", want, str.startswith)

    def ends_with(self, want: object) -> None:
        self._text("ending with", want, str.endswith)

    def greater_than(self, want: object) -> None:
        self._order("greater than", want, 1)

    def less_than(self, want: object) -> None:
        self._order("less than", want, -1)

    def at_least(self, want: object) -> None:
        self._order("at least", want, 0, 1)

    def at_most(self, want: object) -> None:
        self._order("at most", want, 0, -1)

    def _text(self, words: str, want: object, test: Callable[[str, str], bool]) -> None:
        got = self.got
        holds = None
        if isinstance(got, str) and isinstance(want, str):
            holds = test(got, want)
        self._expect(words, want, holds)

    def _order(self, words: str, want: object, *orders: int) -> None:
        order = compare(self.got, want)
        self._expect(words, want, None if order is None else order in orders)

    def _expect(self, words: str, want: object, holds: bool | None) -> None:
        """Fail unless it holds. None means that the two cannot be compared."""
        if self.instead or holds is not self.wanted:
            parts = [self.noun, "" if self.wanted else "not", words, show(want)]
            self._fail(" ".join(part for part in parts if part))

    def _fail(self, want: str) -> None:
        got = self.instead or show(self.got)
        raise AssertionError(f"want {want}, got {got}") from self.cause


def same(got: object, want: object) -> bool:
    if isinstance(got, list) and isinstance(want, list):
        return len(got) == len(want) and all(map(same, got, want))
    if isinstance(got, bool) or isinstance(want, bool):
        return got is want
    return got == want or compare(got, want) == 0


def compare(a: object, b: object) -> int | None:
    """Order two numbers: whole ones exactly, and floats with a tolerance."""
    if not isinstance(a, (int, float)) or not isinstance(b, (int, float)):
        return None
    rounded = isinstance(a, float) or isinstance(b, float)
    if a == b or (rounded and math.isclose(a, b, abs_tol=1e-12)):
        return 0
    return 1 if a > b else -1 if a < b else None


def show(value: object) -> str:
    if value is None or isinstance(value, (str, int, float, list)):
        return json.dumps(value, ensure_ascii=False, default=repr)
    return repr(value)
