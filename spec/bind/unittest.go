package bind

import (
	"slices"

	"bdd/model"
)

// unitTestPlan gathers a requirement's unit tests.
type unitTestPlan struct {
	tables  []*table
	scripts []model.Script
}

// table is a model.Table whose columns are still widening.
type table struct {
	model.Table
	columns []value
	want    model.Type
}

func (u *unitTestPlan) add(b *book, number int, s *scenario, steps [][]bound) {
	literal := func(v value, at int) model.Operand {
		if v.operand.Literal != "" {
			return v.operand
		}
		return model.Operand{Literal: s.lines[at].literals[v.operand.Slot], Type: settled(v.typ, nil)}
	}
	script := model.Script{Criterion: number, Text: s.text}
	var actions []bound
	for at, step := range steps {
		for _, a := range step {
			if a.op == model.OpRemember {
				continue
			}
			binding := b.binding(a)
			binding.FromInputs = false
			for i, arg := range a.args {
				binding.Args[i] = literal(arg, arg.line)
			}
			if a.want != nil {
				binding.Want = new(literal(*a.want, at))
			}
			script.Bindings, actions = append(script.Bindings, binding), append(actions, a)
		}
	}
	call, check := script.Bindings[0], script.Bindings[1]
	if len(actions) > 2 || call.Op != model.OpCall || check.Compare != model.Equals || check.Negated || check.Want == nil || check.ErrorType != "" ||
		check.Op == model.OpExpectError && check.Want.Literal == `""` {
		u.scripts = append(u.scripts, script)
		return
	}
	row := model.TableRow{Criterion: number}
	t := u.table(call.Callable)
	for i, arg := range actions[0].args {
		row.Args = append(row.Args, call.Args[i].Literal)
		column := &t.columns[i]
		if column.typ, _ = widest(column.typ, arg.typ); column.name == "" {
			column.name = arg.name
		}
	}
	if check.Op == model.OpExpectError {
		row.Error = check.Want.Literal
	} else {
		row.Want = check.Want.Literal
		t.want, _ = widest(t.want, actions[1].want.typ)
	}
	t.Rows = append(t.Rows, row)
}

func (u *unitTestPlan) table(function *model.Callable) *table {
	if at := slices.IndexFunc(u.tables, func(t *table) bool { return t.Function == function }); at >= 0 {
		return u.tables[at]
	}
	t := &table{Table: model.Table{Function: function}, columns: make([]value, len(function.Params))}
	u.tables = append(u.tables, t)
	return t
}

func (u *unitTestPlan) finish() ([]model.Table, []model.Script) {
	var tables []model.Table
	for _, t := range u.tables {
		t.Columns, t.Want = params(t.columns), settled(t.want, t.columns)
		tables = append(tables, t.Table)
	}
	return tables, u.scripts
}
