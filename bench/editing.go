package main

import (
	"context"
	"fmt"
	"io"
)

// A step is one thing that an editor does.
type step struct {
	work, by string
	do       func() error
}

// benchmarkEditing times what an editor does with one record, one draft and a whole collection.
func benchmarkEditing(ctx context.Context, r *run) error {
	const rounds = 3
	count := r.size(5000)
	path, err := r.writeWorks("works.bib", bibTeXWork, count)
	if err != nil {
		return err
	}
	s, err := r.serve(ctx, "hub")
	if err != nil {
		return err
	}
	defer s.stop()
	ticket, err := s.upload(ctx, path)
	if err != nil {
		return err
	}
	if err := s.awaitTicket(ctx, ticket); err != nil {
		return err
	}
	steps, err := r.editingSteps(ctx, s)
	if err != nil {
		return err
	}
	for _, step := range steps {
		runs := make([]measurement, rounds)
		for round := range runs {
			if runs[round], err = s.measure(step.do); err != nil {
				return fmt.Errorf("%s: %w", step.work, err)
			}
		}
		r.report.add(step.work, step.by, quantile(runs, 0.5), fmt.Sprintf("with %d records", count))
	}
	m, err := r.timed(ctx, io.Discard, "export", "--collection", "works", "--to", "bibtex", "--data", s.dir)
	r.report.add("export all as BibTeX", "command", m, "")
	return err
}

func (r *run) editingSteps(ctx context.Context, s *server) ([]step, error) {
	w := newWriter(r.random)
	term, err := s.fill(ctx, w, r.size(500))
	if err != nil {
		return nil, err
	}
	// A search waits for the index, whose making would be counted with the first steps.
	held, err := s.ask(ctx, `{ nodes(first: 1) { nodes { id } } indexed: nodes(search: "a") { totalCount }
		records(collection: "works", first: 1) { nodes { id collection { id } } } all: records(search: "a") { totalCount } }`, nil)
	if err != nil {
		return nil, err
	}
	node, record, collection := held.Get("nodes.nodes.0.id").Str, held.Get("records.nodes.0.id").Str, held.Get("records.nodes.0.collection.id").Str
	api := func(work, query string, variables func() object) step {
		return step{work, "API", func() error {
			_, err := s.ask(ctx, query, variables())
			return err
		}}
	}
	page := func(work, path string) step {
		return step{work, "page", func() error { return s.get(ctx, path, io.Discard) }}
	}
	none := func() object { return nil }
	retitled := func() object { return object{"id": record, "bibjson": object{"title": w.text(6)}} }
	draft := func() object {
		article := w.article(term)
		article["id"] = node
		return object{"article": article}
	}
	return []step{
		api("50 typed records", `{ records(collection: "works") { nodes { title year authors { name } journal { name } identifiers { id } } } }`, none),
		page("a record's form", "/records/"+record+"/edit"),
		api("edit a record", `mutation($id: ID!, $bibjson: JSON!) { updateRecord(id: $id, bibjson: $bibjson) { id } }`, retitled),
		api("its history", `{ recordHistory(id: "`+record+`") { kind changes { field before after } } }`, none),
		page("its history", "/records/"+record+"/history"),
		page("a collection's conflicts", "/collections/"+collection+"/conflicts"),
		page("its duplicates", "/collections/"+collection+"/duplicates"),
		api("preview a change to all", `{ previewRecordsChange(input: {collection: "works", action: SET, field: "publisher", value: "Bulkpress"}) { changing } }`, none),
		api("save a draft", `mutation($article: ArticleInput!) { saveDraft(input: {article: $article}) { id } }`, draft),
		api("read it", `{ draft(id: "`+node+`") { node { title } } }`, none),
		page("export all as BibTeX", "/export/bibtex?collection=works"),
	}, nil
}
