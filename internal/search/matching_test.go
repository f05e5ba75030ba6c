package search_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func best(text string) string { return words(text) + ", match: BEST" }

func TestFormsAndSpellings(t *testing.T) {
	hub := hubtest.NewHub(t)
	load(t, hub, "Books", `
		@book{one, title = {The sister of the long grey northern shore}}
		@book{many, title = {The sisters of the long grey northern shore}}
		@book{da, title = {Bibliotekerne på Ålbæk og omegn}, author = {Müller, Søren}}
		@book{de, title = {Die Häuser von Aarhus}, language = {de}, author = {Mueller, Jo}}
		@book{planet, title = {A planet of the mind}, author = {Holmes, Ida}}
		@book{kopp, title = {The warden's e-mail}, author = {Kopp, Oliver}, series = {Harbour studies}}
		@book{other, title = {Cooperation in the U.S.A.}, author = {Kopp, Anna and O'Hara, J. R.}}
		@book{cpp, title = {Learning C++}} @book{sharp, title = {Learning C\#}} @book{c, title = {Learning C}}
		@book{time, title = {Time series: theory}}
		@book{amp, title = {Rope \& tar}} @book{and, title = {Wind and sail}}
		@book{not, title = {Cats do not swim}} @book{cats, title = {Cats do}} @book{dogs, title = {Dogs of Qurʼān}}`)
	for text, want := range map[string]string{
		"sister": "one many", "sisters": "many one", `"sister"`: "one", "bibliotek": "da", "haus": "de", "plan": "", "holm": "",
		"aalbaek": "da", "albaek": "da", "århus": "de", "müller": "da de", "mueller": "de da", "soeren": "da",
		"wardens": "kopp", "warden email": "kopp", "co-operation usa": "other", "ohara": "other", "JR O’Hara": "other", "quran": "dogs",
		`author:"Kopp, O."`: "kopp", `author:"O. Kopp"`: "kopp", "Kopp, A.": "other", "series:harbour": "kopp", "series:warden": "",
		"Time series: theory": "time", "series: harbour": "kopp", "series:theory": "",
		"learning c++": "cpp", "C#": "sharp", "learning c": "c", "rope and tar": "amp", `"wind & sail"`: "and",
		"CATS DO NOT SWIM": "not", "cats do NOT swim": "cats", "CATS NOT SWIM": "cats",
		"NOT (cats OR dogs) (learning c OR rope) NOT tar": "c", "(cats swim) OR (wind sail)": "and not", "title:(dogs OR rope)": "amp dogs",
	} {
		wantFound(t, hub, words(text), want)
	}
}

const shore = `
@article{flats, title = {Sediment transport on tidal flats}, author = {Holm, Anna}, year = 2001, journal = {Shore}}
@article{dunes, title = {Sediment budgets of dunes}, author = {Berg, Bo}, year = 1995}
@article{birds, title = {Birds of the marsh}, author = {Lund, Eva}, abstract = {Waders feed at dawn.}}`

func TestBestAddsCloseMatchesAfterThoseThatMatch(t *testing.T) {
	hub := hubtest.NewHub(t)
	load(t, hub, "Papers", shore)
	const told = "matchCount correction highlights { isClose } nodes { bibjson }"
	for text, want := range map[string][4]string{
		"sediment flats":             {`["flats","dunes"]`, "1", "", "[false,true]"},
		"sediment of dunes":          {`["dunes"]`, "1", "", "[false]"},
		"sediment marsh":             {`["birds","dunes","flats"]`, "0", "", "[true,true,true]"},
		"sediment marsh -dunes":      {`["birds","flats"]`, "0", "", "[true,true]"},
		"sediment marsh author:berg": {`["dunes"]`, "0", "", "[true]"},
		"title:Sedimnet transprot":   {`["flats"]`, "0", "title:Sediment transport", "[true]"},
		"Berg B. Sediment budgets of dunes. Publisher: Ebb. doi:10.1234/none PMID: 77": {`["dunes"]`, "0", "", "[true]"},
		"xylophone": {`[]`, "0", "", "[]"},
		"Holm, A. (2002). Sediment transport on tidal flats. Shore 12(3), 45-67.": {`["flats"]`, "0", "", "[true]"},
		strings.Repeat("unheard words ", 248) + "waders at dawn":                  {`["birds"]`, "0", "", "[true]"},
	} {
		found := ask(t, hub, "", best(text), told)
		got := [4]string{found.Get("nodes.#.bibjson.id").Raw, found.Get("matchCount").Raw, found.Get("correction").Str, found.Get("highlights.#.isClose").Raw}
		if got != want {
			t.Errorf("%.60s gives %q, want %q", text, got, want)
		}
	}
	wantFound(t, hub, words("sediment marsh"), "")
	for range hub.Search.Stream(t.Context(), search.Query{Text: "sediment marsh", Match: search.Best}) {
		t.Error("an export has a close match")
	}
	hubtest.Want(t, ask(t, hub, "", words("dune) bu?gets"), "ignored { text reason }"), "ignored.#.reason", `["UNMATCHED","UNSUPPORTED"]`)
}

func TestABetterSpellingIsSuggestedBesideAFewHits(t *testing.T) {
	hub := hubtest.NewHub(t)
	var books strings.Builder
	for n := range 12 {
		fmt.Fprintf(&books, "@book{k%d, title = {Novel %[1]d}, author = {%s, Jane}}\n", n, []string{"Austin", "Austen"}[min(n, 1)])
	}
	load(t, hub, "Books", books.String())
	for text, want := range map[string]string{"jane austin": `["jane austen"]`, "author:austin": `["author:austen"]`, "jane austen": "[]"} {
		hubtest.Want(t, ask(t, hub, "", words(text), "suggestions { search }"), "suggestions.#.search", want)
	}
}

func TestValuesOfOneFacetMeanEitherOnlyInAnyFilters(t *testing.T) {
	hub := hubtest.NewHub(t)
	load(t, hub, "Papers", papers)
	const years = `[{field: YEAR, value: "1990"}, {field: YEAR, value: "2010"}]`
	wantFound(t, hub, "filters: "+years, "")
	wantFound(t, hub, "anyFilters: "+years, "a c")
	wantFound(t, hub, `anyFilters: [{field: YEAR, value: "1990"}, {field: YEAR, value: "2010"}, {field: TYPE, value: "book"}]`, "c")
	got := facets(t, hub, `anyFilters: [{field: YEAR, value: "1990"}]`)
	if !slices.Contains(got, "YEAR 1990=1 2001=2 2010=1") || !slices.Contains(got, "TYPE article=1") {
		t.Errorf("the facets are %q", got)
	}
}

func TestSynonyms(t *testing.T) {
	hub := hubtest.NewHub(t)
	load(t, hub, "Papers", `@book{a, title = {After a heart attack}} @book{b, title = {Infarcts}} @book{c, title = {The heart}}`)
	second := another(t, hub, t.TempDir())
	wantCount(t, second, "infarct", 1)
	const save = `mutation($lines: [String!]!, $version: String) { saveSynonyms(lines: $lines, version: $version) { lines } }`
	before := hub.Do(t, `{ synonyms { version } }`, nil).Get("synonyms.version").Str
	saved := hub.Do(t, save, M{"lines": []string{"", " heart  attack;infarct\r"}, "version": before})
	hubtest.Want(t, saved, "saveSynonyms.lines", `["heart attack, infarct"]`)
	for text, want := range map[string]string{"infarct": "b a", "infarcts": "b a", "heart attack": "a b", "heart": "c a", `"infarcts"`: "b"} {
		wantFound(t, hub, words(text), want)
	}
	wantCount(t, second, "infarct", 2)
	for code, variables := range map[string]M{
		"CONFLICT":  {"lines": []string{"a, b"}, "version": before},
		"BAD_INPUT": {"lines": []string{"alone"}},
	} {
		if got := hub.Ask(t, hub.Token, save, variables).Code(); got != code {
			t.Errorf("%v gives %q, want %s", variables, got, code)
		}
	}
	if code := hub.Ask(t, hub.NewToken(t, auth.Contributor), save, M{"lines": []string{}}).Code(); code != "FORBIDDEN" {
		t.Errorf("a contributor gets %q", code)
	}
}

func TestNothingPrivateShowsThroughRankingOrHelp(t *testing.T) {
	hub := hubtest.NewHub(t)
	load(t, hub, "Papers", shore)
	told := func() (all string) {
		for _, text := range []string{"sediment marsh", "sedimant", "zirconum", "sed", "zir"} {
			all += hub.Ask(t, "", `query($text: String!) { completions(search: $text) { search }
				records(search: $text, match: BEST) { correction suggestions { search } edges { cursor node { id } } }
				nodes(search: $text, match: BEST) { totalCount correction } }`, M{"text": text}).Body
		}
		return all
	}
	before := told()
	if !strings.Contains(before, `"correction":"sediment"`) || !strings.Contains(before, `{"search":"Sediment budgets of dunes"}`) {
		t.Fatalf("the answers are %s", before)
	}
	load(t, hub, "Private", `@book{p, title = {Zirconium sedan marsh}} @book{q, title = {Marsh sedimant}}`)
	hub.Save(t, hubtest.Article("Zirconium sedge", M{"status": false}))
	if after := told(); after != before {
		t.Errorf("the answers went from\n%s\nto\n%s", before, after)
	}
}

func TestCloseMatchesArePagedAsTheFirstPageRankedThem(t *testing.T) {
	hub := hubtest.NewHub(t)
	some := func(word string, from, to int) (file string) {
		for n := from; n < to; n++ {
			file += fmt.Sprintf("@book{%s%d, title = {%[1]s %[2]d}}\n", word, n)
		}
		return file
	}
	load(t, hub, "Books", some("heron", 0, 6)+some("otter", 0, 9)+some("other", 0, 30))
	seen := map[string]int{}
	for w, n := (search.Window{First: 4}), 100; ; n += 20 {
		page, err := hub.Search.Records(t.Context(), search.Query{Text: "heron otter", Match: search.Best}, w)
		hubtest.Must(t, err)
		for _, r := range page.Items {
			seen[*r.Title()]++
		}
		w.After = page.Cursor
		if !page.HasMore {
			break
		}
		if n < 140 {
			load(t, hub, "Books", some("heron", n, n+20)) // the rarer word becomes the commoner
		}
	}
	for _, title := range []string{"heron 0", "heron 5", "otter 0", "otter 8"} {
		if seen[title] != 1 {
			t.Errorf("%s came %d times", title, seen[title])
		}
	}
}

func TestEachEdgeGoesOnFromItsItem(t *testing.T) {
	hub := hubtest.NewHub(t)
	load(t, hub, "Papers", `@book{a, title = {Tides}, doi = {10.1234/a}} @book{b, title = {Tides two}, doi = {10.1234/a}}
		@book{c, title = {Tides three}, doi = {10.1234/c}} @book{d, title = {Tides four}, doi = {10.1234/c}}`)
	for _, title := range []string{"Tides", "Tides again", "Tides anew"} {
		hub.Publish(t, title)
	}
	for list, selection := range map[string]string{
		`records(search: "tides"`: "id", `nodes(search: "tides"`: "id", `nodes(search: "tides", order: NEWEST`: "id", `duplicates(collection: "papers"`: "records { id }",
	} {
		query := `query($after: String) { list: ` + list + `, after: $after) { edges { cursor node { ` + selection + ` } } } }`
		edges := hub.Do(t, query, nil).Get("list.edges").Array()
		rest := hub.Do(t, query, M{"after": edges[0].Get("cursor").Str}).Get("list.edges").Array()
		if len(edges) < 2 || len(rest) != len(edges)-1 || rest[0].Raw != edges[1].Raw {
			t.Errorf("%s) has the edges %s, and after the first %s", list, edges, rest)
		}
	}
}

func TestNodesHaveFacets(t *testing.T) {
	hub := hubtest.NewHub(t)
	sea, land := hub.Term(t, "Sea"), hub.Term(t, "Land")
	hub.Publish(t, "Tides", sea)
	hub.Publish(t, "Tides on the coast", sea, land)
	hub.Publish(t, "Tide marks", land)
	hub.Save(t, hubtest.Article("Tides in draft", M{"status": false}))
	found := func(arguments string) string {
		answer := hub.Ask(t, "", `{ nodes(`+arguments+`) { totalCount facets { values { label count } } } }`, nil).Get("data.nodes")
		return fmt.Sprint(answer.Get("totalCount"), answer.Get("facets.#.values.#.count"), len(answer.Get("facets.2.values.0.label").Str))
	}
	for arguments, want := range map[string]string{
		words("tides"): "3 [[3],[2,2],[3]] 7", "first: 1": "3 [[3],[2,2],[3]] 7",
		words("tides") + `, anyFilters: [{field: TERM, value: "` + sea + `"}]`:                                   "2 [[2],[2,2],[2]] 7",
		`anyFilters: [{field: TERM, value: "` + sea + `"}, {field: TERM, value: "` + land + `"}]`:                "3 [[3],[2,2],[3]] 7",
		words("tides") + `, allTermIds: ["` + sea + `", "` + land + `"]`:                                         "1 [[1],[1,1],[1]] 7",
		words("tides") + `, anyFilters: [{field: MONTH, value: "1850-01"}, {field: TYPE, value: "NodeArticle"}]`: "0 [[],[],[3]] 7",
	} {
		if got := found(arguments); got != want {
			t.Errorf("%s gives %s, want %s", arguments, got, want)
		}
	}
}

func TestWorksComeInTheOrderOfTheirIDs(t *testing.T) {
	hub := hubtest.NewHub(t)
	load(t, hub, "Papers", papers)
	load(t, hub, "Private", `@book{p, title = {Zirconium}}`)
	idOf := func(text string) string {
		return ask(t, hub, hub.Token, words(text), "nodes { id }").Get("nodes.0.id").Str
	}
	ids := []string{"9780306406157", idOf("zirconium"), idOf("lund"), "p", "10.5555/ab(1)-2", " c ", ""}
	var got []string
	for _, work := range hub.Ask(t, "", `query($ids: [String!]!) { works(ids: $ids) { bibjson } }`, M{"ids": ids}).Get("data.works").Array() {
		got = append(got, work.Get("bibjson.id").Str)
	}
	if want := []string{"c", "", "a", "", "b", "c", ""}; !slices.Equal(got, want) {
		t.Errorf("the works are %q, want %q", got, want)
	}
}
