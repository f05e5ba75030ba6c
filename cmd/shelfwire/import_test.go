package main

import (
	"os/exec"
	"testing"

	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestATicketResumesAfterItsWorkerIsKilled(t *testing.T) {
	t.Parallel()
	const count = 15_000
	hub := hubtest.NewHub(t)
	hub.Load(t, upload.Upload{Collection: "Papers"}, hubtest.Works(0, 100))
	id := hub.Submit(t, upload.Upload{Collection: "Papers", Replace: true}, hubtest.Works(1, count))

	workUntil := func(what string, reached func(*ticket.Ticket) bool) (ticket *ticket.Ticket) {
		worker := exec.Command("shelfwire", "worker", "--data", hub.Options.DataDir, "--database", hub.Options.Database)
		hubtest.Must(t, worker.Start())
		defer func() { _, _ = worker.Process.Kill(), worker.Wait() }()
		hubtest.Eventually(t, what, func() bool {
			var err error
			ticket, err = hub.Tickets.Ticket(hubtest.Operator(t), id)
			hubtest.Must(t, err)
			return reached(ticket)
		})
		return ticket
	}
	workUntil("the file is being read", func(ticket *ticket.Ticket) bool { return ticket.StartedAt != nil })
	if midway := workUntil("some records are stored", func(ticket *ticket.Ticket) bool { return ticket.Added > 0 }); midway.IsFinished() {
		t.Fatal("the worker finished before it could be killed")
	}
	end := workUntil("the ticket is finished", (*ticket.Ticket).IsFinished)

	got := [...]int{end.Added, end.Unchanged, end.Removed, end.Warnings, end.Collection.RecordCount}
	if want := [...]int{count - 100, 100, 1, 0, count}; end.State != "done" || got != want {
		t.Errorf("the ticket is %s with the counts %v, want %v", end.State, got, want)
	}
}
