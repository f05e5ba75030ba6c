package query_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/search/query"
)

func TestFromCQL(t *testing.T) {
	for cql, want := range map[string]string{
		`'harry potter'`:      `"harry potter"`,
		`all about any trees`: `"all" "about" "any" "trees"`,
		`term.subject=(hav ELLER "kyst") NOT term.title=storm*`:        `subject:"hav" OR subject:"kyst" -title:"storm*"`,
		`dc.title any "ebb flow" and publicationyear>2019 sortby year`: `title:"ebb" OR title:"flow" year:2020..`,
		`tides not year>2000`:                 `"tides" -year:2001..`,
		`not year>2000`:                       `-year:2001..`,
		`tides and (year<1900 or year>=2000)`: `"tides" year:..1899 OR year:2000..`,
		`year within "1990 1999"`:             `year:1990..1999`,
		`creator<>"Anna Holm" and tides`:      `-author:"Anna Holm" "tides"`,
		`(a and b) or (c and d)`:              `("a" "b") OR ("c" "d")`,
		`a and b or c`:                        `("a" "b") OR "c"`,
		`a not (b or c)`:                      `"a" -("b" OR "c")`,
		`a not (b and c)`:                     `"a" -("b" "c")`,
		`term.series="Harry Potter"`:          `series:"Harry Potter"`,
	} {
		if got := query.FromCQL(cql); got != want {
			t.Errorf("%s: got %s, want %s", cql, got, want)
		}
	}
}

func TestCQLThatCannotBeHonouredIsNoSearch(t *testing.T) {
	for _, cql := range []string{
		`term.creator="Anna Holm" AND term.mainlanguage='dansk'`, `war not term.ages=7`,
		`a prox b`, `title =/stem cats`, `title==Emma`, `title>m`, `wom?n`, `*sea`, `isbn=none`,
		`year>"NOW - 1 YEAR"`, `year within "2000"`, `(a or b`, `a) or b`, `a and`, `"open`, `) ( = "`, ``,
		strings.Repeat("a* ", 9), strings.Repeat("a or ", 500) + "b",
	} {
		if got := query.FromCQL(cql); got != "" {
			t.Errorf("%.60s: got %s", cql, got)
		}
	}
}

// randomCQL gives an expression of five words, and whether a text with some of them satisfies it.
func randomCQL(random *rand.Rand, depth int) (string, func(has func(string) bool) bool) {
	if depth == 0 || random.IntN(4) == 0 {
		word := string(rune('p' + random.IntN(5)))
		return word, func(has func(string) bool) bool { return has(word) }
	}
	left, isLeft := randomCQL(random, depth-1)
	right, isRight := randomCQL(random, depth-1)
	operator := []string{"and", "or", "not"}[random.IntN(3)]
	return fmt.Sprintf("%s %s (%s)", left, operator, right), func(has func(string) bool) bool {
		a, b := isLeft(has), isRight(has)
		return map[string]bool{"and": a && b, "or": a || b, "not": a && !b}[operator]
	}
}

// satisfies evaluates a query whose clauses are single words.
func satisfies(e query.Expr, has func(string) bool) bool {
	switch e := e.(type) {
	case query.All:
		return !slices.ContainsFunc(e, func(part query.Expr) bool { return !satisfies(part, has) })
	case query.Any:
		return slices.ContainsFunc(e, func(part query.Expr) bool { return satisfies(part, has) })
	case query.Not:
		return !satisfies(e.Expr, has)
	}
	return has(e.(*query.Clause).Terms[0].Patterns[0].Word)
}

func TestATranslatedSearchFindsWhatItsCQLDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		cql, holds := randomCQL(random, 3)
		text := query.FromCQL(cql)
		q := query.Parse(text, nil)
		for present := range 1 << 5 {
			has := func(word string) bool { return present&(1<<(word[0]-'p')) != 0 }
			if satisfies(q.Root, has) != holds(has) {
				t.Fatalf("%s became %s, which is wrong for the words %05b", cql, text, present)
			}
		}
	}
}
