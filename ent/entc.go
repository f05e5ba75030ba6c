//go:build ignore

// This program generates package ent from schema/.
package main

import (
	"log"
	"slices"

	"entgo.io/ent/entc"
	"entgo.io/ent/entc/gen"
)

func main() {
	storage, err := gen.NewStorage("sql")
	if err != nil {
		log.Fatal(err)
	}
	// A client that can migrate would bring Atlas and HCL into the program, which
	// runs the SQL in migrations/ instead. Only migrations/diff needs package migrate.
	storage.SchemaMode &^= gen.Migrate
	for i, template := range gen.GraphTemplates {
		if template.Name == "migrate" || template.Name == "schema" {
			gen.GraphTemplates[i].Skip = nil
		}
	}
	gen.GraphTemplates = slices.DeleteFunc(gen.GraphTemplates, func(template gen.GraphTemplate) bool {
		return slices.Contains([]string{"enttest", "hook", "runtime/pkg"}, template.Name)
	})

	config := &gen.Config{Storage: storage, Features: []gen.Feature{gen.FeatureModifier}}
	if err := entc.Generate("./schema", config); err != nil {
		log.Fatal(err)
	}
}
