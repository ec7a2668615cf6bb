package calculator

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/cucumber/godog"
)

// anyLiteral captures a JSON string, number, boolean or list from a step.
const anyLiteral = `("(?:[^"\\]|\\.)*"|-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|true|false|null|\[(?:"(?:[^"\\]|\\.)*"|[^"\[\]]|\[(?:"(?:[^"\\]|\\.)*"|[^"\[\]]|\[(?:"(?:[^"\\]|\\.)*"|[^"\[\]])*\])*\])*\])`

// stubMarker starts the panic of production code that nobody has written yet.
const stubMarker = "bdd: not implemented"

// jsonLiteral is a value as a step spells it.
type jsonLiteral = []byte

// worldSteps holds what registers each file's steps on the world.
var worldSteps []func(*stepWorld, *godog.ScenarioContext)

func init() { stepGroups = append(stepGroups, registerWorldSteps) }

func registerWorldSteps(sc *godog.ScenarioContext) {
	w := new(stepWorld)
	for _, register := range worldSteps {
		register(w, sc)
	}
}

// subjectCalls holds a function for each method of the object under test.
type subjectCalls map[string]any

// stepWorld is the state of one scenario or unit test.
type stepWorld struct {
	names   []string
	values  []any
	subject subjectCalls
	called  bool
	got     any
	err     error // fails the next step, unless that step expects it
}

// remember keeps an input for the next call.
func (w *stepWorld) remember(name string, value any) error {
	w.names, w.values = append(w.names, name), append(w.values, value)
	return nil
}

// inputs hands over the inputs: each parameter takes the one of its name, and
// the others fill the gaps in order.
func (w *stepWorld) inputs(params ...string) []any {
	names, values := w.names, w.values
	w.names, w.values = nil, nil
	if len(values) != len(params) {
		return values
	}
	args := make([]any, len(params))
	for i, param := range params {
		if at := slices.Index(names, param); at >= 0 {
			args[i] = values[at]
			names, values = slices.Delete(names, at, at+1), slices.Delete(values, at, at+1)
		}
	}
	for i := range args {
		if args[i] == nil {
			args[i], values = values[0], values[1:]
		}
	}
	return args
}

// call calls a function, and keeps its result or error.
func (w *stepWorld) call(function any, args ...any) error {
	if w.err != nil {
		return w.result().happened()
	}
	f := reflect.ValueOf(function)
	if f.Type().NumIn() != len(args) {
		return fmt.Errorf("want %d inputs, got %d", f.Type().NumIn(), len(args))
	}
	defer func() {
		cause := recover()
		if message, _ := cause.(string); strings.HasPrefix(message, stubMarker) {
			w.err = errors.New(message)
		} else if cause != nil {
			panic(cause)
		}
	}()
	in := make([]reflect.Value, len(args))
	for i, arg := range args {
		in[i] = reflect.ValueOf(arg)
	}
	w.called, w.got = true, nil
	out := f.Call(in)
	w.got = out[0].Interface()
	w.err, _ = out[1].Interface().(error)
	return nil
}

// create makes the object under test.
func (w *stepWorld) create(constructor any, args ...any) error {
	err := w.call(constructor, args...)
	w.subject, _ = w.got.(subjectCalls)
	return cmp.Or(err, w.unwritten())
}

// ensure makes the object under test, unless there is one.
func (w *stepWorld) ensure(constructor any) error {
	if w.subject != nil {
		return nil
	}
	return w.create(constructor)
}

// send calls a method of the object under test.
func (w *stepWorld) send(method string, args ...any) error {
	if w.subject[method] == nil && w.err == nil {
		return fmt.Errorf("no earlier step made an object that has %s", method)
	}
	return cmp.Or(w.call(w.subject[method], args...), w.unwritten())
}

// unwritten is the last call's error, if it came from a stub.
func (w *stepWorld) unwritten() error {
	if w.err != nil && strings.Contains(w.err.Error(), stubMarker) {
		return w.err
	}
	return nil
}

// ask observes what a method of the object under test answers.
func (w *stepWorld) ask(method string, args ...any) stepOutcome {
	if w.err != nil {
		return w.result()
	}
	aside := stepWorld{subject: w.subject}
	if err := aside.send(method, args...); err != nil {
		return stepOutcome{instead: describeError(err)}
	}
	return aside.result()
}

// result observes what the last call returned.
func (w *stepWorld) result() stepOutcome {
	switch {
	case w.err != nil:
		return stepOutcome{instead: describeError(w.err)}
	case !w.called:
		return stepOutcome{instead: "no call"}
	}
	return stepOutcome{got: plainValue(w.got)}
}

func describeError(err error) string {
	return "error: " + strings.ReplaceAll(err.Error(), "\n", `\n`)
}

// failure observes the message of the last call's error, which it takes.
func (w *stepWorld) failure() stepOutcome {
	outcome := w.result()
	if w.err != nil && w.unwritten() == nil {
		outcome, w.err = stepOutcome{got: w.err.Error()}, nil
	} else if outcome.instead == "" {
		outcome.instead = "no error"
	}
	outcome.noun = "an error"
	return outcome
}

// stepOutcome is something that a step can have expectations of.
type stepOutcome struct {
	noun    string
	got     any
	instead string // what happened, if there is no value
	negated bool
}

func (o stepOutcome) not() stepOutcome {
	o.negated = true
	return o
}

// happened expects that there is an outcome, whatever its value.
func (o stepOutcome) happened() error {
	if o.instead != "" {
		return fmt.Errorf("want %s, got %s", cmp.Or(o.noun, "no error"), o.instead)
	}
	return nil
}

func (o stepOutcome) equals(want any) error {
	return o.expect("", want, func(want any) (bool, bool) { return sameValue(o.got, want), true })
}

func (o stepOutcome) contains(want any) error {
	list, isList := o.got.([]any)
	if !isList {
		return o.expectText("containing", want, strings.Contains)
	}
	return o.expect("containing", want, func(want any) (bool, bool) {
		return slices.ContainsFunc(list, func(element any) bool { return sameValue(element, want) }), true
	})
}

func (o stepOutcome) hasLength(want any) error {
	return o.expect("of length", want, func(want any) (bool, bool) {
		if text, isText := o.got.(string); isText {
			return sameValue(plainValue(utf8.RuneCountInString(text)), want), true
		}
		list, isList := o.got.([]any)
		return sameValue(plainValue(len(list)), want), isList
	})
}

func (o stepOutcome) startsWith(want any) error {
	return o.expectText("starting with", want, strings.HasPrefix)
}

func (o stepOutcome) endsWith(want any) error {
	return o.expectText("ending with", want, strings.HasSuffix)
}

func (o stepOutcome) greaterThan(want any) error { return o.expectOrder("greater than", want, 1) }
func (o stepOutcome) lessThan(want any) error    { return o.expectOrder("less than", want, -1) }
func (o stepOutcome) atLeast(want any) error     { return o.expectOrder("at least", want, 0, 1) }
func (o stepOutcome) atMost(want any) error      { return o.expectOrder("at most", want, 0, -1) }

func (o stepOutcome) expectText(relation string, want any, holds func(text, part string) bool) error {
	return o.expect(relation, want, func(want any) (bool, bool) {
		text, isText := o.got.(string)
		part, isPart := want.(string)
		return holds(text, part), isText && isPart
	})
}

func (o stepOutcome) expectOrder(relation string, want any, orders ...int) error {
	return o.expect(relation, want, func(want any) (bool, bool) {
		order, numbers := compareNumbers(o.got, want)
		return slices.Contains(orders, order), numbers
	})
}

func (o stepOutcome) expect(relation string, want any, test func(want any) (holds, applies bool)) error {
	want = plainValue(want)
	if holds, applies := test(want); o.instead == "" && applies && holds != o.negated {
		return nil
	}
	if o.negated {
		relation = "not " + relation
	}
	wanted := strings.Join(append(strings.Fields(o.noun+" "+relation), asJSON(want)), " ")
	return fmt.Errorf("want %s, got %s", wanted, cmp.Or(o.instead, asJSON(o.got)))
}

func sameValue(got, want any) bool {
	gotList, isList := got.([]any)
	if wantList, wantsList := want.([]any); isList && wantsList {
		return slices.EqualFunc(gotList, wantList, sameValue)
	}
	if order, numbers := compareNumbers(got, want); numbers {
		return order == 0
	}
	return reflect.DeepEqual(got, want)
}

// compareNumbers is exact for whole numbers, and forgives a float its rounding.
func compareNumbers(a, b any) (order int, numbers bool) {
	x, _ := a.(json.Number)
	y, _ := b.(json.Number)
	i, errI := x.Int64()
	j, errJ := y.Int64()
	if errI == nil && errJ == nil {
		return cmp.Compare(i, j), true
	}
	f, errF := x.Float64()
	g, errG := y.Float64()
	if math.Abs(f-g) > 1e-9*math.Abs(g)+1e-12 {
		order = cmp.Compare(f, g)
	}
	return order, errF == nil && errG == nil
}

// plainValue reduces a value to what JSON can say of it, with a nil slice as [].
func plainValue(value any) any {
	_, isLiteral := value.(jsonLiteral)
	if v := reflect.ValueOf(value); v.Kind() == reflect.Slice && !isLiteral {
		list := make([]any, v.Len())
		for i := range list {
			list[i] = plainValue(v.Index(i).Interface())
		}
		return list
	}
	decoder := json.NewDecoder(strings.NewReader(asJSON(value)))
	decoder.UseNumber()
	var plain any
	if decoder.Decode(&plain) != nil {
		return value
	}
	return plain
}

func asJSON(value any) string {
	if literal, isLiteral := value.(jsonLiteral); isLiteral {
		return string(literal)
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return fmt.Sprint(value)
	}
	return strings.TrimSpace(text.String())
}

// argAs converts a step's or a test's value to a parameter's type.
func argAs[T any](value any) T {
	var arg T
	if text := asJSON(value); text == "null" || json.Unmarshal([]byte(text), &arg) != nil {
		panic(fmt.Sprintf("want an argument of type %T, got %s", arg, text))
	}
	return arg
}

// mustHold ends a unit test at the first thing that goes wrong.
func mustHold(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// failOnPanic, when deferred, keeps one test's panic from ending the whole run.
func failOnPanic(t *testing.T) {
	if cause := recover(); cause != nil {
		t.Errorf("panic: %v\n%s", cause, debug.Stack())
	}
}
