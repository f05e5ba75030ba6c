package public

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

func (p Pages) showNode(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	n, err := p.Content.NodeBySlug(ctx, r.PathValue("slug"))
	if n == nil || n.Title == "" { // a paired site gets a stub of what is withdrawn
		return cmp.Or(err, ui.NotFound(ctx))
	}
	if r.URL.Path != n.Path() {
		return ui.Redirect(w, r, n.Path())
	}
	tools, err := p.NodeTools(r, n)
	if err != nil {
		return err
	}
	return p.RenderNode(w, r, n, templ.Join(editorBar(n), tools))
}

// RenderNode answers with a node's page. above stands over the node, and is for editors.
func (p Pages) RenderNode(w http.ResponseWriter, r *http.Request, n *editorial.Node, above templ.Component) error {
	page, err := p.NodePage(r.Context(), n, above)
	if err != nil {
		return err
	}
	return ui.Render(w, r, page)
}

// NodePage is the page that RenderNode answers with.
func (p Pages) NodePage(ctx context.Context, n *editorial.Node, above templ.Component) (templ.Component, error) {
	linked, err := p.Content.NodesByID(ctx, slices.Collect(maps.Keys(n.Targets)))
	held, worksErr := p.findWorks(ctx, &n.Document)
	found, searchErr := p.runSearches(ctx, &n.Document)
	dates, datesErr := p.otherDates(ctx, n)
	v := view{Node: n, linked: linked, held: held, found: found, otherDates: dates, publicURL: p.PublicURL, catalogue: p.Catalogue}
	return v.page(above), cmp.Or(err, worksErr, searchErr, datesErr)
}

// DraftCookie holds the secret of the draft that a colleague is looking at, which opens its files.
const DraftCookie = "shelfwire_draft"

func (p Pages) showDraft(w http.ResponseWriter, r *http.Request) error {
	d, err := p.Content.SharedDraft(r.Context(), r.PathValue("secret"))
	if d == nil {
		return cmp.Or(err, ui.Fault(r.Context(), fault.NotFound, "There is no such draft. It may have been published or discarded."))
	}
	w.Header().Set("X-Robots-Tag", "noindex")
	w.Header().Set("Cache-Control", "no-store")
	http.SetCookie(w, &http.Cookie{ //nolint:gosec // it is secure wherever the server is
		Name: DraftCookie, Value: r.PathValue("secret"), Path: "/files/", HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: auth.CameOverTLS(r),
	})
	return p.RenderNode(w, r, d.Node, sharedDraftNotice())
}

// findNode leads from the address that a node has on every server to where it can be read.
func (p Pages) findNode(w http.ResponseWriter, r *http.Request, id uuid.UUID) error {
	target, err := p.Content.Locate(r.Context(), id)
	if err != nil || target.Location == editorial.Nowhere {
		return cmp.Or(err, ui.NotFound(r.Context()))
	}
	http.Redirect(w, r, target.URL, http.StatusFound)
	return nil
}

// A view is a node with what its paragraphs need.
type view struct {
	*editorial.Node
	// linked holds the nodes that it points at and that the visitor may read.
	linked map[uuid.UUID]*editorial.Node
	// held has the local records for the works that it names, and found those for its searches.
	held       map[string]*records.Record
	found      map[content.Paragraph]selection
	otherDates store.Page[*editorial.Node]
	publicURL  string
	catalogue  Catalogue
}

// canonical is the address that search engines should list: the one that the
// editor named, else a copy's original while that is published, else the page's own.
func (v view) canonical() string {
	address := cmp.Or(v.source().url, v.URL)
	for link := range content.All[*content.Link](&v.Fields) {
		address = cmp.Or(firstOf(link.URL), address)
	}
	if strings.HasPrefix(address, "/") {
		return v.publicURL + address
	}
	return address
}

// source names the server that shared the node, if any, with the original's address while that is published.
func (v view) source() destination {
	switch {
	case v.Received != nil:
		return destination{v.Received.SourceURL, v.Received.SourceName}
	case v.Copy == nil:
		return destination{}
	case v.Copy.HubState == content.HubPublished:
		return destination{v.Copy.SourceURL, v.Copy.SourceName}
	}
	return destination{label: v.Copy.SourceName}
}

// heading gives the page's main heading, and whether it shows.
func (v view) heading() (title string, shown bool) {
	if page := v.Fields.Page; page != nil {
		return firstOf(page.HeroTitle, &v.Title), page.DisplayTitles == nil || *page.DisplayTitles
	}
	return v.Title, true
}

func (v view) author() string {
	for byline := range content.All[*content.Byline](&v.Fields) {
		if byline.ShowOverrideAuthor == nil || *byline.ShowOverrideAuthor {
			return firstOf(byline.OverrideAuthor)
		}
	}
	return ""
}

// cover is the picture under the heading. A hero paragraph takes its place.
func (v view) cover() *content.MediaImage {
	if article := v.Fields.GoArticle; article != nil && article.GoArticleImage != nil {
		return article.GoArticleImage
	}
	if len(v.Paragraphs) > 0 && v.Paragraphs[0].Hero != nil {
		return nil
	}
	return v.Teaser().TeaserImage
}

// previewImage is the whole address of the picture that stands for the page elsewhere, or empty.
func (v view) previewImage() string {
	for image := range content.All[*content.MediaImage](&v.Document) {
		return v.publicURL + content.ScaledPath(image.MediaImage.URL, usualWidth)
	}
	return ""
}

// A destination is a link as a visitor gets it.
type destination struct{ url, label string }

// follow gives the zero destination for a link to a node that the visitor can read nowhere.
func (v view) follow(ctx context.Context, link *content.Link) destination {
	switch {
	case link == nil:
		return destination{}
	case !link.Internal():
		return destination{*link.URL, firstOf(link.Title, link.URL)}
	case v.Targets[*link.ID].Location == editorial.Nowhere:
		return destination{}
	}
	title := lang.T(ctx, "Read more")
	if n := v.linked[*link.ID]; n != nil {
		title = n.Title
	}
	return destination{*link.URL, firstOf(link.Title, &title)}
}

// nodes gives those of the nodes that are published here, in order.
func (v view) nodes(ids []uuid.UUID) (nodes []*editorial.Node) {
	for _, id := range ids {
		if n := v.linked[id]; n != nil && n.Public() {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// workURL leads to the record here, else to this library's catalogue, else to the record where the node was written.
func (v view) workURL(work *content.WorkID) string {
	if record := v.local(work); record != nil {
		return record.Path()
	}
	if work == nil {
		return ""
	}
	if uuid.Validate(firstOf(work.WorkID)) == nil { // a record's own ID means nothing to a catalogue
		return firstOf(work.URL)
	}
	return cmp.Or(fill(v.catalogue.WorkURL, "{id}", firstOf(work.WorkID)), firstOf(work.URL))
}

// searchURL is empty if no catalogue is set.
func (v view) searchURL(search *content.CQLSearch) string {
	if search == nil {
		return ""
	}
	text := firstOf(search.Value)
	if !isOwnSearch(text) {
		return fill(v.catalogue.SearchURL, "{query}", text)
	}
	// The records that a copy's writer saw are where its original is.
	original, err := url.Parse(v.source().url)
	if err != nil || original.Host == "" {
		return ""
	}
	return fill(original.Scheme+"://"+original.Host+"/search?q={query}", "{query}", text)
}

// fill escapes value so that it is right in a path and in a query alike.
func fill(pattern, placeholder, value string) string {
	if value == "" {
		return ""
	}
	return strings.ReplaceAll(pattern, placeholder, strings.ReplaceAll(url.QueryEscape(value), "+", "%20"))
}

// film gives a film's name and address, and the host that the visitor will be sent to.
func film(embed content.Embed) (to destination, host string) {
	if video := embed.EmbedVideo.Get(); video != nil {
		item, address := video.Source()
		to = destination{*address, item.Name}
	}
	if u, err := url.Parse(to.url); err == nil {
		host = strings.TrimPrefix(u.Hostname(), "www.")
	}
	return to, host
}

func inLanguage(n *editorial.Node) templ.Attributes {
	if n.Language == nil {
		return nil
	}
	return templ.Attributes{"lang": *n.Language}
}

// firstOf gives the first of some optional texts that says anything.
func firstOf(texts ...*string) string {
	for _, text := range texts {
		if text != nil && strings.TrimSpace(*text) != "" {
			return *text
		}
	}
	return ""
}

func isOn(flag *bool) bool { return flag != nil && *flag }

// credited lists those who have a role in an event.
func credited(event *content.Event, role string) string {
	var names []string
	for _, c := range event.Credits {
		switch {
		case c.Role != role:
		case firstOf(c.Character) != "":
			names = append(names, c.Name+" ("+*c.Character+")")
		default:
			names = append(names, c.Name)
		}
	}
	return strings.Join(names, ", ")
}
