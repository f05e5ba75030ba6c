package demo

import (
	"bytes"
	"context"
	"hash/crc32"
	"image/jpeg"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/editorial"
)

// A writer puts content on one server. After an error it does nothing, and keeps the error.
type writer struct {
	ctx     context.Context
	content *editorial.Service
	err     error
	// written counts the nodes; each is dated a day before the last.
	written int
}

// idOf lets a node point at another that is not written yet.
func idOf(key string) uuid.UUID {
	return uuid.NewSHA1(uuid.NameSpaceURL, []byte("shelfwire:demo:"+key))
}

func idsOf(keys ...string) (ids []uuid.UUID) {
	for _, key := range keys {
		ids = append(ids, idOf(key))
	}
	return ids
}

func (w *writer) term(name string, kind content.TermKind) {
	if w.err == nil {
		_, w.err = w.content.SaveTerm(w.ctx, editorial.TermDraft{ID: new(idOf(name)), Name: name, Kind: &kind})
	}
}

func (w *writer) upload(name string, data []byte) content.Blob {
	var file *content.Blob
	if w.err == nil {
		file, w.err = w.content.Upload(w.ctx, name, bytes.NewReader(data))
	}
	if w.err != nil {
		return content.Blob{}
	}
	return *file
}

func (w *writer) picture(draw scene, p palette, alt string) *content.MediaImage {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, paint(draw, p, uint64(crc32.ChecksumIEEE([]byte(alt)))), &jpeg.Options{Quality: 90}) // a buffer takes anything
	return &content.MediaImage{
		MediaItem: content.MediaItem{Name: alt}, Byline: new("Illustration: shelfwire"),
		MediaImage: content.Image{Blob: w.upload(alt, file.Bytes()), Alt: &alt},
	}
}

// An entry is a node, with the names of its terms.
type entry struct {
	key, title string
	terms      []string
	draft      bool
	fields     content.Fields
}

func (w *writer) node(e entry, paragraphs ...content.Paragraph) {
	d := editorial.Input{ID: idOf(e.key), Status: new(!e.draft), TermIDs: idsOf(e.terms...), Document: content.Document{
		Title: e.title, Language: new("en"), Fields: content.FieldsOf(e.fields),
		PublicationDate: content.At(time.Now().Add(-time.Hour).AddDate(0, 0, -w.written)),
	}}
	for _, p := range paragraphs {
		d.Paragraphs = append(d.Paragraphs, content.ParagraphOf(p))
	}
	w.written++
	if w.err == nil {
		_, w.err = w.content.SaveNodes(w.ctx, []editorial.Input{d})
	}
}

func teaser(text string, image *content.MediaImage) content.Teaser {
	return content.Teaser{TeaserText: &text, TeaserImage: image}
}

func text(html string) *content.TextBody { return &content.TextBody{Body: content.Text{Value: html}} }

func linkTo(key, title string) *content.Link { return &content.Link{ID: new(idOf(key)), Title: &title} }

func question(title, answer string) *content.Accordion {
	return &content.Accordion{AccordionTitle: content.Text{Value: title}, AccordionDescription: &content.Text{Value: "<p>" + answer + "</p>"}}
}

func work(id, materialType string) *content.WorkID {
	return &content.WorkID{WorkID: new("work-of:demo:" + id), MaterialType: &materialType}
}

// event takes two hours, some days from now.
func event(t content.Teaser, days, hour int, location string) *content.Event {
	now := time.Now().UTC()
	start := time.Date(now.Year(), now.Month(), now.Day()+days, hour, 0, 0, 0, time.UTC)
	return &content.Event{
		Teaser: t, Start: content.At(start), End: new(content.At(start.Add(2 * time.Hour))), Location: &location,
		Place: &content.Place{Name: "Harbour Library", Street: "1 The Quay"}, Audience: new(content.Audience("ADULTS")), Prices: []*content.Price{{Currency: "EUR"}},
		Series: &content.Series{Repeat: content.Repeat{Frequency: content.Monthly, Interval: 1, Until: content.At(start.AddDate(0, 2, 5))}},
	}
}
