package bind_test

import (
	"fmt"
	"strings"

	"bdd/model"
	"bdd/spec/bind"
)

func requirement(id string, criteria ...string) model.Requirement {
	return model.Requirement{ID: id, Status: model.Pending, Wording: model.Wording{Title: "Title of " + id, Criteria: criteria}}
}

// planOf plans criteria that are a whole backlog.
func planOf(glue model.Glue, criteria ...string) model.Plan {
	r := requirement("REQ-001", criteria...)
	return bind.New("shop", []model.Requirement{r}, glue, nil).Plan(r)
}

// meaning spells out what the plan's only criterion does.
func meaning(plan model.Plan) string {
	if c := plan.Criteria[0]; c.Route == model.RoutePending {
		return "pending"
	}
	if len(plan.Tables) > 0 {
		table, row := plan.Tables[0], plan.Tables[0].Rows[0]
		if row.Want == "" {
			return call(table.Function, row.Args) + "; error equals " + row.Error
		}
		return call(table.Function, row.Args) + "; result equals " + row.Want
	}
	var parts []string
	for _, b := range plan.Scripts[0].Bindings {
		var args []string
		for _, arg := range b.Args {
			args = append(args, arg.Literal)
		}
		part := strings.TrimPrefix(string(b.Op), "expect_")
		if b.Callable != nil {
			part = call(b.Callable, args)
		}
		if b.ErrorType != "" {
			part += " " + b.ErrorType
		}
		if b.Negated {
			part += " not"
		}
		if b.Want != nil {
			part += fmt.Sprint(" ", b.Compare, " ", b.Want.Literal)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "; ")
}

func call(c *model.Callable, args []string) string {
	named := make([]string, len(args))
	for i, arg := range args {
		named[i] = fmt.Sprint(c.Params[i].Name, ": ", arg)
	}
	name := string(c.Name)
	if c.Kind == model.Constructor {
		name = strings.TrimSpace(fmt.Sprint("new ", c.Subject, " ", c.Name))
	}
	return name + "(" + strings.Join(named, ", ") + ")"
}
