package mappers

import (
	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/content"
)

func registerValues(r *Registry) {
	Register(r, func(_ *Mapping, v *client.DateTime) *content.DateTime { return new(content.DateTime(*v)) })
	Register(r, func(_ *Mapping, v *client.Credit) *content.Credit { return new(content.Credit(*v)) })
	Register(r, func(_ *Mapping, v *client.Place) *content.Place { return new(content.Place(*v)) })
	Register(r, func(_ *Mapping, v *client.Price) *content.Price { return new(content.Price(*v)) })
	Register(r, func(_ *Mapping, v *client.Series) *content.Series {
		repeat := content.Repeat{Frequency: content.Frequency(v.Frequency), Interval: v.Interval, Until: content.DateTime(v.Until)}
		return &content.Series{ID: v.ID, Repeat: repeat, Planned: content.DateTime(v.Planned)}
	})
	Register(r, func(_ *Mapping, v *client.Text) *content.Text { return new(content.Text(*v)) })
	Register(r, func(_ *Mapping, v *client.WorkID) *content.WorkID { return new(content.WorkID(*v)) })
	Register(r, func(_ *Mapping, v *client.CQLSearch) *content.CQLSearch { return new(content.CQLSearch(*v)) })
	Register(r, func(_ *Mapping, v *client.Link) *content.Link {
		return &content.Link{Title: v.Title, URL: v.URL, ID: v.ID}
	})
	Register(r, func(_ *Mapping, v *client.Image) *content.Image {
		return &content.Image{Blob: content.Blob{Hash: v.Hash}, Alt: v.Alt, Title: v.Title}
	})
	Register(r, func(_ *Mapping, v *client.File) *content.File {
		return &content.File{Blob: content.Blob{Hash: v.Hash}, Name: v.Name, Description: v.Description}
	})
}

// Term maps one of the hub's terms.
func Term(t client.Term) content.Term {
	kind := content.Tag
	if t.Kind == string(content.Category) {
		kind = content.Category
	}
	return content.Term{ID: t.ID, Name: t.Name, Kind: kind, HubPosition: t.Position}
}
