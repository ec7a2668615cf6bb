package com.example.calculator;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** Checks what a call returned or threw, whatever its type. */
final class Expect {
  /** Starts the message of production code that nobody has written yet. */
  private static final String STUB_MARKER = "bdd: not implemented";

  /** A call that returns nothing. */
  interface Action {
    void run() throws Exception;

    default Callable<Object> asCallable() {
      return () -> {
        run();
        return null;
      };
    }
  }

  private final Object actual;
  private final String instead; // what happened, if there is no value
  private final Exception error;
  private String noun = "";
  private boolean negated;

  private Expect(Object actual, String instead, Exception error) {
    this.actual = Literals.plain(actual);
    this.instead = instead;
    this.error = error;
  }

  static Expect that(Object actual) {
    return new Expect(actual, null, null);
  }

  static Expect noCall() {
    return new Expect(null, "no call", null);
  }

  static Expect resultOf(Callable<?> call) {
    try {
      return that(call.call());
    } catch (Exception e) {
      String message = e.getMessage() == null ? e.toString() : e.getMessage();
      return new Expect(null, "error: " + message.replace("\n", "\\n"), e);
    }
  }

  static Expect failureOf(Action action) {
    return resultOf(action.asCallable()).failure();
  }

  /** The message of the exception. A stub's does not count as one. */
  Expect failure() {
    Expect failure = new Expect(null, instead == null ? "no error" : instead, error);
    if (error != null && !instead.contains(STUB_MARKER)) {
      failure = that(error.getMessage() == null ? "" : error.getMessage());
    }
    failure.noun = "an error ";
    return failure;
  }

  Expect not() {
    Expect opposite = new Expect(actual, instead, error);
    opposite.noun = noun;
    opposite.negated = true;
    return opposite;
  }

  void rejectError() {
    if (error != null) {
      throw mismatch("no error");
    }
  }

  void rejectStub() {
    if (error != null && instead.contains(STUB_MARKER)) {
      AssertionError unwritten = new AssertionError(error.getMessage());
      unwritten.setStackTrace(error.getStackTrace());
      throw unwritten;
    }
  }

  /** Expects that there is an outcome, whatever its value. */
  void happened() {
    if (instead != null) {
      throw mismatch(noun.isEmpty() ? "no error" : noun.trim());
    }
  }

  void isEqualTo(Object expected) {
    check("", expected, true, want -> same(actual, want));
  }

  void contains(Object expected) {
    if (actual instanceof List) {
      List<?> list = (List<?>) actual;
      check("containing ", expected, true, want -> list.stream().anyMatch(e -> same(e, want)));
    } else {
      checkText("containing ", expected, String::contains);
    }
  }

  void hasLength(Object expected) {
    boolean isText = actual instanceof String;
    check("of length ", expected, isText || actual instanceof List, want -> same(length(), want));
  }

  void startsWith(Object expected) {
    checkText("starting with ", expected, String::startsWith);
  }

  void endsWith(Object expected) {
    checkText("ending with ", expected, String::endsWith);
  }

  void isGreaterThan(Object expected) {
    checkOrder("greater than ", expected, order -> order > 0);
  }

  void isLessThan(Object expected) {
    checkOrder("less than ", expected, order -> order < 0);
  }

  void isAtLeast(Object expected) {
    checkOrder("at least ", expected, order -> order >= 0);
  }

  void isAtMost(Object expected) {
    checkOrder("at most ", expected, order -> order <= 0);
  }

  private Object length() {
    if (actual instanceof List) {
      return Literals.plain(((List<?>) actual).size());
    }
    return Literals.plain(((String) actual).codePoints().count());
  }

  private void checkText(String relation, Object expected, BiPredicate<String, String> holds) {
    boolean applies = actual instanceof String && expected instanceof String;
    check(relation, expected, applies, want -> holds.test((String) actual, (String) want));
  }

  private void checkOrder(String relation, Object expected, IntPredicate holds) {
    boolean applies = actual instanceof BigDecimal && expected instanceof Number;
    check(relation, expected, applies, want -> holds.test(compare(actual, want)));
  }

  private void check(String relation, Object expected, boolean applies, Predicate<Object> holds) {
    Object want = Literals.plain(expected);
    if (instead != null || !applies || holds.test(want) == negated) {
      throw mismatch(noun + (negated ? "not " : "") + relation + Literals.show(want));
    }
  }

  /** A failure whose trace starts in the code that threw, or else in the test. */
  private AssertionError mismatch(String want) {
    String got = instead == null ? Literals.show(actual) : instead;
    AssertionError mismatch = new AssertionError("want " + want + ", got " + got);
    mismatch.setStackTrace(
        Arrays.stream((error == null ? mismatch : error).getStackTrace())
            .filter(frame -> !frame.getClassName().equals(Expect.class.getName()))
            .toArray(StackTraceElement[]::new));
    return mismatch;
  }

  private static boolean same(Object actual, Object expected) {
    if (actual instanceof List && expected instanceof List) {
      List<?> got = (List<?>) actual;
      List<?> want = (List<?>) expected;
      boolean same = got.size() == want.size();
      for (int i = 0; same && i < got.size(); i++) {
        same = same(got.get(i), want.get(i));
      }
      return same;
    }
    if (actual instanceof BigDecimal && expected instanceof BigDecimal) {
      return compare(actual, expected) == 0;
    }
    return expected.equals(actual);
  }

  /** Is exact for whole numbers, and forgives a fraction its rounding. */
  private static int compare(Object actual, Object expected) {
    BigDecimal got = (BigDecimal) actual;
    BigDecimal want = (BigDecimal) expected;
    boolean whole = got.scale() <= 0 && want.scale() <= 0;
    double tolerance = 1e-9 * want.abs().doubleValue() + 1e-12;
    return !whole && got.subtract(want).abs().doubleValue() <= tolerance ? 0 : got.compareTo(want);
  }
}
