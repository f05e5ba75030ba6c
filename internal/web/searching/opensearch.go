package searching

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"net/http"

	"github.com/shelfwire/shelfwire/internal/web/collections"
	"github.com/shelfwire/shelfwire/internal/web/lang"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

const suggestionsType = "application/x-suggestions+json"

// A description tells browsers and other programs how to search here, by OpenSearch 1.1.
type description struct {
	XMLName       xml.Name `xml:"http://a9.com/-/spec/opensearch/1.1/ OpenSearchDescription"`
	ShortName     string
	Description   string
	InputEncoding string
	Templates     []template `xml:"Url"`
}

type template struct {
	Type    string `xml:"type,attr"`
	Rel     string `xml:"rel,attr"`
	Address string `xml:"template,attr"`
}

func (p Pages) describe(w http.ResponseWriter, r *http.Request) error {
	const terms = "?q={searchTerms}"
	name := ui.ServerName(r.Context())
	body, err := xml.MarshalIndent(description{
		// The format allows no more characters than these.
		ShortName: fmt.Sprintf("%.16s", name), Description: fmt.Sprintf("%.1024s", lang.T(r.Context(), "Search %s", name)), InputEncoding: "UTF-8",
		Templates: []template{
			{"text/html", "results", p.PublicURL + recordsPath + terms},
			{atomType, "results", p.PublicURL + recordsFeedPath + terms},
			{suggestionsType, "suggestions", p.PublicURL + ui.CompletionsPath + terms},
			{ui.OpenSearchType, "self", p.PublicURL + ui.OpenSearchPath},
		},
	}, "", "  ")
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", ui.OpenSearchType+"; charset=utf-8")
	_, _ = w.Write(append([]byte(xml.Header), body...)) // a caller who has left cannot be told
	return nil
}

// complete answers as OpenSearch's suggestions do, for browsers and for our own search
// box: the text, its completions, a description of each, and the address that each leads to.
func (p Pages) complete(w http.ResponseWriter, r *http.Request) error {
	ctx, text := r.Context(), r.Form.Get("q")
	completions, err := p.Search.Complete(ctx, text)
	if err != nil {
		return err
	}
	texts, descriptions, addresses := []string{}, []string{}, []string{}
	for _, c := range completions {
		about, path := "", listing{}.withText(c.Search)
		switch {
		case c.Record != nil:
			about, path = collections.Byline(ctx, c.Record), c.Record.Path()
		case c.Node != nil:
			about, path = kindOf(ctx, c.Node), c.Node.URL
		}
		texts, descriptions, addresses = append(texts, c.Search), append(descriptions, about), append(addresses, p.PublicURL+path)
	}
	w.Header().Set("Content-Type", suggestionsType)
	_ = json.NewEncoder(w).Encode([]any{text, texts, descriptions, addresses}) // a caller who has left cannot be told
	return nil
}
