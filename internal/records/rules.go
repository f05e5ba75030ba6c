package records

import (
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/format/argot"
	"github.com/shelfwire/shelfwire/internal/store"
)

// rules say how one collection's records are screened and converted.
type rules struct {
	collectionID uuid.UUID
	convert      converter
	isMirror     bool
}

func (s *Service) rulesOf(ctx context.Context, r *store.Reader, collectionID uuid.UUID) (rules, error) {
	isMirror, err := isMirror(ctx, r, collectionID)
	if err != nil || !isMirror {
		return rules{collectionID: collectionID, convert: s.converter(ctx)}, err
	}
	profile, err := s.MirrorProfile(ctx, r, collectionID)
	if err != nil {
		return rules{}, err
	}
	if profile == nil {
		return rules{}, errUnknownCatalog
	}
	convert := func() (*argot.Profile, error) { return profile, nil }
	return rules{collectionID, convert, true}, CheckMirrorProfile(ctx, r, collectionID, profile)
}

// public gives a document as all but its owner see it.
func (r rules) public(document string) (string, error) {
	origin := marcIn(document)
	if origin == nil {
		return screen(document, nil, nil).document, nil
	}
	profile, err := r.convert()
	if err != nil {
		return "", err
	}
	return screen(document, origin, profile).document, nil
}

// shown gives a document as the caller may see it.
func (r rules) shown(ctx context.Context, c *store.Collection, document string) (string, error) {
	if SeesPrivate(ctx, c.OwnerID) {
		return document, nil
	}
	return r.public(document)
}

// row makes the row of a document. An edited one keeps the fingerprint of its
// sources' version, since that is what the next upload is compared with.
func (r rules) row(id uuid.UUID, document string, p provenance) (*store.Record, error) {
	d, err := prepare([]byte(document), r.convert)
	if err != nil {
		return nil, err
	}
	row := d.row(r.collectionID, id)
	row.Sources = p.column(document)
	if r.isMirror {
		row.Profile = new(ownProfile)
	}
	if p.Said == document {
		return row, nil
	}
	said := d
	if p.Said != unknownVersion {
		if said, err = prepare([]byte(p.Said), r.convert); err != nil {
			return nil, err
		}
	}
	said.IsEdited = true
	row.Fingerprint = said.bytes()
	if d.sourceID == "" {
		row.Alias = said.row(r.collectionID, id).Alias
	}
	return row, nil
}
