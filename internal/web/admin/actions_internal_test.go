package admin

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestEachAuditedActionHasWords(t *testing.T) {
	audited := regexp.MustCompile(`(?:[aA]udit\w*|Control|notePurged)\([^"\n]*"([a-z_]+\.[a-z_]+)"`)
	source, count := os.DirFS("../.."), 0
	err := fs.WalkDir(source, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(source, name)
		for _, match := range audited.FindAllSubmatch(text, -1) {
			count++
			if actionWords[string(match[1])] == "" {
				t.Errorf("%s: actionWords lacks %s", name, match[1])
			}
		}
		return err
	})
	if err != nil || count < len(actionWords)/2 {
		t.Fatalf("found %d actions: %v", count, err)
	}
}
