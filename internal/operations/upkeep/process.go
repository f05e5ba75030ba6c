package upkeep

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/process"
	"github.com/shelfwire/shelfwire/internal/intake/plugin"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	heartbeat = 20 * time.Second
	// A process that has missed this much is taken for dead.
	processSilence = 3 * heartbeat
	// freezeMemory is how long a frozen writer stays a concern.
	freezeMemory = 24 * time.Hour
)

// Attend keeps this process on the list of those that run until ctx ends, and logs
// what it lacks of theirs, or they of its. A second call in one process returns at once.
func (s *Service) Attend(ctx context.Context, log *slog.Logger) {
	if s.attending.Swap(true) {
		return
	}
	defer s.attending.Store(false)
	self, err := s.describeSelf(ctx)
	if err != nil {
		log.WarnContext(ctx, "this process cannot be compared with others", "err", err)
		return
	}
	logged := map[string]bool{}
	for ok := true; ok; ok = queue.Sleep(ctx, heartbeat) {
		// An outage is reported elsewhere, and the next beat makes up for this one.
		running, _ := s.beat(ctx, self)
		for _, lack := range allLacks(running) {
			if !logged[lack.Key] {
				log.WarnContext(ctx, "the processes on this database differ", "difference", lack.Text)
			}
			logged[lack.Key] = true
		}
	}
	leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = s.store.WriteAside(leaving, func(w *store.Reader) error { return w.Process.DeleteOneID(self.ID).Exec(leaving) })
}

func (s *Service) describeSelf(ctx context.Context) (*ent.Process, error) {
	host, _ := os.Hostname() // the process id alone will do
	plugins, _, err := plugin.Survey(ctx, s.places.Plugins)
	if err != nil {
		return nil, err
	}
	files, filesErr := s.places.Files.Identity()
	cache, cacheErr := s.places.Cache.Identity()
	return &ent.Process{
		ID: uuid.New(), Name: fmt.Sprintf("process %d on %s", os.Getpid(), host), StartedAt: s.store.Now(), Files: files + " " + cache,
		Importers: s.settings.Importers, Catalogs: s.settings.Catalogs, Plugins: slices.Sorted(maps.Keys(plugins)),
	}, errors.Join(filesErr, cacheErr)
}

func (s *Service) beat(ctx context.Context, self *ent.Process) (running []*ent.Process, err error) {
	err = s.store.WriteAside(ctx, func(w *store.Reader) error {
		now := s.store.Now()
		if _, err := w.Process.Delete().Where(process.Or(process.ID(self.ID), process.SeenAtLT(now.Add(-processSilence)))).Exec(ctx); err != nil {
			return err
		}
		err := w.Process.Create().SetID(self.ID).SetName(self.Name).SetStartedAt(self.StartedAt).SetSeenAt(now).
			SetImporters(self.Importers).SetCatalogs(self.Catalogs).SetPlugins(self.Plugins).SetFiles(self.Files).Exec(ctx)
		if err != nil {
			return err
		}
		running, err = s.running(ctx, w)
		return err
	})
	return running, err
}

// running lists the processes, oldest first.
func (s *Service) running(ctx context.Context, r *store.Reader) ([]*ent.Process, error) {
	return r.Process.Query().Where(process.SeenAtGT(s.store.Now().Add(-processSilence))).Order(process.ByStartedAt()).All(ctx)
}

// ForgetProcesses is for a restored database, on which none of them runs.
func ForgetProcesses(ctx context.Context, tx *store.Tx) error {
	_, err := tx.Process.Delete().Exec(ctx)
	return err
}

// allLacks says what each process lacks that another has. The oldest one's files count as the shared ones.
func allLacks(running []*ent.Process) (cases []Case) {
	for _, p := range running {
		add := func(format string, args ...any) {
			text := "The " + p.Name + " " + fmt.Sprintf(format, args...)
			cases = append(cases, Case{Key: text, Text: text})
		}
		for _, kind := range equipment {
			var missing []string
			for _, other := range running {
				missing = append(missing, kind.of(other)...)
			}
			missing = slices.DeleteFunc(missing, func(name string) bool { return slices.Contains(kind.of(p), name) })
			slices.Sort(missing)
			if len(missing) > 0 {
				add("lacks %s that others have: %s.", kind.name, strings.Join(slices.Compact(missing), ", "))
			}
		}
		if p.Files != running[0].Files {
			add("does not share the files of the %s.", running[0].Name)
		}
	}
	return cases
}

var equipment = []struct {
	name string
	of   func(*ent.Process) []string
}{
	{"importers", func(p *ent.Process) []string { return p.Importers }},
	{"catalogues", func(p *ent.Process) []string { return p.Catalogs }},
	{"plugins", func(p *ent.Process) []string { return p.Plugins }},
}

func (s *Service) unlikeProcesses(ctx context.Context, r *store.Reader) (int, []Case, error) {
	running, err := s.running(ctx, r)
	cases := allLacks(running)
	return len(cases), cases, err
}

func frozenWriter(ctx context.Context, r *store.Reader) (int, []Case, error) {
	freeze, err := r.LastFreeze(ctx)
	if time.Since(freeze.At) > freezeMemory {
		return 0, nil, err
	}
	at := freeze.At.Format(time.RFC3339)
	return 1, []Case{{Key: at, Text: fmt.Sprintf("At %s a process on %s froze while it was writing, and held up the others until it was cut off.", at, freeze.Address)}}, err
}
