package store

import (
	"context"
	"database/sql"
	"fmt"
	"regexp"

	"github.com/shelfwire/shelfwire/ent/draft"
	"github.com/shelfwire/shelfwire/ent/nodefile"
	"github.com/shelfwire/shelfwire/ent/picture"
	"github.com/shelfwire/shelfwire/ent/revision"
	"github.com/shelfwire/shelfwire/ent/submission"
)

// A document names a file in a field or in an address.
var fileInDocument = regexp.MustCompile(`(?:"hash":"|/files/)([0-9a-f]{64})`)

func addFilesOf(files map[string]bool, document []byte) {
	for _, match := range fileInDocument.FindAllSubmatch(document, -1) {
		files[string(match[1])] = true
	}
}

// FilesInUse is FilesInDocuments and those of the picture library.
func (r *Reader) FilesInUse(ctx context.Context) (map[string]bool, error) {
	used, err := r.FilesInDocuments(ctx)
	if err != nil {
		return nil, err
	}
	pictures, err := r.Picture.Query().Select(picture.FieldHash).Strings(ctx)
	for _, hash := range pictures {
		used[hash] = true
	}
	return used, err
}

// FilesInDocuments gives the hashes that nodes, revisions, drafts and submissions name.
func (r *Reader) FilesInDocuments(ctx context.Context) (map[string]bool, error) {
	hashes, err := r.NodeFile.Query().Unique(true).Select(nodefile.FieldHash).Strings(ctx)
	if err != nil {
		return nil, err
	}
	used := map[string]bool{}
	for _, hash := range hashes {
		used[hash] = true
	}
	query := fmt.Sprintf("SELECT %s FROM %s UNION ALL SELECT %s FROM %s", revision.FieldDocument, revision.Table, draft.FieldVersion, draft.Table)
	err = eachRow(ctx, r.conn, query, func(rows *sql.Rows) error {
		var document sql.RawBytes
		err := rows.Scan(&document)
		addFilesOf(used, document)
		return err
	})
	if err != nil {
		return nil, err
	}
	submitted, err := r.Submission.Query().IDs(ctx)
	if err != nil {
		return nil, err
	}
	// One at a time, since a document may be large.
	for _, id := range submitted {
		document, err := r.Submission.Query().Where(submission.ID(id)).Select(submission.FieldDocument).String(ctx)
		if err != nil {
			return nil, err
		}
		addFilesOf(used, []byte(document))
	}
	return used, nil
}

// FileIsOnNode reports whether any node, draft or tombstone names a file.
func (r *Reader) FileIsOnNode(ctx context.Context, hash string) (bool, error) {
	return r.NodeFile.Query().Where(nodefile.Hash(hash)).Exist(ctx)
}
