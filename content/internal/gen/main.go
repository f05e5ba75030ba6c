// Command gen writes all that follows from the paragraph structs of package content: their
// list, their GraphQL types and inputs, the client's fragment and the mappers.
//
// Its one argument is the repository's root.
package main

import (
	"bytes"
	"embed"
	"fmt"
	"go/format"
	"log"
	"os"
	"path/filepath"
	"text/template"
)

const contentDir = "content"

//go:embed *.tmpl
var templateFiles embed.FS

var templates = template.Must(template.ParseFS(templateFiles, "*.tmpl"))

// outputs maps each generated file to its template.
var outputs = map[string]string{
	contentDir + "/paragraph_generated.go":          "content.tmpl",
	"graph/schema/paragraph_generated.graphqls":     "schema.tmpl",
	"client/operations/paragraph_generated.graphql": "fragment.tmpl",
	"mappers/paragraph_generated.go":                "mappers.tmpl",
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: gen ROOT")
	}
	if err := generate(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func generate(root string) error {
	paragraphs, err := readParagraphs(filepath.Join(root, contentDir))
	if err != nil {
		return err
	}
	for path := range outputs {
		text, err := render(path, paragraphs)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if err := os.WriteFile(filepath.Join(root, path), text, 0o644); err != nil { //nolint:gosec // source code
			return err
		}
	}
	return nil
}

func render(path string, paragraphs []paragraph) ([]byte, error) {
	var text bytes.Buffer
	if err := templates.ExecuteTemplate(&text, outputs[path], paragraphs); err != nil {
		return nil, err
	}
	if filepath.Ext(path) == ".go" {
		return format.Source(text.Bytes())
	}
	return text.Bytes(), nil
}
