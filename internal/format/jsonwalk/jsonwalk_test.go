package jsonwalk_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/shelfwire/shelfwire/internal/format/jsonwalk"
)

func values(depth int) *rapid.Generator[any] {
	text := rapid.StringOf(rapid.RuneFrom([]rune("ab \"\\{}[],:\næ/")))
	kinds := []*rapid.Generator[any]{text.AsAny(), rapid.SampledFrom([]any{nil, true, -1.5, 20.0})}
	if depth > 0 {
		kinds = append(kinds, rapid.SliceOfN(values(depth-1), 0, 4).AsAny(), rapid.MapOfN(text, values(depth-1), 0, 4).AsAny())
	}
	return rapid.OneOf(kinds...)
}

// read walks some levels, and has encoding/json read what Raw gives of the rest.
func read(r *jsonwalk.Reader, levels int) (value any) {
	switch first := r.Peek(); {
	case first == '"':
		return r.Text()
	case first == '{' && levels > 0:
		object := map[string]any{}
		for key := range r.Members {
			object[key] = read(r, levels-1)
		}
		return object
	case first == '[' && levels > 0:
		list := []any{}
		for range r.List {
			list = append(list, read(r, levels-1))
		}
		return list
	}
	if err := json.Unmarshal([]byte(r.Raw()), &value); err != nil {
		return err
	}
	return value
}

func TestAgreesWithTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := []any{values(3).Draw(t, "value")}
		text, _ := json.Marshal(want)
		if rapid.Bool().Draw(t, "indented") {
			text, _ = json.MarshalIndent(want, "", " ")
		}
		if compact, _ := json.Marshal(want); jsonwalk.IsCompact(string(text)) != (len(text) == len(compact)) {
			t.Fatalf("IsCompact is wrong about %s", text)
		}
		for levels := range 5 {
			r := jsonwalk.New(string(text) + "rest")
			if got := read(r, levels); !reflect.DeepEqual(got, want) || r.Failed() || r.Rest() != "rest" {
				t.Fatalf("%s gave %#v, and left %q", text, got, r.Rest())
			}
			cut := text[:rapid.IntRange(0, len(text)-1).Draw(t, "cut")]
			r = jsonwalk.New(string(cut))
			if read(r, levels); !r.Failed() {
				t.Fatalf("%s was taken for whole", cut)
			}
		}
	})
}

func TestPassesOverWhatIsNotRead(t *testing.T) {
	r := jsonwalk.New(`{"a": {"b": "}"}, "lone": "x", "none": null, "list": [{"b": "y"}, ["z"], "w"], "c": 1}`)
	var got []string
	for key := range r.Members {
		if len(key) > 1 {
			for range r.Items {
				got = append(got, key+":"+r.Text())
			}
		}
	}
	if want := []string{"lone:x", "list:", "list:", "list:w"}; !reflect.DeepEqual(got, want) || r.Failed() {
		t.Errorf("got %q, want %q", got, want)
	}
}
