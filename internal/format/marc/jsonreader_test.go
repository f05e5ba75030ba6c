package marc

import (
	"slices"
	"testing"
)

func TestJSONAsOthersWriteIt(t *testing.T) {
	const text = `{"id": [1, {"a": "]"}], "fields": [{"001": "a\"b"}, {"005": null}, 7, {}, {"245": {"note": {"a": [true]},
		"subfields": [{"a": "A long title, \u00e6 \\"}, {"b": ""}], "ind2": "4", "ind1": 1}}], "leader": "00000nam"}`
	r, err := ParseJSON(text)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range r.Fields {
		got = append(got, f.String())
	}
	if want := []string{`=001  a"b`, "=005  ", `=245  \4$aA long title, æ {bsol}$b`}; !slices.Equal(got, want) || r.Leader != "00000nam" {
		t.Errorf("got %q, want %q", got, want)
	}
	for end := range len(text) {
		if _, err := ParseJSON(text[:end]); err == nil {
			t.Fatalf("%s was taken for whole", text[:end])
		}
	}
}
