package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
)

// particular matches the parts of a path that name one thing among many.
var particular = regexp.MustCompile(`\b[0-9a-f-]{36}\b|\b\d[\d-]*\b|^/(?:articles|events|tags)/[^/.]+`)

// shapeOf is equal for the addresses of pages that do the same work.
func shapeOf(address string) string {
	path, query, _ := strings.Cut(address, "?")
	shape := particular.ReplaceAllStringFunc(path, func(part string) string { return part[:strings.LastIndexByte(part, '/')+1] + "*" })
	// Arguments combine without end, so the last one stands for all, and any facet for the others.
	if last, _, found := strings.Cut(query[strings.LastIndexByte(query, '&')+1:], "="); found {
		last, _, _ = strings.Cut(last, "_")
		shape += "?" + last
	}
	return shape
}

// crawl follows the server's own links, and gives one address of each shape that answers.
func (s *server) crawl(ctx context.Context, queue ...string) (found []string, _ error) {
	seen := map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		shape := shapeOf(queue[0])
		if seen[shape] || strings.HasPrefix(shape, "/export/") && !strings.HasSuffix(shape, "?collection") {
			continue
		}
		seen[shape] = true
		page, err := s.page(ctx, queue[0])
		if err != nil {
			log.Printf("left out: %v", err) // such as MARC of records that have none
			continue
		}
		found = append(found, queue[0])
		for _, link := range page.Find(`a[href^="/"]:not([href^="//"])`).EachIter() {
			address, _, _ := strings.Cut(link.AttrOr("href", ""), "#")
			queue = append(queue, address)
		}
	}
	slices.Sort(found)
	return found, ctx.Err()
}

func (s *server) page(ctx context.Context, path string) (*goquery.Document, error) {
	var body bytes.Buffer
	if err := s.get(ctx, path, &body); err != nil {
		return nil, err
	}
	if !strings.HasPrefix(http.DetectContentType(body.Bytes()), "text/html") {
		body.Reset() // a download has no links to follow
	}
	return goquery.NewDocumentFromReader(&body)
}

// submit opens a page, and sends the form that has a field with another value in it.
func (s *server) submit(ctx context.Context, path, field, value string) error {
	page, err := s.page(ctx, path)
	if err != nil {
		return err
	}
	form := page.Find(fmt.Sprintf("form:has([name=%q])", field)).First()
	if form.Length() == 0 {
		return fmt.Errorf("%s has no field %s", path, field)
	}
	values := url.Values{}
	for _, input := range form.Find("input[name]:not([type=checkbox], [type=radio], [type=file]), input[checked], textarea[name], select[name]").EachIter() {
		typed := input.AttrOr("value", input.Text())
		if input.Is("select") {
			typed = input.Find("option").First().AddSelection(input.Find("[selected]")).Last().AttrOr("value", "")
		}
		values.Add(input.AttrOr("name", ""), typed)
	}
	values.Set(field, value)
	return s.send(ctx, http.MethodPost, form.AttrOr("action", path), strings.NewReader(values.Encode()), io.Discard)
}
