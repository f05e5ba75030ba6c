package mappers

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/format/markup"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
)

// Node maps a node from another server. The result is sanitised and checked, and
// holds no address that works only there. Its files have yet to be fetched.
func (r *Registry) Node(remote client.Remote) (*content.Node, error) {
	source, err := url.Parse(remote.GetUrl())
	if err != nil || !fetch.IsWeb(source) {
		return nil, fmt.Errorf("its address, %.80q, is not a web address", remote.GetUrl())
	}
	m := &Mapping{registry: r}
	fields := Map[content.Fields](m, &remote)
	n := &content.Node{
		ID: remote.GetId(), Status: remote.GetStatus(), Origin: remote.GetOrigin(),
		Created: time.Unix(remote.GetCreated().Timestamp, 0).UTC(),
		Document: content.Document{
			Title:           remote.GetTitle(),
			Language:        remote.GetLanguage(),
			PublicationDate: Need[content.DateTime](m, new(remote.GetPublicationDate())),
		},
		Copy: &content.Copy{SourceURL: source.String(), SourceChanged: time.Unix(remote.GetChanged().Timestamp, 0).UTC()},
	}
	for _, block := range remote.GetParagraphs() {
		if paragraph := Map[content.Paragraph](m, &block); paragraph != nil {
			n.Paragraphs = append(n.Paragraphs, content.ParagraphOf(paragraph))
		} else {
			m.Fail("a paragraph is missing")
		}
	}
	for _, term := range remote.GetTerms() {
		if err := content.CheckName("a term's name", term.Name); err != nil {
			m.Fail("%w", err)
		}
		n.Terms = append(n.Terms, Term(term))
	}
	if m.err != nil {
		return nil, m.err
	}
	n.Fields = content.FieldsOf(fields)
	if err := checkTimes(n); err != nil {
		return nil, err
	}
	if err := markup.Clean(&n.Document, source.Scheme+"://"+source.Host); err != nil {
		return nil, err
	}
	n.RewriteAddresses(func(address string) string { return resolve(source, address) })
	return n, nil
}

func checkTimes(n *content.Node) error {
	if year := n.Copy.SourceChanged.Year(); year < 1 || year > 9999 || n.PublicationDate.Timezone == "" {
		return errors.New("its dates are missing or out of range")
	}
	return nil
}

// resolve makes a relative address lead where it did on the source.
func resolve(source *url.URL, address string) string {
	u, err := url.Parse(address)
	if err != nil || u.IsAbs() || strings.HasPrefix(address, "#") || content.Portable(address) {
		return address
	}
	return source.ResolveReference(u).String()
}

func registerNodes(r *Registry) {
	Register(r, func(m *Mapping, v *client.RemoteNodeArticle) *content.Article {
		return &content.Article{
			Teaser:       teaser(m, v.Subtitle, v.TeaserText, v.TeaserImage),
			Byline:       content.Byline{OverrideAuthor: v.OverrideAuthor, ShowOverrideAuthor: v.ShowOverrideAuthor},
			CanonicalURL: Map[*content.Link](m, v.CanonicalUrl),
		}
	})
	Register(r, func(m *Mapping, v *client.RemoteNodePage) *content.Page {
		return &content.Page{
			Teaser:        teaser(m, v.Subtitle, v.TeaserText, v.TeaserImage),
			CanonicalURL:  Map[*content.Link](m, v.CanonicalUrl),
			HeroTitle:     v.HeroTitle,
			DisplayTitles: v.DisplayTitles,
		}
	})
	Register(r, func(m *Mapping, v *client.RemoteNodeGoArticle) *content.GoArticle {
		return &content.GoArticle{
			Teaser:         teaser(m, v.Subtitle, v.TeaserText, &v.TeaserImageRequired),
			Byline:         content.Byline{OverrideAuthor: v.OverrideAuthor, ShowOverrideAuthor: v.ShowOverrideAuthor},
			GoArticleImage: Map[*content.MediaImage](m, v.GoArticleImage),
		}
	})
	Register(r, func(m *Mapping, v *client.RemoteNodeGoCategory) *content.GoCategory {
		return &content.GoCategory{
			CategoryMenuTitle: v.CategoryMenuTitle,
			CategoryMenuImage: Need[content.MediaImage](m, &v.CategoryMenuImage),
			CategoryMenuSound: Map[*content.MediaAudio](m, v.CategoryMenuSound),
			GoColor:           v.GoColor,
		}
	})
	Register(r, func(*Mapping, *client.RemoteNodeGoPage) *content.GoPage { return &content.GoPage{} })
	Register(r, func(m *Mapping, v *client.RemoteNodeEvent) *content.Event {
		return &content.Event{
			Teaser:       teaser(m, v.Subtitle, v.TeaserText, v.TeaserImage),
			Start:        Need[content.DateTime](m, &v.Start),
			End:          Map[*content.DateTime](m, v.End),
			AllDay:       v.AllDay != nil && *v.AllDay,
			Location:     v.Location,
			Cancelled:    v.Cancelled != nil && *v.Cancelled,
			Genres:       v.Genres,
			Credits:      Each[content.Credit](m, v.Credits),
			Place:        Map[*content.Place](m, v.Place),
			Audience:     (*content.Audience)(v.Audience),
			Prices:       Each[content.Price](m, v.Prices),
			TicketURL:    v.TicketUrl,
			SoldOut:      v.SoldOut,
			Series:       Map[*content.Series](m, v.Series),
			CanonicalURL: Map[*content.Link](m, v.CanonicalUrl),
		}
	})
}

func teaser(m *Mapping, subtitle, text *string, image *client.Asset) content.Teaser {
	return content.Teaser{Subtitle: subtitle, TeaserText: text, TeaserImage: Map[*content.MediaImage](m, image)}
}
