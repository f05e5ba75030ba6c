package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

// readParagraphs finds the paragraph types in the order of the source. It reads syntax
// alone, since the package does not compile while its generated file is out of date.
func readParagraphs(dir string) ([]paragraph, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		return nil, err
	}
	all := declarations{}
	var candidates []*doc.Type
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		for _, declaration := range file.Decls {
			group, ok := declaration.(*ast.GenDecl)
			if !ok || group.Tok != token.TYPE {
				continue
			}
			for _, spec := range group.Specs {
				spec := spec.(*ast.TypeSpec)
				all[spec.Name.Name] = spec.Type
				if strings.HasPrefix(filepath.Base(path), "paragraph_") {
					candidates = append(candidates, &doc.Type{Name: spec.Name.Name, Doc: group.Doc.Text()})
				}
			}
		}
	}
	var paragraphs []paragraph
	for _, t := range candidates {
		if !slices.ContainsFunc(all.structFields(t.Name), isIdentity) {
			continue
		}
		// "Video is a film." describes the type as "A film."
		words := strings.Fields(t.Doc)
		if len(words) < 3 || words[0] != t.Name {
			return nil, fmt.Errorf("%s needs a comment such as \"%[1]s is a film.\", which describes it in the API", t.Name)
		}
		fields, err := all.fields(t.Name)
		if err != nil {
			return nil, err
		}
		paragraphs = append(paragraphs, paragraph{Name: t.Name, Description: capitalise(strings.Join(words[2:], " ")), Fields: fields})
	}
	return paragraphs, nil
}

// declarations holds what each of a package's types is defined as.
type declarations map[string]ast.Expr

func (d declarations) structFields(name string) []*ast.Field {
	switch t := d[name].(type) {
	case *ast.StructType:
		return t.Fields.List
	case *ast.Ident:
		return d.structFields(t.Name)
	}
	return nil
}

func isIdentity(f *ast.Field) bool { return f.Names == nil && types.ExprString(f.Type) == "Identity" }

func (d declarations) fields(typeName string) (fields []field, err error) {
	for _, source := range d.structFields(typeName) {
		if source.Names == nil && !isIdentity(source) {
			embedded, err := d.fields(types.ExprString(source.Type))
			if err != nil {
				return nil, err
			}
			fields = append(fields, embedded...)
		}
		for _, name := range source.Names {
			f, err := readField(name.Name, source)
			if err != nil {
				return nil, fmt.Errorf("%s.%s %w", typeName, name, err)
			}
			fields = append(fields, f)
		}
	}
	return fields, nil
}

func readField(name string, source *ast.Field) (field, error) {
	f := field{GoName: name, Description: strings.TrimSpace(source.Comment.Text())}
	if source.Tag != nil {
		f.tag = reflect.StructTag(strings.Trim(source.Tag.Value, "`"))
	}
	declared := types.ExprString(source.Type)
	f.GoType = strings.TrimPrefix(strings.TrimPrefix(declared, "[]*"), "*")
	f.List = strings.HasPrefix(declared, "[]*")
	f.Optional = strings.ContainsAny(declared, "*[") && f.tag.Get("graphql") != "required"
	f.valueType = valueTypes[f.GoType]
	switch {
	case f.output == "" || f.List && f.Fragment == "":
		return f, fmt.Errorf("has the type %s, which is not among the generator's valueTypes", declared)
	case !strings.EqualFold(f.Name(), name):
		return f, errors.New("needs a json tag with its own name, by which the API finds it")
	case f.Description == "":
		return f, errors.New("needs a comment at the end of its line, which describes it in the API")
	}
	return f, nil
}
