package index

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/search/words"
)

// format must change with the files, and with how an item becomes a document. An index of another is built anew.
const format = 8

const (
	manifestName = "manifest"
	// WriteLock is the file in an index's folder that its writer holds locked.
	WriteLock = "write.lock"
)

// A manifest is stored as JSON after a checksum. It is replaced whole, which is the index's commit.
type manifest struct {
	Format   int
	Mark     feed.Mark
	Segments []listedSegment
}

type listedSegment struct {
	Name string
	// Size is that of its body.
	Size int
	// Live is a roaring bitmap of the documents that have not been replaced or removed.
	Live []byte
}

// A snapshot is the index as one manifest has it. It never changes.
type snapshot struct {
	// Mark is the last change that it has.
	feed.Mark
	parts []part
	// languages are those that some document has.
	languages words.Languages
	// manifest is nil if the folder has none that can be used.
	manifest []byte
}

// A part is a segment with the documents that count.
type part struct {
	*segment
	live      docSet
	liveCount int
}

func partOf(s *segment, live docSet) part { return part{s, live, live.count()} }

func newSnapshot(mark feed.Mark, parts []part, manifest []byte) *snapshot {
	s := &snapshot{Mark: mark, parts: parts, manifest: manifest}
	for _, p := range parts {
		s.languages |= p.AnyLanguages
	}
	return s
}

// open gives the snapshot of a manifest, with the segments that are open already.
func (ix *Index) open(stored []byte) (*snapshot, error) {
	held := map[string]*segment{}
	if latest := ix.latest.Load(); latest != nil {
		if bytes.Equal(stored, latest.manifest) {
			return latest, nil
		}
		for _, p := range latest.parts {
			held[p.name] = p.segment
		}
	}
	var m manifest
	if len(stored) < crc32.Size || crc32.Checksum(stored[crc32.Size:], castagnoli) != binary.NativeEndian.Uint32(stored) ||
		json.Unmarshal(stored[crc32.Size:], &m) != nil || m.Format != format {
		return nil, ErrDamaged
	}
	parts := make([]part, len(m.Segments))
	for i, listed := range m.Segments {
		var live roaring.Bitmap
		if ix.damaged[listed.Name] || live.UnmarshalBinary(listed.Live) != nil {
			return nil, ErrDamaged
		}
		s := held[listed.Name]
		if s == nil {
			var err error
			if s, err = openSegment(ix.dir, listed.Name, listed.Size); err != nil {
				return nil, err
			}
		}
		docs := newDocSet(s.size())
		live.WriteDenseTo(docs)
		parts[i] = partOf(s, docs)
	}
	return newSnapshot(m.Mark, parts, stored), nil
}

// commit makes the index some parts at a mark, and removes all other segments. The caller is the writer.
func (ix *Index) commit(mark feed.Mark, parts []part) error {
	parts = slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return p.liveCount == 0 })
	m := manifest{Format: format, Mark: mark}
	for _, p := range parts {
		live := roaring.FromDense(p.live, true)
		live.RunOptimize()
		encoded, err := live.ToBytes()
		if err != nil {
			return err
		}
		m.Segments = append(m.Segments, listedSegment{p.name, len(p.body), encoded})
	}
	encoded, err := json.Marshal(m)
	if err != nil {
		return err
	}
	stored := append(binary.NativeEndian.AppendUint32(nil, crc32.Checksum(encoded, castagnoli)), encoded...)
	if err := ix.replaceManifest(newSnapshot(mark, parts, stored)); err != nil {
		return err
	}
	_ = ix.sweep(parts) // the commit stands, and the next one tries again
	return nil
}

// replaceManifest need not reach the disk: a commit that a power cut loses takes its cursor with it, and is made again.
func (ix *Index) replaceManifest(s *snapshot) error {
	path := filepath.Join(ix.dir, manifestName)
	file, err := os.OpenFile(path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(s.manifest)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	ix.loading.Lock()
	defer ix.loading.Unlock()
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	ix.latest.Store(s)
	return nil
}

// sweep also removes what a writer that was killed has left. Whoever has a removed segment open can go on reading it.
func (ix *Index) sweep(kept []part) error {
	entries, err := os.ReadDir(ix.dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasSuffix(name, segmentSuffix) && !slices.ContainsFunc(kept, func(p part) bool { return p.name == name }) {
			if err := os.Remove(filepath.Join(ix.dir, name)); err != nil {
				return err
			}
		}
	}
	return nil
}
