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
		`(a and b) or (c and d)`:              `"a" OR "c" "a" OR "d" "b" OR "c" "b" OR "d"`,
		`a and b or c`:                        `"a" OR "c" "b" OR "c"`,
		`a not (b or c)`:                      `"a" -"b" -"c"`,
	} {
		if got := query.FromCQL(cql); got != want {
			t.Errorf("%s: got %s, want %s", cql, got, want)
		}
	}
}

func TestCQLThatCannotBeHonouredIsNoSearch(t *testing.T) {
	var many []string
	for n := range 70 {
		many = append(many, fmt.Sprint("word", n))
	}
	for _, cql := range []string{
		`term.creator="Anna Holm" AND term.mainlanguage='dansk'`, `war not term.ages=7`, `term.series="Harry Potter"`,
		`a not (b and c)`, `a prox b`, `title =/stem cats`, `title==Emma`, `title>m`, `wom?n`, `*sea`, `isbn=none`,
		`year>"NOW - 1 YEAR"`, `year within "2000"`, `(a or b`, `a) or b`, `a and`, `"open`, `) ( = "`, ``,
		strings.Join(many, " or "), strings.Join(many, " and "), "a not " + strings.Join(many, " not "), strings.Repeat("a or ", 500) + "b",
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

func TestATranslatedSearchFindsWhatItsCQLDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		cql, holds := randomCQL(random, 3)
		text := query.FromCQL(cql)
		if text == "" && strings.Contains(cql, "not") {
			continue
		}
		q := query.Parse(text)
		for present := range 1 << 5 {
			has := func(word string) bool { return present&(1<<(word[0]-'p')) != 0 }
			matches := func(terms []query.Term) bool {
				return slices.ContainsFunc(terms, func(term query.Term) bool { return has(term.Words[0]) })
			}
			found := !matches(q.Excluded) && !slices.ContainsFunc(q.Required, func(group []query.Term) bool { return !matches(group) })
			if found != holds(has) {
				t.Fatalf("%s became %s, which is wrong for the words %05b", cql, text, present)
			}
		}
	}
}
