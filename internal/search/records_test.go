package search_test

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/search"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

type M = hubtest.M

const papers = `
@article{a, title = {Notes on coasts}, author = {Berg, Bo and Lund, Eva}, year = 1990, language = {en}, journal = {Shore},
  issn = {1234-567X}, abstract = {Flats that are tidal, and tides.}, keywords = {Coasts}}
@article{b, title = {Tides and tidal flats of the north}, author = {Holm, Anna}, year = 2001, language = {English},
  doi = {10.5555/Ab(1)-2}, keywords = {Coasts, Tides}}
@book{c, title = {Tides}, author = {Ørsted, Søren}, year = 2010, language = {dan}, isbn = {0-306-40615-2}}
@book{d, title = {The Große Οδύσσεια}, author = {Tides, Tom}}
@book{e, title = {東京の歴史}, year = 2001}
`

func load(t *testing.T, hub *hubtest.Server, collection, data string) {
	t.Helper()
	if ticket := hub.Load(t, upload.Upload{Collection: collection, Public: collection != "Private"}, data); ticket.Failure != "" || ticket.Rejected > 0 {
		t.Fatalf("the ticket ended as %v", ticket)
	}
}

func loadCatalogue(t *testing.T, hub *hubtest.Server) {
	t.Helper()
	data, err := os.ReadFile("testdata/catalogue.mrk")
	hubtest.Must(t, err)
	load(t, hub, "Catalogue", string(data))
}

// ask runs records with some arguments, anonymously if the token is empty.
func ask(t *testing.T, hub *hubtest.Server, token, arguments, selection string) gjson.Result {
	t.Helper()
	answer := hub.Ask(t, token, fmt.Sprintf(`{ records(%s) { %s } }`, arguments, selection), nil)
	if answer.Get("errors").Exists() {
		t.Fatalf("%s: %s", arguments, answer.Body)
	}
	return answer.Get("data.records")
}

// wantFound compares the source ids of what an anonymous search finds.
func wantFound(t *testing.T, hub *hubtest.Server, arguments, want string) {
	t.Helper()
	found := ask(t, hub, "", arguments, "totalCount nodes { bibjson }")
	if got := hubtest.Strings(found.Get("nodes.#.bibjson.id")); strings.Join(got, " ") != want || found.Get("totalCount").Int() != int64(len(got)) {
		t.Errorf("%s finds %q of %s, want %q", arguments, got, found.Get("totalCount"), want)
	}
}

func words(text string) string { return fmt.Sprintf("search: %q", text) }

func TestQueries(t *testing.T) {
	hub := hubtest.NewHub(t)
	load(t, hub, "Papers", papers)
	for text, want := range map[string]string{
		"tides": "c b d a", "TIDES holm": "b", "title:tides": "c b", "author:tides": "d", "Author: berg": "a",
		"tidal flats": "b a", `"tidal flats"`: "b", "“tidal flats": "b", "tidal-flats": "b", `title:"flats that"`: "",
		"tida*": "b a", `"tidal fl*"`: "b", "tides -holm -title:coasts": "c d", "tides NOT tidal": "c d", "-tides": "e",
		`tides -title:"and tides"`: "c b d a", "lund OR orsted": "c a", "holm OR lund AND north": "b",
		`author:"Anna Holm"`: "b", `author:"bo lund"`: "", "subject:tides": "b", "journal:shore": "a",
		"orsted soren": "c", "grosse ΟΔΥΣΣΕΙΑ": "d", "歴史": "e", "京": "e", "史歴": "",
		"9780306406157": "c", "978-0-306-40615-7": "c", "ISBN 0 306 40615 2": "c", "isbn:0306406152": "c",
		"1234-567x": "a", "issn:1234567X": "a", "10.5555/ab(1)-2": "b", "https://doi.org/10.5555/AB(1)-2": "b", "doi:10.5555/ab": "",
		"year:2001": "b e", "year:..2000": "a", "tides year:2001-2010": "c b", "holm 2001": "b",
		"-year:1990..2001": "c d", "tides NOT year:2000..": "d a", "-year:..2000 -year:2010": "b d e", "year:2010..1995": "b c e",
		"year:1980..1995 OR year:2005..": "a c", "(year:2010 OR year:..2000)": "a c", "year:1995.. year:..2005": "b e", "year:1990 year:2010": "",
		"歴史 OR year:1985..1999": "e a", "year:2002.. OR author:berg": "a c",
		"Notes: on coasts?": "a", "*": "a b c d e", "???": "", "OR": "",
	} {
		wantFound(t, hub, words(text), want)
	}
	for order, want := range map[string]string{
		"NEWEST": "c b e a d", "OLDEST": "a b e c d", "TITLE": "d a c b e", "AUTHOR": "a b d c e", "LAST_ADDED": "e d c b a",
	} {
		wantFound(t, hub, "order: "+order, want)
	}
}

func TestAnyTextIsAQuery(t *testing.T) {
	hub := hubtest.NewHub(t)
	load(t, hub, "Papers", papers)
	piece := rapid.OneOf(rapid.StringN(0, 3, 12), rapid.SampledFrom(strings.Split(`"|(|)|*|-|:|^| | |OR |AND |NOT |NEAR|title:|year:|isbn:|callnumber:|tides|a* |QA76`, "|")))
	rapid.Check(t, func(rt *rapid.T) {
		text := strings.Repeat(strings.Join(rapid.SliceOf(piece).Draw(rt, "pieces"), ""), rapid.SampledFrom([]int{1, 200}).Draw(rt, "times"))
		if _, err := hub.Search.Records(t.Context(), search.Query{Text: text}, search.Window{First: 5}); err != nil {
			rt.Fatal(err)
		}
	})
}

func facets(t *testing.T, hub *hubtest.Server, arguments string) (lines []string) {
	t.Helper()
	for _, facet := range ask(t, hub, "", arguments, "facets(limit: 2) { field hasMore values { label count children { label } } }").Get("facets").Array() {
		line := []string{facet.Get("field").Str}
		for _, v := range facet.Get("values").Array() {
			line = append(line, fmt.Sprintf("%s=%s%s", v.Get("label"), v.Get("count"), strings.Trim(v.Get("children.#.label").Raw, "[]")))
		}
		if facet.Get("hasMore").Bool() {
			line = append(line, "…")
		}
		if len(line) > 1 {
			lines = append(lines, strings.Join(line, " "))
		}
	}
	return lines
}

func TestFacets(t *testing.T) {
	hub := hubtest.NewHub(t)
	load(t, hub, "Papers", papers)
	want := []string{
		"COLLECTION Papers=4", "TYPE article=2 book=2", "YEAR 1990=1 2001=1 2010=1", "LANGUAGE English=2 Danish=1",
		"AUTHOR Berg, Bo=1 Holm, Anna=1 …", "SUBJECT Coasts=2 Tides=1",
	}
	if got := facets(t, hub, words("tides")); !slices.Equal(got, want) {
		t.Errorf("the facets are %q", got)
	}
	wantFound(t, hub, `filters: [{field: SUBJECT, value: "Coasts"}, {field: YEAR, value: "2001"}]`, "b")
	wantFound(t, hub, `filters: [{field: TYPE, value: "Book"}, {field: LANGUAGE, value: "da"}]`, "c")
	wantFound(t, hub, `filters: [{field: TYPE, value: "book"}], yearFrom: 2002`, "c")
	wantFound(t, hub, `filters: [{field: COLLECTION, value: "other"}]`, "")
}

func TestCatalogueRecords(t *testing.T) {
	hub := hubtest.NewHub(t)
	loadCatalogue(t, hub)
	for _, text := range []string{
		"undertow", "title:surfing", "subject:denmark", "bolge", "9788700123458", "oclc:123456", "B0001", "25245784",
		"GC211.2 .H65 1999", "gc 211.2 h65", "callnumber:GC211",
	} {
		wantFound(t, hub, words(text), "25245784")
	}
	wantFound(t, hub, words("callnumber:GC21"), "")
	wantFound(t, hub, "order: TITLE", "25245785 25245784")
	wantFound(t, hub, `filters: [{field: LOCATION, value: "BRANCH|REF"}, {field: AVAILABILITY, value: "Not available"}]`, "25245785")
	got := strings.Join(facets(t, hub, "first: 0"), "\n")
	for _, want := range []string{"LANGUAGE Danish=1 English=1", "FORMAT Book=2", `LOCATION BRANCH=1"REF" MAIN=1"STACKS"`, `Q - Science=1"QA`} {
		if !strings.Contains(got, want) {
			t.Errorf("the facets lack %s:\n%s", want, got)
		}
	}
	works := hub.Do(t, `{ works(ids: ["work-of:870970-basis:25245785", "87-00-12345-5", "work-of:870970-basis:1"]) { title } }`, nil)
	hubtest.Want(t, works, "works.0.title", "Compilers", "works.1.title", "Den store bølge", "works.2", "")
}

func TestPagesAreStableWhileRecordsArrive(t *testing.T) {
	hub := hubtest.NewHub(t)
	load(t, hub, "Works", hubtest.Works(1, 30))
	for round, order := range search.Orders {
		seen := map[string]int{}
		for w, n := (search.Window{First: 12}), 100*(round+1); ; n++ {
			page, err := hub.Search.Records(t.Context(), search.Query{Text: "work", Order: order}, w)
			hubtest.Must(t, err)
			for _, r := range page.Items {
				seen[*r.Title()]++
			}
			w.After = page.Cursor
			if !page.HasMore {
				break
			}
			load(t, hub, "Works", hubtest.Works(n, n))
		}
		for n := 1; n <= 30; n++ {
			if times := seen[fmt.Sprint("Work ", n)]; times != 1 {
				t.Errorf("by %s, work %d came %d times", order, n, times)
			}
		}
	}
	if code := hub.Ask(t, "", `{ records(search: "work", after: "nonsense") { totalCount } }`, nil).Code(); code != string(fault.BadInput) {
		t.Errorf("a bad cursor gives %q", code)
	}
}

func TestNothingTellsOfAPrivateCollection(t *testing.T) {
	hub := hubtest.NewHub(t)
	load(t, hub, "Papers", papers)
	before := facets(t, hub, words("tides"))
	load(t, hub, "Private", `@patent{p, title = {Tides of zirconium}, author = {Secret, Sam}, year = 1888, isbn = {9780306406157}}`)
	if after := facets(t, hub, words("tides")); !slices.Equal(before, after) {
		t.Errorf("the facets went from %q to %q", before, after)
	}
	const help = "totalCount suggestions { kind search count }"
	hubtest.Want(t, ask(t, hub, "", words("zirconum"), help), "suggestions.#", "0")
	hubtest.Want(t, ask(t, hub, hub.Token, words("zirconum"), help), "suggestions.0.search", "zirconium")
	const related = "nodes { related { title } }"
	hubtest.Want(t, ask(t, hub, "", words("orsted"), related), "nodes.0.related.#", "0")
	hubtest.Want(t, ask(t, hub, hub.NewToken(t, auth.Reader), words("orsted"), related), "nodes.0.related.0.title", "Tides of zirconium")
	hubtest.Want(t, ask(t, hub, hub.NewToken(t, auth.Contributor), words("zirconium"), help), "totalCount", "0")

	id := hub.Do(t, `{ collection(name: "private") { id } }`, nil).Get("collection.id").Str
	for _, public := range []bool{true, false} {
		hub.Do(t, `mutation($id: ID!, $public: Boolean) { updateCollection(id: $id, set: {public: $public}) { id } }`, M{"id": id, "public": public})
		wantFound(t, hub, words("zirconium"), map[bool]string{true: "p"}[public])
	}
}

func TestPrivateFieldsAreTheOwnersAlone(t *testing.T) {
	hub := hubtest.NewHub(t)
	hub.StartWorker(t)
	owner := hub.NewToken(t, auth.Contributor)
	hub.Ask(t, owner, `mutation($text: String) { upload(input: {collection: "Mine", public: true, text: $text}) { id } }`,
		M{"text": `@book{m, title = {Tides}, annote = {dreadful}, file = {/home/eva/dreadful.pdf}}`})
	hubtest.Eventually(t, "the record", func() bool { return ask(t, hub, "", words("tides"), "totalCount").Get("totalCount").Int() == 1 })
	id := ask(t, hub, "", words("tides"), "nodes { id }").Get("nodes.0.id").Str

	edited := hub.Do(t, `mutation($id: ID!) { updateRecord(id: $id, bibjson: {title: "Tides again", annote: "mine"}) { bibjson } }`, M{"id": id})
	hubtest.Want(t, edited, "updateRecord.bibjson", `{"title":"Tides again"}`)
	for _, path := range []string{"/records/" + id, "/records/" + id + ".json", "/collections/mine.json"} {
		hub.Send(t, owner, http.MethodGet, path, nil).Want(t, http.StatusOK, `dreadful.pdf`)
		hub.Get(t, path).Want(t, http.StatusOK, "Tides again").WantNone(t, "dreadful")
		hub.Page(t, path).Want(t, http.StatusOK).WantNone(t, "dreadful")
	}
	hubtest.Want(t, ask(t, hub, owner, words("again"), "nodes { bibjson }"), "nodes.0.bibjson.annote", "dreadful")
	wantFound(t, hub, words("dreadful"), "")
}

func TestStream(t *testing.T) {
	hub := hubtest.NewHub(t)
	load(t, hub, "Works", hubtest.Works(1, 600))
	load(t, hub, "Private", hubtest.Works(601, 602))
	count := func(meanwhile func()) (count int, last error) {
		for _, err := range hub.Search.Stream(t.Context(), search.Query{Text: "holm -7"}) {
			count, last = count+1, err
			if count == 1 {
				meanwhile()
			}
		}
		return count, last
	}
	if got, err := count(func() {}); got != 599 || err != nil {
		t.Errorf("the stream has %d records, and ends with %v", got, err)
	}
	works, err := hub.Records.Collection(t.Context(), "works")
	hubtest.Must(t, err)
	if _, err := count(func() { hubtest.Must(t, hub.Records.DeleteCollection(hubtest.Operator(t), works.ID)) }); err == nil {
		t.Error("half a collection passed for a whole one")
	}
}

func TestDuplicatesAreListedAndMerged(t *testing.T) {
	hub := hubtest.NewHub(t)
	load(t, hub, "Papers", `
		@book{a, title = {Tides}, author = {Holm, Anna}, year = 2001, keywords = {Sea}, annote = {good}}
		@book{b, title = {TIDES!}, author = {Holm, A.}, year = 2001, isbn = {0306406152}, publisher = {Ebb}, annote = {long}}
		@book{c, title = {Tides: a guide}, year = 2002, isbn = {9780306406157}, keywords = {Moon}}
		@incollection{d, title = {A chapter}, isbn = {9780306406157}}`)
	const list = `{ duplicates(collection: "papers") { totalCount nodes { records { id bibjson } } } }`
	groups := hub.Do(t, list, nil).Get("duplicates")
	hubtest.Want(t, groups, "totalCount", "1", "nodes.0.records.#.bibjson.id", `["a","b","c"]`)

	ids := hubtest.Strings(groups.Get("nodes.0.records.#.id"))
	const merge = `mutation($keep: ID!, $others: [ID!]!) { mergeRecords(keep: $keep, others: $others) { bibjson } }`
	stranger, variables := hub.NewToken(t, auth.Contributor), M{"keep": ids[0], "others": ids[1:]}
	if a, b := hub.Ask(t, stranger, list, nil).Code(), hub.Ask(t, stranger, merge, variables).Code(); a != "FORBIDDEN" || b != a {
		t.Errorf("a stranger gets %q and %q", a, b)
	}
	hub.Do(t, merge, variables)
	kept, err := hub.Records.RecordsCalled(hubtest.Operator(t), "papers", "a")
	hubtest.Must(t, err)
	hubtest.Want(t, gjson.ParseBytes(kept[0].BibJSON), "title", "Tides", "year", "2001", "publisher", "Ebb", "keyword", `["Sea","Moon"]`, "annote", "good; long")
	wantFound(t, hub, words("0306406152")+", order: TITLE", "d a")
	hubtest.Want(t, hub.Do(t, list, nil), "duplicates.totalCount", "0")
}

func TestAllDuplicatesGoesPastTheFirstPage(t *testing.T) {
	hub := hubtest.NewHub(t)
	const works = store.MaxPageSize + 2
	var pairs strings.Builder
	for i := range works {
		fmt.Fprintf(&pairs, "@book{a%d, title = {Tides %[1]d}, author = {Holm, Anna}, year = 2001}\n", i)
		fmt.Fprintf(&pairs, "@book{b%d, title = {Tides %[1]d}, author = {Holm, A.}, year = 2001}\n", i)
	}
	load(t, hub, "Papers", pairs.String())
	count := 0
	for group, err := range hub.Search.AllDuplicates(hubtest.Operator(t), "papers") {
		hubtest.Must(t, err)
		hubtest.Want(t, gjson.ParseBytes(group.Records[1].BibJSON), "id", fmt.Sprint("b", count))
		count++
	}
	if count != works {
		t.Errorf("%d groups, want %d", count, works)
	}
}

func TestAMergeKeepsEveryItem(t *testing.T) {
	hub := hubtest.NewHub(t)
	loadCatalogue(t, hub)
	ids := hubtest.Strings(ask(t, hub, "", "first: 2", "nodes { id }").Get("nodes.#.id"))
	merged := hub.Do(t, `mutation($keep: ID!, $other: ID!) { mergeRecords(keep: $keep, others: [$other]) { argot } }`, M{"keep": ids[0], "other": ids[1]})
	hubtest.Want(t, merged, "mergeRecords.argot.barcodes", `["B0001","B0002"]`)
}

func TestACommonWordIsFoundOnceInEachOfManyRecords(t *testing.T) {
	hub := hubtest.NewHub(t)
	var many strings.Builder
	for i := range 5_403 {
		fmt.Fprintf(&many, "@book{k%d, title = {Tides %s %[1]d}, year = %[3]d}\n", i, []string{"even", "odd"}[i%2], 2000+i/5_400)
	}
	load(t, hub, "Papers", many.String()+"@book{best, title = {Tides}}")
	for text, want := range map[string]string{"tides": "5404 best", "tides -odd -even": "1 best", "even OR odd year:2001": "3 k5400"} {
		found := ask(t, hub, "", words(text)+", first: 1", "totalCount nodes { bibjson }")
		if got := fmt.Sprint(found.Get("totalCount"), " ", found.Get("nodes.0.bibjson.id")); got != want {
			t.Errorf("%s finds %s, want %s", text, got, want)
		}
	}
}

func TestTheDanishLettersSortAfterZ(t *testing.T) {
	hub := hubtest.NewHub(t)
	load(t, hub, "Books", `@book{aa, title={Året}, author={Åberg, Bo}} @book{oe, title={Øer}, author={Østby, Bo}}
		@book{z, title={Zoo}, author={Zahle, Bo}} @book{o, title={Öl}, author={Öberg, Bo}}`)
	const book = "=LDR  00000nam a2200000 a 4500\n=001  %s\n=100  1\\$a%s\n=245  1%d$a%s\n\n"
	load(t, hub, "Books", fmt.Sprintf(book, "ae", "Æbelø, Bo", 4, "Det ærlige menneske")+fmt.Sprintf(book, "oeb", "Øy, Bo", 0, "Øst på"))
	wantFound(t, hub, "order: TITLE", "o z ae oe oeb aa")
	wantFound(t, hub, "order: AUTHOR", "o z ae oe oeb aa")
}
