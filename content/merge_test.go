package content_test

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
)

// version spells paragraphs as "a b! c": a letter is the ID, and the whole word the text.
func version(title, paragraphs string) content.Version {
	v := content.Version{Document: content.Document{Title: title, Fields: content.FieldsOf(&content.Article{})}}
	for word := range strings.FieldsSeq(paragraphs) {
		v.Paragraphs = append(v.Paragraphs, content.ParagraphOf(&content.TextBody{Identity: content.Identity{ID: uuid.UUID{word[0]}}, Body: content.Text{Value: word}}))
	}
	return v
}

func TestParagraphsAreMergedOneByOne(t *testing.T) {
	for _, c := range []struct {
		mine, theirs, want string
		clash              bool
	}{
		{"a! b c", "a b c?", "a! b c?", false},
		{"a x b c", "a b c y", "a x b c y", false},
		{"x a b c", "c a b", "x c a b", false},
		{"c b a!", "a b? y c", "c b? y a!", false},
		{"a c", "a b c?", "a c?", false},
		{"a! b c", "a! b c", "a! b c", false},
		{"a! b c", "a? b c?", "a! b c?", true},
		{"a c", "a b? c", "a c", true},
		{"a b! c", "a c", "a b! c", true},
		{"b a c", "a c b", "b a c", true},
	} {
		merged, clashed := content.Merge(version("Old", "a b c"), version("New", c.mine), version("Old", c.theirs), content.Mine)
		if !reflect.DeepEqual(merged, version("New", c.want)) || clashed != c.clash {
			t.Errorf("%q and %q gave %+v, clash %t; want %q", c.mine, c.theirs, merged.Paragraphs, clashed, c.want)
		}
	}
}

func TestAnEventsStartAndEndAreMergedAsOne(t *testing.T) {
	event := func(start, end int64, soldOut bool) content.Version {
		at := func(seconds int64) content.DateTime { return content.At(time.Unix(seconds, 0)) }
		return content.Version{Document: content.Document{Fields: content.FieldsOf(&content.Event{Start: at(start), End: new(at(end)), SoldOut: soldOut})}}
	}
	merged, clashed := content.Merge(event(10, 40, false), event(30, 40, true), event(10, 20, false), content.Theirs)
	if !clashed || !reflect.DeepEqual(merged, event(10, 20, true)) {
		t.Errorf("got %+v, clash %t", merged.Fields.Event, clashed)
	}
}
