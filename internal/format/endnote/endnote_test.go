package endnote

import (
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/formatstest"
)

func TestParse(t *testing.T) { formatstest.Run(t, Parser, cases) }
func FuzzParse(f *testing.F) { formatstest.Fuzz(f, Parser, cases) }

var cases = []formatstest.Case{
	{
		Name: "a chapter",
		Input: `%0 Book Section
%A Huxley, Thomas
%T On the Reception
%E Darwin, Francis
%B Life and Letters
%D 1887
%K reviews
letters
%X First.

Second.

%R 10.5555/a
%_ kept
%0 Book
%T B`,
		Want: []string{
			`{"type": "incollection", "author": ["Huxley, Thomas"], "editor": ["Darwin, Francis"], "booktitle": "Life and Letters", "year": "1887",
"keyword": ["reviews", "letters"], "abstract": "First.\nSecond.", "identifier": [{"id": "10.5555/a"}], "tag__": "kept"}`,
			`{"type": "book", "title": "B"}`,
		},
	},
	{
		Name: "records without types",
		Input: `%T A
%J A Journal

%A Lyell, Charles
%T B

%T C
%0 Book
`,
		Want: []string{
			`{"title": "A", "type": "article", "author": null}`,
			`{"title": "B", "author": ["Lyell, Charles"]}`,
			`{"title": "C", "type": "book"}`,
		},
	},
	{
		Name: "a blank line after every line",
		Input: `%0 Book

%A Lyell, Charles

%T A

%D 1830

%0 Book

%T B
`,
		Want: []string{
			`{"title": "A", "year": "1830", "author": ["Lyell, Charles"]}`,
			`{"title": "B"}`,
		},
	},
}
