package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/harvester"
	"github.com/shelfwire/shelfwire/internal/platform/parallel"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A publishedFile is one that Alma has put in a DropFolder.
type publishedFile struct {
	name, path string
	// version changes when the file does.
	version   string
	published time.Time
}

// unreadFiles lists, oldest first, the files in a folder that are not among those read. It forgets those that are gone.
func unreadFiles(drop DropFolder, read map[string]string) (files []publishedFile, err error) {
	// Unlike a glob, this is not upset by brackets in the folder's path.
	members, err := os.ReadDir(drop.Dir)
	if err != nil {
		return nil, holdf("The folder cannot be read: %s.", err)
	}
	present := map[string]bool{}
	for _, member := range members {
		name, path := member.Name(), filepath.Join(drop.Dir, member.Name())
		if matches, _ := filepath.Match(strings.ToLower(drop.Pattern), strings.ToLower(name)); !matches || name[0] == '.' {
			continue
		}
		info, err := os.Stat(path)
		if err != nil {
			return nil, holdf("A file cannot be read: %s.", err)
		}
		f := publishedFile{name: name, path: path, version: fmt.Sprint(info.Size(), info.ModTime().UnixNano()), published: cmp.Or(timeIn(name), info.ModTime())}
		present[name] = true
		if !info.IsDir() && read[name] != f.version {
			files = append(files, f)
		}
	}
	maps.DeleteFunc(read, func(name, _ string) bool { return !present[name] })
	// Of one job's files, those named delete come before those named new, and part 2 before part 10.
	slices.SortFunc(files, func(a, b publishedFile) int {
		return cmp.Or(a.published.Compare(b.published), cmp.Compare(padNumbers(a.name), padNumbers(b.name)))
	})
	return files, nil
}

var (
	jobTime = regexp.MustCompile(`(?:^|\D)(20\d{6})_?(\d{6})`)
	digits  = regexp.MustCompile(`\d+`)
)

// timeIn gives the time that Alma puts in a file's name, which outlasts copying, or else zero.
func timeIn(name string) (t time.Time) {
	if m := jobTime.FindStringSubmatch(name); m != nil {
		t, _ = time.Parse("20060102150405", m[1]+m[2])
	}
	return t
}

func padNumbers(name string) string {
	return digits.ReplaceAllStringFunc(name, func(number string) string { return fmt.Sprintf("%020s", number) })
}

// read gives take a file's items in batches. A file that is broken holds the run.
func (f publishedFile) read(ctx context.Context, take func([]harvester.Item) error) error {
	return parallel.Overlap(ctx, take, func(ctx context.Context, emit func([]harvester.Item) error) error {
		var batch []harvester.Item
		file, err := os.Open(f.path)
		if err == nil {
			defer file.Close()
			size := 0
			err = format.Unpack(ctx, file, format.MaxUnpackedSize, func(member io.Reader) error {
				return harvester.ReadFile(member, func(item harvester.Item) error {
					if len(batch) == store.BatchSize || size > store.MaxBatchBytes {
						if err := emit(batch); err != nil {
							return err
						}
						batch, size = nil, 0
					}
					batch = append(batch, item)
					size += len(item.Metadata)
					return nil
				})
			})
		}
		if err != nil {
			return f.broken(err)
		}
		return emit(batch)
	})
}

func (f publishedFile) broken(err error) error {
	return holdf("%s is broken: %s. If it is still on its way, the next run will read it. Otherwise publish it again, or take it out of the folder.",
		f.path, strings.TrimSuffix(err.Error(), "."))
}

var deletionsFile = regexp.MustCompile(`(?i)[_.-]deleted?(?:_\d+)?\.`)

// readFiles is the harvest of a catalogue whose source is a folder. It goes on past a broken
// file, since a later one may withdraw records. When that is mended, its older versions replace nothing.
func (r *runner) readFiles(ctx context.Context) error {
	files, held := unreadFiles(*r.Files, r.state.Files)
	var brokenJob time.Time
	for _, f := range files {
		if f.published.Equal(brokenJob) {
			continue // among one job's files, only their order says which version is newer
		}
		switch err := r.readFile(ctx, f, f.published.Equal(files[len(files)-1].published)); {
		case errors.As(err, new(hold)):
			held, brokenJob = cmp.Or(held, err), f.published
		case err != nil:
			return err
		}
	}
	return held
}

// readFile stores early only what the latest job has published, since that may withdraw what an earlier file holds.
func (r *runner) readFile(ctx context.Context, f publishedFile, isLatest bool) error {
	isDeletions := deletionsFile.MatchString(f.name)
	save := func(harvested []harvestedRecord) error {
		r.step.add(CountReceived, len(harvested))
		return r.saveHarvested(ctx, harvested, nil)
	}
	err := parallel.Overlap(ctx, save, func(ctx context.Context, emit func([]harvestedRecord) error) error {
		return f.read(ctx, func(items []harvester.Item) error {
			for i := range items {
				items[i].IsDeleted = items[i].IsDeleted || isDeletions
			}
			harvested, err := r.readItems(ctx, items, f.published, isLatest)
			if err != nil {
				return err
			}
			return emit(harvested)
		})
	})
	if err != nil {
		return err
	}
	return r.markRead(ctx, &r.state.Files, f)
}

func (r *runner) markRead(ctx context.Context, read *map[string]string, f publishedFile) error {
	if *read == nil {
		*read = map[string]string{}
	}
	(*read)[f.name] = f.version
	r.step.add(CountFiles, 1)
	return r.commit(ctx, nil)
}
