package oai_test

import (
	"encoding/xml"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

const corpus = "../../../../shared/corpus"

// A repository is a hub that gives seven items a page, and keeps the replies that it gave.
type repository struct {
	*testing.T
	*hubtest.Server
	replies []string
}

func newRepository(t *testing.T) *repository {
	return &repository{T: t, Server: hubtest.NewHub(t, func(o *app.Options) { o.Config.OAI.PageSize = 7 })}
}

func (r *repository) publish(name, file string) {
	r.Load(r.T, upload.Upload{Collection: name, Public: true}, file)
}

func (r *repository) setPublic(name string, public bool) {
	c, err := r.Records.Collection(hubtest.Operator(r.T), name)
	hubtest.Must(r.T, err)
	_, err = r.Records.UpdateCollection(hubtest.Operator(r.T), c.ID, records.CollectionChanges{Public: &public})
	hubtest.Must(r.T, err)
}

func marcWorks(count int, title string) string {
	var file strings.Builder
	for n := 1; n <= count; n++ {
		fmt.Fprintf(&file, "=LDR  00000nam a2200000 a 4500\n=001  %d\n=003  XxTown\n=245  10$a%s %[1]d & <more>\n\n", n, title)
	}
	return file.String()
}

type header struct {
	Status     string `xml:"status,attr"`
	Identifier string `xml:"identifier"`
	Datestamp  string `xml:"datestamp"`
	Set        string `xml:"setSpec"`
}

type reply struct {
	Date  string `xml:"responseDate"`
	Error struct {
		Code string `xml:"code,attr"`
	} `xml:"error"`
	Headers []header `xml:"ListRecords>record>header"`
	Token   *string  `xml:"ListRecords>resumptionToken"`
	body    string
}

// ask comes with the administrator's token, which must change nothing.
func (r *repository) ask(query string) (got reply) {
	r.Helper()
	got.body = r.Page(r.T, "/oai?"+query).Want(r.T, http.StatusOK).Body
	r.replies = append(r.replies, got.body)
	hubtest.Must(r.T, xml.Unmarshal([]byte(got.body), &got))
	return got
}

// harvest follows a list to its end, and calls between after each page but the last.
func (r *repository) harvest(arguments string, between func()) (headers []header) {
	r.Helper()
	for query := "verb=ListRecords&" + arguments; ; {
		page := r.ask(query)
		headers = append(headers, page.Headers...)
		if page.Token == nil || *page.Token == "" {
			return headers
		}
		query = "verb=ListRecords&resumptionToken=" + *page.Token
		if between != nil {
			between()
		}
	}
}

func (r *repository) want(arguments string, live, deleted int) []header {
	r.Helper()
	headers := r.harvest(arguments, nil)
	gone := len(slices.DeleteFunc(slices.Clone(headers), func(h header) bool { return h.Status == "" }))
	if len(headers)-gone != live || gone != deleted {
		r.Errorf("%s gave %d records and %d deletions, want %d and %d", arguments, len(headers)-gone, gone, live, deleted)
	}
	return headers
}

// nextSecond waits for the clock to turn, and gives the new time.
func nextSecond() string {
	next := time.Now().Truncate(time.Second).Add(time.Second)
	time.Sleep(time.Until(next))
	return next.UTC().Format(time.RFC3339)
}

func need(t *testing.T, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(program, " is not installed")
	}
}

// validate checks all replies so far against the protocol's schemas.
func (r *repository) validate() {
	r.Run("schemas", func(t *testing.T) {
		need(t, "xmllint")
		if _, err := os.Stat(corpus); err != nil {
			t.Skip("the corpus is not in ../shared")
		}
		dir, args := t.TempDir(), []string{"--noout", "--nonet", "--quiet", "--schema", corpus + "/harvest/xsd/all.xsd"}
		for i, body := range r.replies {
			args = append(args, filepath.Join(dir, fmt.Sprint(i, ".xml")))
			hubtest.Must(t, os.WriteFile(args[len(args)-1], []byte(body), 0o600))
		}
		cmd := exec.CommandContext(t.Context(), "xmllint", args...)
		cmd.Env = append(os.Environ(), "XML_CATALOG_FILES="+corpus+"/harvest/xsd/catalog.xml")
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%v\n%.3000s", err, out)
		}
	})
}

func TestEachVerbAndEachError(t *testing.T) {
	r := newRepository(t)
	if code := r.ask("verb=ListSets").Error.Code; code != "noSetHierarchy" {
		t.Errorf("an empty server's sets: %q", code)
	}
	r.publish("Книги", marcWorks(9, "Book"))
	r.publish("Papers", `{"metadata": {"license": "CC0"}, "records": [{"title": "A\u001a\ufffe & B", "author": ["Holm, Ida"], "identifier": [{"type": "doi", "id": "10.1000/1"}]}]}`)
	r.Load(t, upload.Upload{Collection: "Hidden"}, hubtest.Works(1, 1))
	book := r.want("metadataPrefix=marc21", 9, 0)[0]
	paper := r.want("metadataPrefix=oai_dc&set=papers", 1, 0)[0].Identifier
	hidden := "urn:uuid:" + r.Do(t, `{ records(collection: "hidden") { nodes { id } } }`, nil).Get("records.nodes.0.id").Str
	day, list := book.Datestamp[:len(time.DateOnly)], "verb=ListIdentifiers&metadataPrefix=oai_dc"

	for query, part := range map[string]string{
		"verb=Identify":            "<deletedRecord>persistent<",
		"verb=ListSets":            "<setName>Книги<",
		"verb=ListMetadataFormats": "<metadataPrefix>marc21<",
		"verb=ListMetadataFormats&identifier=" + paper:                                     "oai_dc/</metadataNamespace></metadataFormat></List",
		"verb=GetRecord&metadataPrefix=oai_dc&identifier=" + paper:                         "<dc:identifier>https://doi.org/10.1000/1<",
		"verb=GetRecord&metadataPrefix=marc21&identifier=" + book.Identifier:               "Book 1 &amp; &lt;more&gt;",
		list + "&set=" + book.Set + "&from=" + day + "&until=" + day:                       book.Identifier,
		list + "&from=" + book.Datestamp + "&until=" + book.Datestamp + "&set=" + book.Set: book.Identifier,
	} {
		if got := r.ask(query); !strings.Contains(got.body, part) {
			t.Errorf("%s lacks %s:\n%s", query, part, got.body)
		}
	}
	for code, queries := range map[string][]string{
		"badVerb": {"", "verb=identify", "verb=Identify&verb=Identify", "verb=%00%ff"},
		"badArgument": {
			"verb=Identify&set=a", "verb=ListRecords", "verb=GetRecord&identifier=" + paper, "verb=Identify&%zz", list + "&set=a&set=b", list + "&set=a+b",
			list + "&resumptionToken=x", list + "&from=yesterday", list + "&from=0000-01-01", list + "&from=2020-01-01T00:00:00.5Z",
			list + "&from=2020-01-01&until=2021-01-01T00:00:00Z", list + "&from=2021-01-01&until=2020-01-01", "verb=ListRecords&metadataPrefix=%3C",
		},
		"badResumptionToken":      {"verb=ListRecords&resumptionToken=%22%00", "verb=ListSets&resumptionToken=x"},
		"cannotDisseminateFormat": {"verb=ListRecords&metadataPrefix=mods", "verb=GetRecord&metadataPrefix=marc21&identifier=" + paper},
		"idDoesNotExist":          {"verb=GetRecord&metadataPrefix=oai_dc&identifier=" + hidden, "verb=ListMetadataFormats&identifier=%22%25%5B"},
		"noRecordsMatch":          {list + "&set=hidden", list + "&until=2000-01-01", list + "&from=2999-01-01", "verb=ListRecords&metadataPrefix=marc21&set=papers"},
	} {
		for _, query := range queries {
			if got := r.ask(query); got.Error.Code != code || strings.Contains(got.body, "<request>") != (code == "badVerb" || code == "badArgument") {
				t.Errorf("%s, want %s:\n%s", query, code, got.body)
			}
		}
	}
	r.Post(t, "", "/oai", url.Values{"verb": {"ListSets"}}).Want(t, http.StatusOK, "<dc:rights>CC0<").WantNone(t, "Hidden")
	r.validate()
}

func TestDatestampsFollowWhatThePublicCanSee(t *testing.T) {
	r := newRepository(t)
	r.publish("Papers", hubtest.Works(1, 10))
	r.Load(t, upload.Upload{Collection: "Late"}, hubtest.Works(21, 23))
	first := r.want("metadataPrefix=oai_dc", 10, 0)[0]

	since := "metadataPrefix=oai_dc&from=" + nextSecond()
	r.want(since, 0, 0)
	r.publish("Papers", strings.ReplaceAll(hubtest.Works(10, 11), "2001", "2002"))
	r.Do(t, `mutation($id: ID!) { deleteRecord(id: $id) }`, hubtest.M{"id": strings.TrimPrefix(first.Identifier, "urn:uuid:")})
	r.setPublic("late", true)
	r.want(since, 5, 1)
	r.want("metadataPrefix=oai_dc&until="+first.Datestamp, 8, 0)

	since = "metadataPrefix=oai_dc&from=" + nextSecond()
	r.setPublic("late", false)
	r.Load(t, upload.Upload{Collection: "Late"}, hubtest.Works(24, 29)) // never public, so never named
	r.want(since, 0, 3)
	r.Do(t, `mutation($id: ID!) { deleteCollection(id: $id) }`, hubtest.M{"id": r.Do(t, `{ collection(name: "papers") { id } }`, nil).Get("collection.id").Str})
	r.Restart(t)
	r.want(since+"&set=papers", 0, 11)
	r.validate()
}

func TestAListHasEachRecordOnceWhileAllAreRewritten(t *testing.T) {
	r := newRepository(t)
	r.publish("Books", marcWorks(30, "Book"))
	round := 0
	headers := r.harvest("metadataPrefix=marc21&from=2020-01-01", func() {
		round++
		r.publish("Books", marcWorks(30+round, fmt.Sprint("Edition ", round)))
		r.Restart(t)
	})
	seen := map[string]bool{}
	for _, h := range headers {
		seen[h.Identifier] = true
	}
	if len(headers) != 30+round || len(seen) != len(headers) {
		t.Errorf("%d items, %d of them different, of %d", len(headers), len(seen), 30+round)
	}
}

func TestUnrulyMARCGivesValidReplies(t *testing.T) {
	paths, _ := filepath.Glob(corpus + "/formats/marc[2x]*/*")
	if len(paths) == 0 {
		t.Skip("the corpus is not in ../shared")
	}
	r := &repository{T: t, Server: hubtest.NewHub(t)}
	for _, path := range paths {
		file, err := os.ReadFile(path)
		hubtest.Must(t, err)
		r.publish("Corpus", string(file))
	}
	count := int(r.Do(t, `{ records { totalCount } }`, nil).Get("records.totalCount").Int())
	r.want("metadataPrefix=marc21", count, 0)
	r.want("metadataPrefix=oai_dc", count, 0)
	r.validate()
}

func TestOtherHarvestersGetEveryRecordWhileRecordsAreWritten(t *testing.T) {
	const count = 30
	r := newRepository(t)
	r.publish("Books", marcWorks(count, "Book"))
	var requests atomic.Int32
	writing := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.publish("Books", marcWorks(count, fmt.Sprint("Edition ", requests.Add(1))))
		r.ServeHTTP(w, request)
	}))
	defer writing.Close()
	for _, command := range []string{
		"catmandu convert OAI --url URL --metadataPrefix marc21 --set books --from 2020-01-01 --handler marcxml to JSON --line_delimited 1",
		"catmandu convert OAI --url URL --metadataPrefix oai_dc to JSON --line_delimited 1",
		"oai_pmh -X ListRecords --metadataPrefix oai_dc URL",
		"oai_pmh -X ListIdentifiers --metadataPrefix marc21 --set books URL",
	} {
		t.Run(command, func(t *testing.T) {
			args := strings.Fields(strings.Replace(command, "URL", writing.URL+"/oai", 1))
			need(t, args[0])
			out, err := exec.CommandContext(t.Context(), args[0], args[1:]...).Output()
			found := regexp.MustCompile(`(?m)(?:"_identifier":"|(?:^|\f)identifier: )urn:uuid:[\w-]+`).FindAllString(string(out), -1)
			slices.Sort(found)
			if err != nil || len(found) != count || len(slices.Compact(found)) != count {
				t.Errorf("it harvested %d records of %d: %v\n%.500s", len(found), count, err, out)
			}
		})
	}
}

func TestAHastyHarvesterIsAskedToWait(t *testing.T) {
	hub := hubtest.NewHub(t, func(o *app.Options) { o.Config.RateLimits.Anonymous = new(1) })
	for range 200 {
		if got := hub.Get(t, "/oai?verb=Identify"); got.Status != http.StatusOK {
			got.Want(t, http.StatusServiceUnavailable)
			if got.Header.Get("Retry-After") == "" {
				t.Error("there is no Retry-After")
			}
			return
		}
	}
	t.Error("no request was refused")
}
