package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"regexp"
	"slices"

	"github.com/shelfwire/shelfwire/ent/nodefile"
	"github.com/shelfwire/shelfwire/ent/picture"
	"github.com/shelfwire/shelfwire/ent/revision"
	"github.com/shelfwire/shelfwire/ent/submission"
)

// A document names a file in a field or in an address.
var fileInDocument = regexp.MustCompile(`(?:"hash":"|/files/)([0-9a-f]{64})`)

// FilesInUse gives the hashes that nodes, revisions, submissions and the picture library name.
func (r *Reader) FilesInUse(ctx context.Context) (map[string]bool, error) {
	hashes, err := r.NodeFile.Query().Unique(true).Select(nodefile.FieldHash).Strings(ctx)
	pictures, picturesErr := r.Picture.Query().Select(picture.FieldHash).Strings(ctx)
	used := map[string]bool{}
	for _, hash := range slices.Concat(hashes, pictures) {
		used[hash] = true
	}
	if err := cmp.Or(err, picturesErr); err != nil {
		return nil, err
	}
	addFilesOf := func(document []byte) {
		for _, match := range fileInDocument.FindAllSubmatch(document, -1) {
			used[string(match[1])] = true
		}
	}
	err = eachRow(ctx, r.conn, fmt.Sprintf("SELECT %s FROM %s", revision.FieldDocument, revision.Table), func(rows *sql.Rows) error {
		var document sql.RawBytes
		err := rows.Scan(&document)
		addFilesOf(document)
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
		addFilesOf([]byte(document))
	}
	return used, nil
}

// FileIsOnNode reports whether any node, draft or tombstone names a file.
func (r *Reader) FileIsOnNode(ctx context.Context, hash string) (bool, error) {
	return r.NodeFile.Query().Where(nodefile.Hash(hash)).Exist(ctx)
}
