package absent

import (
	"maps"
	"strings"
	"testing"

	"bdd/model"
	"bdd/model/project"
	"bdd/tdd/assist/splice"
)

func role(file string) model.Role {
	switch {
	case strings.Contains(strings.ToLower(file), "test"):
		return model.RoleTest
	case !splice.Supports(file):
		return model.RoleBuild
	}
	return model.RoleCode
}

// The real runners take the usual cases in the conformance suite. These are the edges.
func TestFind(t *testing.T) {
	files := project.Memory{
		"go.mod": "module example.com/shop\n", "till/till.go": "package till\n",
		"src/till.ts": "", "src/shelf/index.js": "", "src/rates.json": "",
		"pyproject.toml": `dependencies = ["requests"]`, "src/shop/__init__.py": "",
		"Cargo.toml": "[package]\nname = \"my-shop\"\n", "src/lib.rs": "pub mod till;\r\n",
		"src/Shop/Shop.csproj": "", "tests/Shop.Tests.csproj": "",
	}
	for _, c := range []struct{ path, text, failure, want string }{
		{"a_test.go", "package shop\n", "undefined: Cart", "shop.go=package shop\n"},
		{"till/a_test.go", "package till\n", "undefined: Cart", ""},
		{"a_test.go", "package shop_test\nimport (\n\t\"example.com/shop/till\"\n\t\"example.com/shopping\"\n\tc \"example.com/shop/gift-cart\"\n)\n", "", "gift-cart/giftcart.go=package giftcart\n"},
		{"test/a.ts", `import { a } from "../src/till.js"; import b from "../src/shelf"; import c from "../src/rates.json"; import { Cart } from "../src/cart.js"`, "", "src/cart.ts="},
		{"test/a.js", `const { Cart } = require("../src/cart"); const x = require("left-pad")`, "", "src/cart.js="},
		{"test/a.js", "import a from '../../outside.js'; import b from './helper.js'; import c from '../.git/hook.js' // import d from '../src/d.js'", "", ""},
		{"tests/a.py", "import requests\n", "No module named 'requests'", ""},
		{"tests/a.py", "import json\nfrom cart import Cart\n", "No module named 'cart'", "src/cart.py="},
		{"tests/a.py", "from shop import cart\ncart.total()\n", "cannot import name 'cart' from 'shop'", "src/shop/cart.py="},
		{"tests/a.py", "from shop import total\ntotal()\n", "cannot import name 'total' from 'shop'", ""},
		{"tests/a.rs", "use my_shop::till::Till;\nuse my_shop::total;\nuse my_shop::cart::Cart;\nuse other::bag::Bag;\nmy_shop::cart::new()", "", "src/cart.rs=src/lib.rs=pub mod till;\r\n\r\npub mod cart;\r\n"},
		{"app/src/test/java/a/b/A.java", "package a.b;\nimport a.b.cart.Cart;\nimport org.other.Bag;\n", "package a.b.cart does not exist; package org.other does not exist", "app/src/main/java/a/b/cart/Cart.java=package a.b.cart;\n"},
		{"tests/A.cs", "using Moq;\nnew Cart();", "The type or namespace name 'Moq' could not be found\nThe type or namespace name 'Cart' could not be found", "src/Shop/Cart.cs=namespace Shop;\n"},
	} {
		all := maps.Clone(files)
		all[c.path] = c.text
		var got strings.Builder
		for _, file := range Find(Project{all, role, c.failure}, []splice.File{{Path: c.path, Text: c.text}}) {
			got.WriteString(file.Path + "=" + file.Text)
			for _, edit := range file.Declared {
				got.WriteString(edit.Path + "=" + string(edit.Content))
			}
		}
		if got.String() != c.want {
			t.Errorf("%s\ngives %q, want %q", c.text, &got, c.want)
		}
	}
}
