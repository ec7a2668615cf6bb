package com.example.calculator;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** The state that one scenario's steps share. */
final class StepWorld {
  private static final ThreadLocal<StepWorld> CURRENT = ThreadLocal.withInitial(StepWorld::new);

  private final List<String> names = new ArrayList<>();
  private final List<Object> values = new ArrayList<>();
  private Object subject;
  private boolean acted;
  private Expect last = Expect.noCall();

  static StepWorld current() {
    return CURRENT.get();
  }

  static void reset() {
    CURRENT.remove();
  }

  /** Whether the scenario is past arranging, so that a sentence with two meanings checks. */
  boolean hasActed() {
    return acted;
  }

  /** Keeps an input for the next call. */
  void remember(String name, Object value) {
    names.add(name);
    values.add(value);
  }

  /** Hands over the inputs: each parameter takes the one of its name, and the rest go in order. */
  Object[] inputs(String... parameters) {
    if (values.size() != parameters.length) {
      throw new AssertionError("want " + parameters.length + " inputs, got " + values.size());
    }
    Object[] inputs = new Object[parameters.length];
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] = take(names.indexOf(parameters[i]));
    }
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] = inputs[i] == null ? take(0) : inputs[i];
    }
    return inputs;
  }

  private Object take(int index) {
    if (index < 0) {
      return null;
    }
    names.remove(index);
    return values.remove(index);
  }

  /** Makes the object under test. */
  void create(Callable<?> constructor) {
    arrange(() -> subject = constructor.call());
    last.rejectStub();
  }

  /** Makes the object under test, unless there is one. */
  void ensure(Callable<?> constructor) {
    if (subject == null) {
      create(constructor);
    }
  }

  /** Calls a function, and keeps what it returns or throws. */
  void call(Callable<?> function) {
    arrange(function);
    acted = true;
  }

  void call(Expect.Action action) {
    call(action.asCallable());
  }

  /** Calls a method of the object under test. */
  void send(String method, Object... arguments) {
    call(() -> invoke(method, arguments));
    last.rejectStub();
  }

  /** Calls a method of the object under test, only to arrange it. */
  void set(String method, Object... arguments) {
    arrange(() -> invoke(method, arguments));
    last.rejectStub();
  }

  /** What a method of the object under test answers. */
  Expect ask(String method, Object... arguments) {
    last.rejectError();
    return Expect.resultOf(() -> invoke(method, arguments));
  }

  /** What the last call returned. */
  Expect result() {
    return last;
  }

  /** The message of what the last call threw, which then no longer fails the next step. */
  Expect failure() {
    Expect failure = last.failure();
    last = Expect.noCall();
    return failure;
  }

  private void arrange(Callable<?> action) {
    last.rejectError();
    last = Expect.resultOf(action);
  }

  // One sentence serves every kind of subject, so the method is found by its name.
  private Object invoke(String name, Object... arguments) throws Exception {
    for (Method method : subject == null ? new Method[0] : subject.getClass().getMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
        try {
          return method.invoke(subject, arguments);
        } catch (InvocationTargetException e) {
          if (e.getCause() instanceof Error) {
            throw (Error) e.getCause();
          }
          throw (Exception) e.getCause();
        }
      }
    }
    throw new AssertionError("no earlier step made an object that has " + name);
  }
}
