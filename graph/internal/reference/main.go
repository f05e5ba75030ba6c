// Command reference writes the manual's reference of the API from the schema's files.
//
// Its arguments are the folder of those files, and the page to write.
package main

import (
	"cmp"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
)

const opening = `<!-- Generated from graph/schema by go generate ./graph. Do not edit. -->

# GraphQL reference

[The guide](graphql.md) says how to call the API, and ` + "`shelfwire schema`" + ` prints this for tools. A type lists only the fields that its interfaces do not.
`

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: reference SCHEMA PAGE")
	}
	schema, err := load(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	p := page{schema: schema}
	p.write()
	if err := os.WriteFile(os.Args[2], []byte(p.String()), 0o644); err != nil { //nolint:gosec // a page of the manual
		log.Fatal(err)
	}
}

func load(dir string) (*ast.Schema, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.graphqls"))
	if err != nil {
		return nil, err
	}
	var sources []*ast.Source
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		sources = append(sources, &ast.Source{Name: path, Input: string(text)})
	}
	return gqlparser.LoadSchema(sources...)
}

type page struct {
	strings.Builder
	schema *ast.Schema
}

func (p *page) write() {
	p.WriteString(opening)
	roots := []*ast.Definition{p.schema.Query, p.schema.Mutation, p.schema.Subscription}
	for _, root := range roots {
		slices.SortFunc(root.Fields, func(a, b *ast.FieldDefinition) int { return cmp.Compare(a.Name, b.Name) })
		p.definition("##", root)
	}
	for _, section := range []struct {
		title string
		kinds []ast.DefinitionKind
	}{
		{"Objects", []ast.DefinitionKind{ast.Object, ast.Interface, ast.Union}},
		{"Inputs", []ast.DefinitionKind{ast.InputObject}},
		{"Enums and scalars", []ast.DefinitionKind{ast.Enum, ast.Scalar}},
	} {
		fmt.Fprintf(p, "\n## %s\n", section.title)
		for _, name := range slices.Sorted(maps.Keys(p.schema.Types)) {
			if t := p.schema.Types[name]; !t.BuiltIn && slices.Contains(section.kinds, t.Kind) && !slices.Contains(roots, t) {
				p.definition("###", t)
			}
		}
	}
}

func (p *page) definition(level string, t *ast.Definition) {
	fmt.Fprintf(p, "\n%s %s\n\n%s", level, t.Name, oneLine(t.Description))
	if len(t.Interfaces) > 0 {
		fmt.Fprintf(p, " It has the fields of %s.", p.links(t.Interfaces))
	}
	if len(t.Types) > 0 {
		fmt.Fprintf(p, " It is one of %s.", p.links(t.Types))
	}
	var lines strings.Builder
	for _, value := range t.EnumValues {
		fmt.Fprintf(&lines, "- `%s`: %s\n", value.Name, oneLine(value.Description))
	}
	for _, field := range t.Fields {
		inherited := slices.ContainsFunc(t.Interfaces, func(name string) bool { return p.schema.Types[name].Fields.ForName(field.Name) != nil })
		if inherited || strings.HasPrefix(field.Name, "__") {
			continue
		}
		lines.WriteString("- " + p.member(field.Name, field.Type, field.DefaultValue, field.Description))
		for _, argument := range field.Arguments {
			lines.WriteString("  - " + p.member(argument.Name, argument.Type, argument.DefaultValue, argument.Description))
		}
	}
	p.WriteString("\n")
	if lines.Len() > 0 {
		p.WriteString("\n" + lines.String())
	}
}

func (p *page) member(name string, t *ast.Type, usual *ast.Value, description string) string {
	spelled := p.link(t.String(), t.Name())
	if usual != nil {
		spelled += " = `" + usual.String() + "`"
	}
	return fmt.Sprintf("**%s** %s. %s\n", name, spelled, oneLine(description))
}

func (p *page) link(text, typeName string) string {
	if p.schema.Types[typeName].BuiltIn {
		return "`" + text + "`"
	}
	return fmt.Sprintf("[`%s`](#%s)", text, strings.ToLower(typeName))
}

func (p *page) links(typeNames []string) string {
	links := make([]string, len(typeNames))
	for i, name := range typeNames {
		links[i] = p.link(name, name)
	}
	return strings.Join(links, ", ")
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
