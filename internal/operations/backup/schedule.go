package backup

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/format/yamlfile"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/platform/optional"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Queue takes the scheduled backups.
const Queue = "backup"

const (
	day         = 24 * time.Hour
	defaultKeep = 14
	// retryWait is long, since a backup is heavy work and its faults seldom pass by themselves.
	retryWait = 15 * time.Minute
	// lateAfter leaves a backup the hour that a job may take.
	lateAfter = time.Hour
)

// Settings say where backups go by themselves, and when. Without To there are none.
type Settings struct {
	// To is a folder, or a bucket as https://HOST/BUCKET/PREFIX.
	To string `yaml:"to"`
	// Every is a day if it is zero.
	Every yamlfile.Duration `yaml:"every"`
	// At is a time of day in the server's zone, such as 03:00. Empty counts from the last backup.
	At yamlfile.Text `yaml:"at"`
	// Keep is how many stay; nil is defaultKeep. Zero is refused, since people mean "all" by it.
	Keep       *int `yaml:"keep"`
	Encryption `yaml:",inline"`
}

func (s Settings) every() time.Duration { return cmp.Or(time.Duration(s.Every), day) }

func (s Settings) clock() (time.Time, error) {
	return time.Parse("15:04", strings.Replace(string(s.At), ".", ":", 1))
}

// Check finds the first mistake, and names its key.
func (s Settings) Check() (key string, err error) {
	_, clockErr := s.clock()
	switch {
	case s.To == "" && (s.Every != 0 || s.At != "" || s.Keep != nil):
		return "to", errors.New("name the folder or the bucket that backups go to")
	case s.every() < time.Second:
		return "every", errors.New("give a second or more")
	case s.Keep != nil && *s.Keep < 1:
		return "keep", errors.New("give 1 or more")
	case s.At != "" && clockErr != nil:
		return "at", fmt.Errorf("%.20q is not a time of day such as 03:00", s.At)
	case s.At != "" && s.every()%day != 0:
		return "at", errors.New("a time of day needs whole days under every")
	}
	if _, err := openPlace(s.To); err != nil {
		return "to", err
	}
	return "encrypt_to", s.Encryption.Check()
}

// next is when the backup after one at last is due.
func (s Settings) next(last time.Time, zone *time.Location) time.Time {
	if s.At == "" {
		return last.Add(s.every())
	}
	clock, _ := s.clock() // it has been checked
	year, month, date := last.In(zone).Date()
	on := func(daysLater int) time.Time {
		return time.Date(year, month, date+daysLater, clock.Hour(), clock.Minute(), 0, 0, zone)
	}
	days := int(s.every() / day)
	if on(0).After(last) {
		days--
	}
	return on(days)
}

// A Status is how the scheduled backups have gone. Its JSON form is the stored format.
type Status struct {
	// Since is when they were first scheduled, and Last when the last good one began, if any has.
	Since time.Time `json:"since"`
	Last  time.Time `json:"last,omitzero"`
	Name  string    `json:"name,omitempty"`
	// Problem is why the last attempt failed.
	Problem string `json:"problem,omitempty"`
	// Due is when the next is to be taken.
	Due time.Time `json:"-"`
}

// Trouble says what needs a person, and is empty if nothing does.
func (s *Status) Trouble() string {
	switch {
	case s.Problem != "":
		return "The last backup failed: " + s.Problem + "."
	case time.Since(s.Due) > lateAfter:
		return "The backup that was due at " + s.Due.UTC().Format(time.RFC3339) + " has not been taken."
	}
	return ""
}

// A Scheduler takes one server's backups.
type Scheduler struct {
	// Zone gives the server's.
	Zone func() *time.Location

	settings Settings
	source   Source
	store    *store.Store
	queues   *queue.Queues
	log      *slog.Logger
}

// NewScheduler makes one and registers its work with the queues.
func NewScheduler(settings Settings, source Source, st *store.Store, queues *queue.Queues, log *slog.Logger) *Scheduler {
	s := &Scheduler{settings: settings, source: source, store: st, queues: queues, log: log}
	queues.Handle(Queue, 1, s.work)
	return s
}

// Status is nil if this server is not to take backups.
func (s *Scheduler) Status(ctx context.Context, r *store.Reader) (*Status, error) {
	if s.settings.To == "" {
		return nil, nil
	}
	status := &Status{Since: store.Now()}
	text, err := r.SettingValue(ctx, store.Backups)
	if err := cmp.Or(err, json.Unmarshal([]byte(cmp.Or(text, "{}")), status)); err != nil {
		return nil, err
	}
	// The first is taken at once, so that a mistake shows while someone is watching.
	status.Due = status.Since
	if !status.Last.IsZero() {
		status.Due = s.settings.next(status.Last, s.Zone())
	}
	return status, nil
}

func (s *Status) save(ctx context.Context, tx *store.Tx) error {
	text, _ := json.Marshal(s) // texts and times cannot fail
	return tx.SaveSetting(ctx, store.Backups, string(text))
}

// Schedule starts the backups. They have one row and one lease, however many processes there are.
func (s *Scheduler) Schedule(ctx context.Context) error {
	if s.settings.To == "" {
		return nil
	}
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		status, err := s.Status(ctx, &tx.Reader)
		if err != nil {
			return err
		}
		if err := status.save(ctx, tx); err != nil {
			return err
		}
		return s.queues.RequestBy(ctx, tx, Queue, queue.FixedID(Queue), store.Now())
	})
}

func (s *Scheduler) work(ctx context.Context, lease *queue.Lease) error {
	status, err := store.View(ctx, s.store, func(r *store.Reader) (*Status, error) { return s.Status(ctx, r) })
	if status == nil {
		return err
	}
	began := store.Now()
	if status.Due.After(began) && status.Problem == "" {
		lease.Again(status.Due)
		return nil
	}
	name, err := s.take(ctx, began)
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	case err != nil:
		s.log.ErrorContext(ctx, "a backup failed", "err", err)
		status.Problem = err.Error()
		lease.Again(store.Now().Add(min(retryWait, s.settings.every())))
	default:
		s.log.InfoContext(ctx, "a backup was taken", "name", name)
		status.Last, status.Name, status.Problem = began, name, ""
		lease.Again(s.settings.next(began, s.Zone()))
	}
	ctx = context.WithoutCancel(ctx) // running out of time is a failure to tell of
	return lease.InTx(ctx, func(tx *store.Tx) error { return status.save(ctx, tx) })
}

// take writes a backup, and only then removes the oldest. It touches no file that it has not named itself.
func (s *Scheduler) take(ctx context.Context, at time.Time) (name string, _ error) {
	prefix := "shelfwire-" + s.store.ServerID().String()[:8] + "-"
	name = prefix + at.UTC().Format("20060102T150405Z") + s.settings.Extension()
	if !IsBucket(s.settings.To) {
		if err := blob.MakeDir(s.settings.To, 0o700); err != nil {
			return "", err
		}
	}
	place, err := openPlace(s.settings.To)
	if err != nil {
		return "", err
	}
	if _, err := s.source.put(ctx, place, name, s.settings.Encryption); err != nil {
		return "", err
	}
	names, err := place.Names()
	isOwn := regexp.MustCompile(`^` + prefix + `\d{8}T\d{6}Z\.tar\.gz(\.age)?$`).MatchString
	earlier := slices.DeleteFunc(names, func(other string) bool { return other == name || !isOwn(other) })
	slices.Sort(earlier)
	for _, old := range earlier[:max(0, len(earlier)+1-optional.Or(s.settings.Keep, defaultKeep))] {
		err = cmp.Or(err, place.Remove(old))
	}
	if err != nil {
		return "", fmt.Errorf("%s was written, but older ones could not be removed: %w", name, err)
	}
	return name, nil
}
