// Package ledger keeps a restore from bringing back what has been revoked or purged since the backup.
//
// A ledger is an extract of the audit trail, outside the database: a line for each such
// action, with its time and the ID of its subject. It holds no name, text or secret.
package ledger

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/operations/backup"
	"github.com/shelfwire/shelfwire/internal/operations/erasure"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/store"
)

var actions = slices.Concat(auth.RevokingActions(), erasure.Actions)

// An entry is one line. Its time is in UTC, so that entries can be compared.
type entry struct {
	at      time.Time
	action  string
	subject uuid.UUID
	// role is empty but for a change of role.
	role auth.Role
}

func (e entry) line() string {
	return strings.TrimSpace(fmt.Sprintln(e.at.Format(time.RFC3339Nano), e.action, e.subject, e.role)) + "\n"
}

func entriesAmong(trail []store.AuditEntry) (entries []entry) {
	for _, audited := range trail {
		if !slices.Contains(actions, audited.Action) {
			continue
		}
		e := entry{at: audited.CreatedAt.UTC(), action: audited.Action, subject: *cmp.Or(audited.SubjectID, &uuid.Nil)}
		if e.action == "user.role_set" {
			e.role = auth.Role(audited.Detail)
		}
		entries = append(entries, e)
	}
	return entries
}

func entriesIn(ctx context.Context, st *store.Store) ([]entry, error) {
	trail, err := store.View(ctx, st, func(r *store.Reader) ([]store.AuditEntry, error) { return r.AuditEntriesOf(ctx, actions) })
	return entriesAmong(trail), err
}

// without gives, once each and oldest first, the entries that are not known.
func without(entries, known []entry) (rest []entry) {
	isSeen := make(map[entry]bool, len(known))
	for _, e := range known {
		isSeen[e] = true
	}
	for _, e := range entries {
		if !isSeen[e] {
			rest = append(rest, e)
		}
		isSeen[e] = true
	}
	slices.SortStableFunc(rest, func(a, b entry) int { return a.at.Compare(b.at) })
	return rest
}

func format(entries []entry) []byte {
	var text bytes.Buffer
	for _, e := range entries {
		text.WriteString(e.line())
	}
	return text.Bytes()
}

// parse passes over a line that a power cut has torn, and over the actions of a later release.
func parse(text string) (entries []entry) {
	for line := range strings.Lines(text) {
		words := append(strings.Fields(line), "", "", "", "")
		at, timeErr := time.Parse(time.RFC3339Nano, words[0])
		subject, idErr := uuid.Parse(words[2])
		if timeErr == nil && idErr == nil && slices.Contains(actions, words[1]) {
			entries = append(entries, entry{at: at.UTC(), action: words[1], subject: subject, role: auth.Role(words[3])})
		}
	}
	return entries
}

const extension = ".ledger"

// addressIn gives that of a server's ledger in a folder or a bucket.
func addressIn(place string, st *store.Store) string {
	name := "shelfwire-" + st.ServerID().String()[:8] + extension
	if backup.IsBucket(place) {
		return strings.TrimRight(place, "/") + "/" + name
	}
	return filepath.Join(place, name)
}

// read fails with fs.ErrNotExist if there is no such ledger.
func read(address string) ([]entry, error) {
	file, err := backup.Open(address)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(file)
	return parse(string(text)), err
}

// appendTo adds to a file in one write, so that several processes can share it.
func appendTo(path string, entries []entry) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	// The empty line parts them from a last one that is torn.
	_, err = file.Write(append([]byte{'\n'}, format(entries)...))
	return errors.Join(err, file.Sync(), file.Close(), blob.Sync(filepath.Dir(path)))
}

// complete adds to a file the entries that it lacks, and makes it if need be.
func complete(path string, entries []entry) error {
	known, err := read(path)
	if lacking := without(entries, known); err != nil || len(lacking) > 0 {
		return appendTo(path, lacking)
	}
	return nil
}
