package nodeform

import (
	goflag "flag"
	"slices"
	"strings"
	"testing"

	"github.com/sergi/go-diff/diffmatchpatch"
	"pgregory.net/rapid"

	"github.com/shelfwire/shelfwire/content"
)

func TestMain(m *testing.M) {
	if err := goflag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func TestADifferenceNamesOnlyWhatChanged(t *testing.T) {
	version := func(texts ...string) []line {
		doc := &content.Document{Title: "One", Fields: content.FieldsOf(&content.Page{})}
		for _, text := range texts {
			doc.Paragraphs = append(doc.Paragraphs, content.ParagraphOf(&content.TextBody{Body: content.Text{Value: text}}))
		}
		return Version{Document: doc}.say(t.Context(), Names{})
	}
	var got []string
	for _, c := range changes(version("Same", `<a href="/a">Here</a>`, "End"), version("New", "Same", `<a href="/b"><b>Here</b></a>`, "End")) {
		got = append(got, c.from.text+" → "+c.to.text)
	}
	if want := []string{" → New", "Here [/a] → *Here* [/b]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheWordsOfAChangeSpellBothSides(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("abø📚 .\n")))
		c := change{line{text: text.Draw(t, "from")}, line{text: text.Draw(t, "to")}}
		var from, to strings.Builder
		for _, r := range c.words() {
			if r.operation != diffmatchpatch.DiffInsert {
				from.WriteString(strings.Join(r.items, ""))
			}
			if r.operation != diffmatchpatch.DiffDelete {
				to.WriteString(strings.Join(r.items, ""))
			}
		}
		if from.String() != c.from.text || to.String() != c.to.text {
			t.Fatalf("got %q and %q", &from, &to)
		}
	})
}
