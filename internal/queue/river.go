package queue

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"

	"github.com/shelfwire/shelfwire/ent/consumer"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	scheduleQueue = "schedules"
	sweepInterval = 500 * time.Millisecond
	// pollTime is how long River polls on SQLite after a commit.
	pollTime = 250 * time.Millisecond
)

type lookArgs struct {
	Consumer uuid.UUID `json:"consumer"`
}

func (lookArgs) Kind() string { return "look" }

type scheduleArgs struct {
	Name string `json:"name"`
}

func (scheduleArgs) Kind() string { return "schedule" }

func riverConfig(log *slog.Logger) *river.Config {
	return &river.Config{
		Logger: slog.New(warningsOnly{log.Handler()}),
		// The default of 100 ms would be added to every edit's way to a site.
		FetchCooldown: time.Millisecond,
		// Each queue is told of its jobs, and the sweep repeats one that is overlooked.
		FetchPollInterval: time.Minute,
		// Retries and their history are in our own rows.
		MaxAttempts:                 1,
		CompletedJobRetentionPeriod: time.Minute,
		JobTimeout:                  time.Hour,
	}
}

// Run works the queues until ctx ends.
func (q *Queues) Run(ctx context.Context) error {
	config := riverConfig(q.log)
	config.Queues, config.Workers = q.workers, river.NewWorkers()
	river.AddWorker(config.Workers, river.WorkFunc(func(ctx context.Context, job *river.Job[lookArgs]) error {
		_, err := q.work(ctx, job.Args.Consumer, false)
		if !errors.Is(err, errBusy) && !errors.Is(err, errLeaseLost) {
			q.report(ctx, job.Queue, err)
		}
		return nil
	}))
	river.AddWorker(config.Workers, river.WorkFunc(func(ctx context.Context, job *river.Job[scheduleArgs]) error {
		if schedule, ok := q.schedules[job.Args.Name]; ok {
			q.report(ctx, job.Args.Name, schedule.run(ctx))
		}
		return nil
	}))
	for name, schedule := range q.schedules {
		config.PeriodicJobs = append(config.PeriodicJobs, river.NewPeriodicJob(river.PeriodicInterval(schedule.interval),
			func() (river.JobArgs, *river.InsertOpts) {
				return scheduleArgs{Name: name}, &river.InsertOpts{Queue: scheduleQueue}
			}, nil))
	}

	work, listen := q.store.JobDrivers()
	if q.store.Polls() {
		work = promptDriver{Driver: work, listen: listen, store: q.store}
	}
	client, err := river.NewClient(work, config)
	if err != nil {
		return err
	}
	if err := client.Start(context.WithoutCancel(ctx)); err != nil {
		return err
	}
	for ctx.Err() == nil {
		committed := q.store.NextCommit()
		idle, err := q.sweep(ctx)
		q.report(ctx, "sweep", err)
		if idle {
			q.store.AwaitCommit(ctx, committed)
		}
		Sleep(ctx, sweepInterval)
	}
	return client.StopAndCancel(context.WithoutCancel(ctx))
}

// sweep queues what has come due, and what a killed process left behind. It
// reports whether the next sweep has nothing to find unless something is committed.
func (q *Queues) sweep(ctx context.Context) (idle bool, err error) {
	var busy, found bool
	err = q.store.Read(ctx, func(r *store.Reader) (err error) {
		soon := q.store.Now().Add(q.store.UnheardCommitDelay() + sweepInterval)
		busy, err = r.Consumer.Query().Where(consumer.Or(consumer.DueAtLTE(soon), consumer.LeaseNotNil())).Exist(ctx)
		if !busy {
			return err
		}
		found, err = q.unattended(r).Exist(ctx)
		return err
	})
	if !found {
		return !busy && err == nil, err
	}
	return false, q.store.InTx(ctx, func(tx *store.Tx) error { return q.enqueueDue(ctx, tx) })
}

func (q *Queues) report(ctx context.Context, work string, err error) {
	if err != nil && ctx.Err() == nil {
		q.log.WarnContext(ctx, "work failed", "work", work, "err", err, "cause", errors.Unwrap(err))
	}
}

// On SQLite, River's listener polls a table every 50 ms. promptDriver has it look
// at once after a commit, and sleep while there are none.
type promptDriver struct {
	riverdriver.Driver[*sql.Tx]
	listen riverdriver.Driver[*sql.Tx]
	store  *store.Store
}

func (d promptDriver) GetListener(params *riverdriver.GetListenenerParams) riverdriver.Listener {
	return &promptListener{Listener: d.listen.GetListener(params), store: d.store}
}

type promptListener struct {
	riverdriver.Listener
	store *store.Store
	// committed is nil until the listener has polled and found nothing.
	committed <-chan struct{}
}

func (l *promptListener) WaitForNotification(ctx context.Context) (*riverdriver.Notification, error) {
	for {
		if l.committed != nil {
			select {
			case <-l.committed:
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}
		committed := l.store.NextCommit()
		l.committed = nil
		notification, err := l.pollUntil(ctx, committed)
		if err != nil || notification != nil {
			return notification, err
		}
		l.committed = committed
	}
}

// pollUntil gives nil if there is nothing by pollTime, or by the next commit.
func (l *promptListener) pollUntil(ctx context.Context, committed <-chan struct{}) (*riverdriver.Notification, error) {
	polling, stop := context.WithTimeout(ctx, pollTime)
	defer stop()
	go func() {
		select {
		case <-committed:
			stop()
		case <-polling.Done():
		}
	}()
	notification, err := l.Listener.WaitForNotification(polling)
	if err != nil && polling.Err() != nil {
		return nil, ctx.Err()
	}
	return notification, err
}

// warningsOnly hides River's notes on starting and stopping.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
