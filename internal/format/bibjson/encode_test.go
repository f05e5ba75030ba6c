package bibjson

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var full = Record{
	ID: "k", Type: "article", Title: "A \"title\"\n", Year: "1858", Month: "August",
	Author:    []Person{{Name: "Darwin, Charles", Firstname: "Charles", Lastname: "Darwin", Fields: Fields{{Key: "id", Value: "cd"}}}},
	Editor:    []Person{{Name: "Linnean Society"}},
	Journal:   Journal{Name: "Journal", Shortcode: "J.", Identifier: []Identifier{{Type: "issn", ID: "1945-9475"}}},
	Booktitle: "b", Series: "s", Edition: "e", Volume: "3", Number: "9", Pages: "45-62",
	Publisher: "p", Address: "London", Language: "en", Abstract: "a",
	Keyword:    []string{"k"},
	Subject:    []Subject{{Name: "s"}},
	Identifier: []Identifier{{Type: "doi", ID: "10.5555/a"}},
	Link:       []Link{{URL: "https://example.org", Anchor: "Text"}},
	License:    []License{{Type: "t", URL: "u", Description: "d"}},
	Fields:     Fields{{Key: "extra", Value: `{"a":[1,null]}`, IsJSON: true}, {Key: "note", Value: "n"}},
}

func TestWriterRoundTrip(t *testing.T) {
	for _, count := range []int{0, 1, 500} {
		var out bytes.Buffer
		w := NewWriter(&out)
		for range count {
			if err := w.Write(&full); err != nil {
				t.Fatal(err)
			}
		}
		if err := w.Close(); err != nil {
			t.Fatal(err)
		}
		var got struct{ Records []Record }
		if err := json.Unmarshal(out.Bytes(), &got); err != nil || len(got.Records) != count {
			t.Fatalf("read %d of %d records: %v", len(got.Records), count, err)
		}
		for _, record := range got.Records {
			if diff := cmp.Diff(full, record); diff != "" {
				t.Fatalf("(-want +got):\n%s", diff)
			}
		}
	}
}

func FuzzAppendString(f *testing.F) {
	f.Add("plain text, long enough \"for\" several\\ words\x00\x1f\n, é, 語 and \xff\xe8")
	f.Fuzz(func(t *testing.T, text string) {
		var got string
		if err := json.Unmarshal(AppendString(nil, text), &got); err != nil || got != string([]rune(text)) {
			t.Errorf("%q reads back as %q: %v", text, got, err)
		}
	})
}

func BenchmarkAppendJSON(b *testing.B) {
	var buf []byte
	for b.Loop() {
		buf = full.AppendJSON(buf[:0])
	}
	b.SetBytes(int64(len(buf)))
}
