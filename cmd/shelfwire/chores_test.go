package main

import (
	"bytes"
	"errors"
	"fmt"
	"mime/multipart"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// A chore is one kind of write, made over and over while faults strike. Each write takes the
// hub's data one stage further, so one that is lost, doubled or half done shows in the stage.
type chore struct {
	name  string
	pause time.Duration
	// last bounds the data.
	last int
	// observe gives the stage, or errUnsettled. Any other error is a write that is half done.
	observe func() (stage int, _ error)
	// advance asks for a stage, from the one before. Nil is an acknowledgement.
	advance func(stage int) error
	// A stage that has been acknowledged or observed is certain, and none can be past sent.
	certain, sent int
	unanswered    int
}

var errUnsettled = errors.New("there is no answer yet")

func (c *chore) check() (stage int, err error) {
	stage, err = c.observe()
	switch {
	case err != nil:
		return 0, fmt.Errorf("%s: %w", c.name, err)
	case stage < c.certain:
		return 0, fmt.Errorf("%s: write %d was stored, and only %d are left", c.name, c.certain, stage)
	case stage > c.sent:
		return 0, fmt.Errorf("%s: %d writes were sent, and %d are stored", c.name, c.sent, stage)
	}
	c.certain = stage
	return stage, nil
}

func (c *chore) step() error {
	stage, err := c.check()
	if err != nil || stage == c.last {
		return err
	}
	c.sent = stage + 1
	if err := c.advance(c.sent); err != nil {
		c.unanswered++
		return fmt.Errorf("%s: %w", c.name, err)
	}
	c.certain = c.sent
	return nil
}

// settle waits for work that is under way, and checks what it left.
func (c *chore) settle(t *testing.T) (err error) {
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline) && t.Context().Err() == nil; time.Sleep(50 * time.Millisecond) {
		if _, err = c.check(); !errors.Is(err, errUnsettled) {
			break
		}
	}
	return err
}

// A clerk makes chores for one hub. Their nodes have its term, so that sites get them.
type clerk struct {
	t    *testing.T
	hub  *process
	term string
}

func explainsAnOutage(r hubtest.Response) bool {
	return strings.Contains(r.Body, "disk is full") || strings.Contains(r.Body, "database does not answer")
}

// dataOf allows for a server that is down or says why it cannot work, but for no other internal error.
func dataOf(r hubtest.Response, err error) (gjson.Result, error) {
	switch {
	case err != nil:
		return gjson.Result{}, fmt.Errorf("%w: %w", errUnsettled, err)
	case r.Code() == "INTERNAL" && !explainsAnOutage(r):
		return gjson.Result{}, fmt.Errorf("the server said %.300s", r.Body)
	case r.Status != http.StatusOK || r.Get("errors").Exists():
		return gjson.Result{}, fmt.Errorf("%w: %.300s", errUnsettled, r.Body)
	}
	return r.Get("data"), nil
}

func (c clerk) read(query string, variables M) (gjson.Result, error) {
	return dataOf(c.hub.tryQuery(c.t.Context(), query, variables))
}

func (c clerk) write(mutation string, variables M) error {
	_, err := c.read(mutation, variables)
	return err
}

const uploadText = `mutation($in: String!, $text: String) { upload(input: {collection: $in, text: $text, format: "bibtex"}) { id } }`

// load makes a collection, and gives its ID and those of its records.
func (c clerk) load(name, bibtex string) (collection string, records []string) {
	c.hub.Do(c.t, uploadText, M{"in": name, "text": bibtex})
	hubtest.Eventually(c.t, name+" is loaded", func() bool { done, _ := c.doneTickets(name); return done == 1 })
	found := c.hub.Do(c.t, `query($in: String!) { collection(name: $in) { id records(first: 500) { nodes { id } } } }`, M{"in": name})
	return found.Get("collection.id").Str, hubtest.Strings(found.Get("collection.records.nodes.#.id"))
}

// doneTickets counts a collection's tickets, once all have ended.
func (c clerk) doneTickets(collection string) (int, error) {
	found, err := c.read(`query($in: String!) { collection(name: $in) { tickets(first: 500) { nodes { state finished failure } } } }`, M{"in": collection})
	tickets := found.Get("collection.tickets.nodes").Array()
	for _, ticket := range tickets {
		if !ticket.Get("finished").Bool() {
			return 0, fmt.Errorf("%w: a ticket is %s", errUnsettled, ticket)
		}
		if ticket.Get("state").Str != "done" {
			return 0, fmt.Errorf("a ticket ended as %s", ticket)
		}
	}
	return len(tickets), err
}

func (c clerk) articles(count int, title string, terms ...any) (ids []string) {
	return c.hub.Save(c.t, slices.Repeat([]M{hubtest.Article(title, M{"termIds": append(L{c.term}, terms...)})}, count)...)
}

const nodesOfTerm = `query($term: ID) { nodes(termId: $term, first: 500) { nodes { title terms { id } } } }`

// edits saves several nodes at once.
func (c clerk) edits() *chore {
	term := c.hub.Term(c.t, "Edited")
	ids := c.articles(4, "0", term)
	return &chore{
		name: "edits", pause: 30 * time.Millisecond, last: 100_000,
		observe: func() (int, error) {
			found, err := c.read(nodesOfTerm, M{"term": term})
			if err != nil {
				return 0, err
			}
			titles := hubtest.Strings(found.Get("nodes.nodes.#.title"))
			if len(titles) != len(ids) || slices.Min(titles) != slices.Max(titles) {
				return 0, fmt.Errorf("the nodes of one save have the versions %q", titles)
			}
			return strconv.Atoi(titles[0])
		},
		advance: func(stage int) error {
			var input L
			for _, id := range ids {
				input = append(input, hubtest.Article(strconv.Itoa(stage), M{
					"id": id, "termIds": L{c.term, term}, "paragraphs": L{hubtest.TextBody(strings.Repeat(fmt.Sprint(stage, " "), 500))},
				}))
			}
			return c.write(hubtest.SaveNodes, M{"input": input})
		},
	}
}

// pictures uploads a file and puts it on a node.
func (c clerk) pictures() *chore {
	id := c.articles(1, "0")[0]
	picture := func(stage int) []byte { return hubtest.PNG(uint8(stage)) }
	return &chore{
		name: "pictures", pause: 150 * time.Millisecond, last: 255,
		observe: func() (int, error) {
			found, err := c.read(`query($id: ID!) { node(id: $id) { ... on NodeInterface { title } } }`, M{"id": id})
			stage := int(found.Get("node.title").Int())
			if err != nil || stage == 0 {
				return 0, err
			}
			return stage, c.hub.checkFile(c.t, picture(stage))
		},
		advance: func(stage int) error {
			var body bytes.Buffer // which takes every write
			form := multipart.NewWriter(&body)
			_ = form.WriteField("operations", `{"query": "mutation($file: Upload!) { uploadFile(file: $file) { hash } }", "variables": {"file": null}}`)
			_ = form.WriteField("map", `{"0": ["variables.file"]}`)
			part, _ := form.CreateFormFile("0", "cover.png")
			_, _ = part.Write(picture(stage))
			_ = form.Close()
			stored, err := dataOf(c.hub.try(c.t.Context(), http.MethodPost, "/graphql", form.FormDataContentType(), body.String()))
			if err != nil {
				return err
			}
			return c.write(hubtest.SaveNodes, M{"input": L{hubtest.Article(strconv.Itoa(stage), M{
				"id": id, "termIds": L{c.term}, "teaserImage": hubtest.Image(stored.Get("uploadFile.hash").Str),
			})}})
		},
	}
}

// drafts saves a draft at each odd stage, and publishes it at the next.
func (c clerk) drafts() *chore {
	id := c.articles(1, "0")[0]
	return &chore{
		name: "drafts", pause: 60 * time.Millisecond, last: 100_000,
		observe: func() (int, error) {
			found, err := c.read(`query($id: ID!) { node(id: $id) { ... on NodeInterface { title } } draft(id: $id) { node { title } } }`, M{"id": id})
			live, draft := int(found.Get("node.title").Int()), found.Get("draft.node.title")
			switch {
			case !draft.Exists():
				return 2 * live, err
			case int(draft.Int()) != live+1:
				return 0, fmt.Errorf("version %d has the draft %s", live, draft)
			}
			return 2*live + 1, nil
		},
		advance: func(stage int) error {
			if stage%2 == 0 {
				return c.write(`mutation($id: ID!) { publishDraft(id: $id) { id } }`, M{"id": id})
			}
			return c.write(`mutation($input: NodeInput!) { saveDraft(input: $input) { id } }`,
				M{"input": hubtest.Article(strconv.Itoa(stage/2+1), M{"id": id, "termIds": L{c.term}})})
		},
	}
}

// uploads sends files that overlap by half.
func (c clerk) uploads() *chore {
	const half = 300
	file := func(stage int) string { return hubtest.Works(stage*half+1, (stage+2)*half) }
	c.load("papers", file(0))
	return &chore{
		name: "uploads", pause: 400 * time.Millisecond, last: 15,
		observe: func() (int, error) {
			done, err := c.doneTickets("papers")
			if err != nil {
				return 0, err
			}
			found, err := c.read(`{ collection(name: "papers") { records(first: 0) { totalCount } tickets(first: 1) { nodes { id added unchanged } } } }`, nil)
			if err != nil {
				return 0, err
			}
			ticket := found.Get("collection.tickets.nodes.0")
			if found.Get("collection.records.totalCount").Int() != int64(done+1)*half || ticket.Get("added").Int()+ticket.Get("unchanged").Int() != 2*half {
				return 0, fmt.Errorf("%d uploads gave %s", done, found)
			}
			return done - 1, c.hub.checkServes(c.t, "/ticket/"+ticket.Get("id").Str+"/data", file(done-1))
		},
		advance: func(stage int) error { return c.write(uploadText, M{"in": "papers", "text": file(stage)}) },
	}
}

// bulkChanges adds a word to every title, which shows a record that is changed twice as well as one that is missed.
func (c clerk) bulkChanges() *chore {
	const size = 600
	c.load("shelf", hubtest.Works(1, size))
	return &chore{
		name: "bulk changes", pause: 700 * time.Millisecond, last: 40,
		observe: func() (int, error) {
			done, err := c.doneTickets("shelf")
			if err != nil {
				return 0, err
			}
			found, err := c.read(`{ first: records(collection: "shelf", first: 500) { totalCount nodes { title } }
				last: records(collection: "shelf", first: 100, order: LAST_ADDED) { nodes { title } } }`, nil)
			if err != nil {
				return 0, err
			}
			if count := found.Get("first.totalCount").Int(); count != size {
				return 0, fmt.Errorf("%d records are left", count)
			}
			for _, title := range hubtest.Strings(found.Get("[first.nodes.#.title,last.nodes.#.title].@flatten")) {
				if strings.Count(title, "again") != done-1 {
					return 0, fmt.Errorf("%d changes gave %q", done-1, title)
				}
			}
			return done - 1, nil
		},
		advance: func(int) error {
			return c.write(`mutation { changeRecords(input: {collection: "shelf", action: REPLACE, field: "title", find: "Work", value: "Work again"}) { id } }`, nil)
		},
	}
}

// recordMerges merges pairs, of which the one that goes has the publisher.
func (c clerk) recordMerges() *chore {
	const pairs = 100
	_, ids := c.load("twins", repeated("@book{kept#, title = {Kept #}}\n@book{gone#, title = {Gone #}, publisher = {Harbour}}", "\n", pairs))
	return &chore{
		name: "merges of records", pause: 200 * time.Millisecond, last: pairs,
		observe: func() (int, error) {
			found, err := c.read(`{ records(collection: "twins", first: 500) { nodes { title publisher } } }`, nil)
			if err != nil {
				return 0, err
			}
			gone := 2*pairs - len(found.Get("records.nodes").Array())
			if filled := len(found.Get(`records.nodes.#(title%"Kept*")#|#(publisher=="Harbour")#`).Array()); filled != gone {
				return 0, fmt.Errorf("%d records are gone, and %d have what those had", gone, filled)
			}
			return gone, nil
		},
		advance: func(stage int) error {
			return c.write(`mutation($keep: ID!, $other: ID!) { mergeRecords(keep: $keep, others: [$other]) { id } }`, M{"keep": ids[2*stage-2], "other": ids[2*stage-1]})
		},
	}
}

// termMerges merges the term of some nodes into the next.
func (c clerk) termMerges() *chore {
	const nodes = 30
	terms := make([]string, 40)
	for i := range terms {
		terms[i] = c.hub.Term(c.t, fmt.Sprint("Shore ", i))
	}
	marker := c.hub.Term(c.t, "Moving")
	c.articles(nodes, "Moving", marker, terms[0])
	return &chore{
		name: "merges of terms", pause: 500 * time.Millisecond, last: len(terms) - 1,
		observe: func() (int, error) {
			found, err := c.read(nodesOfTerm, M{"term": marker})
			if err != nil {
				return 0, err
			}
			held := slices.DeleteFunc(hubtest.Strings(found.Get("nodes.nodes.#.terms.#.id|@flatten")), func(id string) bool { return !slices.Contains(terms, id) })
			switch {
			case len(held) != nodes:
				return 0, fmt.Errorf("%d nodes have %d of the terms", nodes, len(held))
			case slices.Min(held) != slices.Max(held):
				return 0, fmt.Errorf("%w: some nodes have moved", errUnsettled)
			}
			return slices.Index(terms, held[0]), nil
		},
		advance: func(stage int) error {
			return c.write(`mutation($from: ID!, $into: ID!) { mergeTerms(from: $from, into: $into) { id } }`, M{"from": terms[stage-1], "into": terms[stage]})
		},
	}
}

const purgeable = 40

// secret is the title of what a chore of purges takes in its turn.
func secret(kind string, turn int) string { return fmt.Sprintf("Private%s%dx", kind, turn) }

// purges deletes a Node or a Record at each odd stage, and purges it at the next. changes lists them all.
func (c clerk) purges(kind string, ids []string, changes string) *chore {
	return &chore{
		name: "purges of a " + kind, pause: 400 * time.Millisecond, last: 2 * len(ids),
		observe: func() (int, error) {
			found, err := c.read(changes, nil)
			stage := 0
			for _, change := range found.Get("feed.changes").Array() {
				isDeleted, isPurged := !change.Get("item.id").Exists(), change.Get("purged").Bool()
				switch {
				case isDeleted && isPurged:
					stage += 2
				case isDeleted:
					stage++
				case isPurged:
					return 0, fmt.Errorf("what was purged is still there: %s", change)
				}
			}
			return stage, err
		},
		advance: func(stage int) error {
			verb := []string{"purge", "delete"}[stage%2]
			return c.write(fmt.Sprintf(`mutation($id: ID!) { %s%s(id: $id) }`, verb, kind), M{"id": ids[(stage-1)/2]})
		},
	}
}

func (c clerk) nodePurges() *chore {
	term, nodes := c.hub.Term(c.t, "Erased"), make([]M, purgeable)
	for i := range nodes {
		nodes[i] = hubtest.Article(secret("Node", i), M{"termIds": L{c.term, term}})
	}
	return c.purges("Node", c.hub.Save(c.t, nodes...), fmt.Sprintf(`{ feed: changes(termId: %q) { changes { purged item: node { id } } } }`, term))
}

func (c clerk) recordPurges() *chore {
	var file strings.Builder
	for i := range purgeable {
		fmt.Fprintf(&file, "@book{key%d, title = {%s}}\n", i, secret("Record", i))
	}
	collection, ids := c.load("erased", file.String())
	return c.purges("Record", ids, fmt.Sprintf(`{ feed: recordChanges(collectionId: %q) { changes { purged item: record { id } } } }`, collection))
}

// searches retitles a record and looks for it. Each time the index gets a small segment, so that it must keep merging.
func (c clerk) searches() *chore {
	_, ids := c.load("tides", "@book{tide, title = {Tide 0}}")
	return &chore{
		name: "searches", pause: 40 * time.Millisecond, last: 100_000,
		observe: func() (int, error) {
			stored, err := c.read(`query($id: ID!) { record(id: $id) { title } }`, M{"id": ids[0]})
			if err != nil {
				return 0, err
			}
			title := stored.Get("record.title").Str
			found, err := c.read(`query($title: String) { latest: records(collection: "tides", search: $title) { totalCount catchingUp }
				all: records(collection: "tides", search: "tide") { totalCount catchingUp } }`, M{"title": strconv.Quote(title)})
			switch {
			case err != nil:
				return 0, err
			case found.Get("latest.catchingUp").Bool() || found.Get("all.catchingUp").Bool():
				return 0, fmt.Errorf("%w: the index is catching up", errUnsettled)
			case found.Get("latest.totalCount").Int() != 1 || found.Get("all.totalCount").Int() != 1:
				return 0, fmt.Errorf("a search for %s gave %s", title, found)
			}
			return strconv.Atoi(strings.TrimPrefix(title, "Tide "))
		},
		advance: func(stage int) error {
			if err := c.write(`mutation($id: ID!, $to: JSON!) { updateRecord(id: $id, bibjson: $to) { id } }`,
				M{"id": ids[0], "to": M{"title": fmt.Sprint("Tide ", stage)}}); err != nil || stage%25 != 0 {
				return err
			}
			return c.write(`mutation { reindex }`, nil)
		},
	}
}

// repeated numbers the copies of an item.
func repeated(item, separator string, count int) string {
	items := make([]string, count)
	for n := range items {
		items[n] = strings.ReplaceAll(item, "#", strconv.Itoa(n))
	}
	return strings.Join(items, separator)
}
