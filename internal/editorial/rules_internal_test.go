package editorial

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

var (
	visitor    = auth.Caller{}
	reader     = auth.Caller{Role: auth.Reader}
	pairedSite = auth.Caller{Role: auth.Site}
	drupalSite = auth.Caller{Role: auth.Site, BNF: true}
	editor     = auth.Caller{Role: auth.Editor}
)

func TestWhoSeesWhatOfANode(t *testing.T) {
	callers := []auth.Caller{visitor, reader, pairedSite, drupalSite, editor}
	for _, c := range []struct {
		name, nodeType string
		node           content.Node
		want           string
	}{
		{"a published article", "NodeArticle", content.Node{Status: true, WasPublished: true}, "all all all all all"},
		{"a published event", "NodeEvent", content.Node{Status: true, WasPublished: true}, "all all all none all"},
		{"a draft", "NodeArticle", content.Node{}, "none none none none all"},
		{"a withdrawn article", "NodeArticle", content.Node{WasPublished: true}, "none none stub stub all"},
		{"a deleted article", "NodeArticle", content.Node{Status: true, WasPublished: true, Deleted: true}, "none none stub stub none"},
		{"a deleted draft", "NodeArticle", content.Node{Deleted: true}, "none none none none none"},
	} {
		c.node.Document = content.Document{Title: "The title", Fields: content.EmptyFields(c.nodeType)}
		for i, want := range strings.Fields(c.want) {
			got := "all"
			if n := visible(auth.As(t.Context(), callers[i]), &c.node); n == nil {
				got = "none"
			} else if n.Title == "" {
				got = "stub"
			}
			if got != want {
				t.Errorf("of %s, %+v sees %s, want %s", c.name, callers[i], got, want)
			}
		}
	}
}

func TestAListIsNarrowedToWhatTheCallerMayRead(t *testing.T) {
	as := func(caller auth.Caller) context.Context { return auth.As(t.Context(), caller) }
	var all ListQuery
	if ok, _ := all.Restrict(as(editor)); !ok || all.Status != nil {
		t.Error("an editor's list leaves out inputs")
	}
	if ok, _ := all.Restrict(as(reader)); !ok || all.Status == nil || !*all.Status {
		t.Error("a reader's list is not limited to what is published")
	}
	if ok, _ := all.Restrict(as(drupalSite)); !ok || !slices.Equal(all.Types, content.BNFNodeTypes()) {
		t.Errorf("a Drupal site's list has the types %v", all.Types)
	}
	for name, c := range map[string]struct {
		caller  auth.Caller
		filter  store.NodeFilter
		refused bool
	}{
		"inputs for a visitor":        {visitor, store.NodeFilter{Status: new(false)}, false},
		"events for Drupal":           {drupalSite, store.NodeFilter{Types: []string{"NodeEvent"}}, false},
		"deleted nodes for a reader":  {reader, store.NodeFilter{Deleted: true}, true},
		"a subscription's for a site": {pairedSite, store.NodeFilter{SubscriptionID: new(uuid.New())}, true},
	} {
		q := ListQuery{NodeFilter: c.filter}
		if ok, err := q.Restrict(as(c.caller)); ok || (err != nil) != c.refused {
			t.Errorf("%s: listed %t with the error %v; want nothing listed, and refused %t", name, ok, err, c.refused)
		}
	}
}

func TestWhatStopsAnEdit(t *testing.T) {
	now := time.Now()
	withdrawn := &content.Node{Received: &content.Received{Withdrawn: true}}
	for name, c := range map[string]struct {
		err  error
		want fault.Code
	}{
		"an older revision":             {requireRevision(&content.Node{Revision: 3}, new(2)), fault.StaleRevision},
		"a new node that exists":        {requireRevision(&content.Node{Revision: 1}, new(0)), fault.StaleRevision},
		"a copy that follows the hub":   {requireEditable(&content.Node{Copy: &content.Copy{Following: true}}), fault.FollowsHub},
		"publishing what was withdrawn": {setVisibility(withdrawn, new(true), nil), fault.Conflict},
		"a schedule of no length":       {setVisibility(&content.Node{}, nil, &content.Schedule{PublishAt: &now, UnpublishAt: &now}), fault.BadInput},
	} {
		if c.err == nil || fault.CodeOf(c.err) != c.want {
			t.Errorf("%s gave %v, want %s", name, c.err, c.want)
		}
	}
	for name, err := range map[string]error{
		"the present revision":    requireRevision(&content.Node{Revision: 3}, new(3)),
		"no base revision":        requireRevision(&content.Node{Revision: 3}, nil),
		"a copy with updates off": requireEditable(&content.Node{Copy: &content.Copy{}}),
	} {
		if err != nil {
			t.Errorf("%s was refused: %v", name, err)
		}
	}
}

func TestADeletedCopyComesBackAsADraftWithUpdatesOff(t *testing.T) {
	n := &content.Node{Deleted: true, Status: true, Copy: &content.Copy{Following: true, Publish: true}}
	undelete(n)
	if n.Deleted || n.Status || n.Copy.Following || n.Copy.Publish {
		t.Errorf("deleted %t, published %t, copy %+v", n.Deleted, n.Status, n.Copy)
	}
}

func TestAFileIsAttachedOnlyIfItIsWhatTheNodeSays(t *testing.T) {
	files, err := blob.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	attach := func(bytes string, stored bool) (content.Blob, error) {
		hash := strings.Repeat("0", 64)
		if stored {
			info, err := files.Put(strings.NewReader(bytes), "")
			if err != nil {
				t.Fatal(err)
			}
			hash = info.Hash
		}
		image := &content.MediaImage{MediaImage: content.Image{Blob: content.Blob{Hash: hash, Size: 1, ContentType: "image/png"}}}
		err := AttachFiles(files, &content.Document{Fields: content.FieldsOf(&content.Article{Teaser: content.Teaser{TeaserImage: image}})})
		return image.MediaImage.Blob, err
	}
	if file, err := attach("GIF89a", true); err != nil || file.Size != 6 || file.ContentType != "image/gif" {
		t.Errorf("the size and type are not the file's own: %+v, %v", file, err)
	}
	if _, err := attach("<svg/>", true); err == nil || !strings.Contains(err.Error(), "is not a JPEG") {
		t.Errorf("an SVG that claims to be a PNG gave %v", err)
	}
	if _, err := attach("", false); err == nil || !strings.Contains(err.Error(), "upload it first") {
		t.Errorf("a missing file gave %v", err)
	}
}

func TestDrupalIsPointedOnlyAtWhatItCanImport(t *testing.T) {
	id := func(name byte) uuid.UUID { return uuid.UUID{name} }
	// "a>b" is a link, "a=b" an entry in a list, and "b" a node that points nowhere. Any other node is unpublished.
	for edges, want := range map[string]struct{ linkable, listable bool }{
		"a":             {true, true},
		"b":             {false, false},
		"a>b":           {true, true},
		"a>b b>c c":     {true, true},
		"a>b b>c c>d d": {false, false},
		"a>b b>a":       {false, true},
		"a=b b=a":       {false, false},
	} {
		g := &bnfGraph{edges: map[uuid.UUID][]store.Link{}, known: map[bnfQuestion]bool{}}
		for edge := range strings.FieldsSeq(edges) {
			g.edges[id(edge[0])] = nil
			if len(edge) == 3 {
				g.edges[id(edge[0])] = []store.Link{{To: id(edge[2]), Listed: edge[1] == '='}}
			}
		}
		if linkable, listable := g.linkable(id('a'), bnfDepth), g.listable(id('a'), bnfDepth); linkable != want.linkable || listable != want.listable {
			t.Errorf("in %q, a is linkable %t and listable %t, want %+v", edges, linkable, listable, want)
		}
	}
}

func TestValuesAreCutToDrupalsColumns(t *testing.T) {
	long := strings.Repeat("æ", 300)
	article := &content.Article{Byline: content.Byline{OverrideAuthor: new("Hidden"), ShowOverrideAuthor: new(false)}}
	hero := &content.Hero{HeroTitle: long, HeroContentType: new(long)}
	grid := &content.MaterialGridManual{MaterialGrid: content.MaterialGrid{MaterialGridTitle: new(long), MaterialGridDescription: new(long)}}
	doc := &content.Document{Title: long, Fields: content.FieldsOf(article), Paragraphs: []content.AnyParagraph{{Hero: hero}, {MaterialGridManual: grid}}}
	fitValues(doc)
	for name, text := range map[string]string{"title": doc.Title, "hero's title": hero.HeroTitle, "hero's kind": *hero.HeroContentType, "grid's title": *grid.MaterialGridTitle} {
		if length := utf8.RuneCountInString(text); length != content.BNFLineLength || !strings.HasSuffix(text, "…") {
			t.Errorf("the %s has %d characters, want %d that end in an ellipsis", name, length, content.BNFLineLength)
		}
	}
	if *grid.MaterialGridDescription != long {
		t.Error("a description, for which Drupal has room, was cut")
	}
	if article.OverrideAuthor != nil {
		t.Error("a hidden author would show on Drupal")
	}
}

func TestALongListBecomesSeveralForDrupal(t *testing.T) {
	ids := make([]uuid.UUID, 2*bnfGridLength+1)
	for i := range ids {
		ids[i] = uuid.New()
	}
	var lengths []int
	var all []uuid.UUID
	for _, piece := range splitList(content.ParagraphOf(&content.CardGridManual{GridContentUUIDs: slices.Clone(ids)})) {
		lengths = append(lengths, len(piece.CardGridManual.GridContentUUIDs))
		all = append(all, piece.CardGridManual.GridContentUUIDs...)
	}
	if !slices.Equal(lengths, []int{bnfGridLength, bnfGridLength, 1}) || !slices.Equal(all, ids) {
		t.Errorf("the grids have %v cards, in the same order: %t", lengths, slices.Equal(all, ids))
	}
}
