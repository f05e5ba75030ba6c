package admin

import (
	"cmp"
	"net/http"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/operations/backup"
	"github.com/shelfwire/shelfwire/internal/operations/upkeep"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/sharing/site"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/ui"
)

type queuesView struct {
	statuses []queue.Status
	failures []queue.Failure
	setAside store.Page[site.SetAsideNode]
	failing  []upkeep.Concern
	backups  *backup.Status
}

func (p Pages) showQueues(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	var b queuesView
	var errs [5]error
	b.statuses, errs[0] = p.Queues.Statuses(ctx)
	b.failures, errs[1] = p.Queues.Failures(ctx)
	b.setAside, errs[2] = p.Site.SetAside(ctx, 50, ui.After(ctx))
	b.failing, errs[3] = p.Upkeep.FailingWork(ctx)
	b.backups, errs[4] = p.Upkeep.BackupStatus(ctx)
	if err := cmp.Or(errs[:]...); err != nil {
		return err
	}
	return ui.Render(w, r, queuesPage(b))
}

func (p Pages) retry(w http.ResponseWriter, r *http.Request) (err error) {
	if id, notAJob := uuid.Parse(r.PostFormValue("job")); notAJob == nil {
		err = p.Queues.Retry(r.Context(), &id)
	} else {
		err = p.Site.RequestSync(r.Context(), nil)
	}
	if err != nil {
		return err
	}
	return ui.Done(w, r, queuesPath, "It is being tried again.")
}
