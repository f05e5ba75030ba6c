package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const root = "../../.."

// This test compiles whatever state the rest is in, so it can say which step of
// docs/extending.md is left. The tests of each package then try what the step did.
func TestNoStepOfAParagraphTypeIsForgotten(t *testing.T) {
	paragraphs, err := readParagraphs(filepath.Join(root, contentDir))
	if err != nil || len(paragraphs) == 0 {
		t.Fatalf("%d paragraph types were read: %v", len(paragraphs), err)
	}
	read := func(path string) []byte {
		text, err := os.ReadFile(filepath.Join(root, path))
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for path := range outputs {
		if want, err := render(path, paragraphs); err != nil {
			t.Errorf("%s: %v", path, err)
		} else if !bytes.Equal(read(path), want) {
			t.Errorf("%s is out of date: run go generate ./%s", path, contentDir)
		}
	}
	const generate = "run go generate ./graph ./client ./internal/web"
	for _, step := range []struct{ path, sign, advice string }{
		{"internal/web/nodeform/types.go", "case *content.%[1]s:", "give it a form in ParagraphKind"},
		{"internal/web/public/paragraph.templ", "case *content.%[1]s:", "show it on the page"},
		{"internal/testkit/hubtest/everything.go", `M{"%[2]s":`, "add a sample with every field set"},
		{"graph/generated.go", "_Paragraph%[1]s(", generate},
		{"client/generated.go", "type BlockParagraph%[1]s struct", generate},
	} {
		text := read(step.path)
		for _, p := range paragraphs {
			if p.HasInput() && !bytes.Contains(text, fmt.Appendf(nil, step.sign, p.Name, p.Member())) {
				t.Errorf("%s lacks %s: %s", step.path, p.Name, step.advice)
			}
		}
	}
}

func TestATypeThatCannotBeGeneratedSaysWhy(t *testing.T) {
	const comment = "// Quote is words set apart.\n"
	for _, c := range []struct{ comment, field, want string }{
		{"", "", "Quote needs a comment"},
		{comment, "Words Text `json:\"words\"`", "Quote.Words needs a comment"},
		{comment, "Words Text `json:\"text\"` // The words.", "Quote.Words needs a json tag"},
		{comment, "Words Text // The words.", "Quote.Words needs a json tag"},
		{comment, "Words []*string `json:\"words\"` // The words.", "Quote.Words has the type []*string"},
		{comment, "Size float64 `json:\"size\"` // The size.", "Quote.Size has the type float64"},
	} {
		dir := t.TempDir()
		source := "package content\n" + c.comment + "type Quote struct {\nIdentity\n" + c.field + "\n}"
		if err := os.WriteFile(filepath.Join(dir, "paragraph_quote.go"), []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := readParagraphs(dir); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gave %v, want %q", c.field, err, c.want)
		}
	}
}
