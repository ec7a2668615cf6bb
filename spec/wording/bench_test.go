package wording_test

import (
	"fmt"
	"testing"

	"bdd/model"
	"bdd/model/project"
)

// priceList is the backlog that bdd is timed on beside other tools.
func priceList(n int) []model.Requirement {
	return generate(n, func(i int) model.Requirement {
		price, quantity, sku := 100+i%900, 2+i%7, fmt.Sprintf("SKU-%05d", i)
		return requirement(fmt.Sprintf("As a shopper, I want %s priced at %d cents so that my total is right.", sku, price),
			fmt.Sprintf("Given an empty cart, when the shopper adds %d units of %q, then the cart total is %d cents", quantity, sku, price*quantity),
			fmt.Sprintf(`Given an empty cart, when the shopper adds 0 units of %q, then the error is "quantity must be at least 1"`, sku))
	})
}

// quarrel is a backlog in which every row resembles and contradicts every other.
func quarrel(n int) []model.Requirement {
	return generate(n, func(i int) model.Requirement {
		return requirement(goodStory, fmt.Sprintf("Given a cart, when I pay, then the total is %d", i), "Given no cart, when I pay, then it fails")
	})
}

func generate(n int, row func(i int) model.Requirement) []model.Requirement {
	rows := make([]model.Requirement, n)
	for i := range rows {
		rows[i] = row(i + 1)
		rows[i].ID = fmt.Sprint("REQ-", i+1)
	}
	return rows
}

func BenchmarkBacklog(b *testing.B) {
	for _, n := range []int{1_000, 10_000, 100_000} {
		for name, build := range map[string]func(int) []model.Requirement{"clean": priceList, "alike": quarrel} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				rows := build(n)
				b.ReportAllocs()
				for b.Loop() {
					reviewAll(newCritic(project.WordingConfig{}), rows)
				}
			})
		}
	}
}

func BenchmarkKeystroke(b *testing.B) {
	rows := priceList(10_000)
	index := critic.Index(rows)
	for b.Loop() {
		index.Check(rows[len(rows)-1])
	}
}

func BenchmarkFirstUse(b *testing.B) {
	row := priceList(1)[0]
	for b.Loop() {
		newCritic(project.WordingConfig{}).Requirement(row)
	}
}
