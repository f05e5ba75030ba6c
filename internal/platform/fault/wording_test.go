package fault_test

import (
	"cmp"
	"errors"
	"fmt"
	"syscall"
	"testing"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

func TestAMessageInTwoLanguages(t *testing.T) {
	danish := fault.Printer(func(format string, args ...any) string {
		return fmt.Sprintf(cmp.Or(map[string]string{
			"Not saved: %v.": "Ikke gemt: %v.", "%s is empty": "%s mangler", "the event": "ærindet", "column %q": "kolonnen %q",
			fault.Message(syscall.ENOSPC): "Disken er fuld.", fault.Message(errors.ErrUnsupported): "Noget gik galt.",
		}[format], format), args...)
	})
	refuse := func(why any) error { return fault.New(fault.BadInput, "Not saved: %v.", why) }
	empty := fault.Reason("%s is empty", fault.Text("the event"))
	for _, c := range []struct {
		err             error
		english, danish string
	}{
		{fault.Input(empty), "The event is empty.", "Ærindet mangler."},
		{refuse(fault.Wrap(empty, fault.BadInput, "%v", empty)), "Not saved: the event is empty.", "Ikke gemt: ærindet mangler."},
		{fmt.Errorf("for the log: %w", refuse(1)), "Not saved: 1.", "Ikke gemt: 1."},
		{refuse("the event"), "Not saved: the event.", "Ikke gemt: the event."},
		{refuse(fault.Text("100%d")), "Not saved: 100%d.", "Ikke gemt: 100%d."},
		{refuse(fault.Text("column %q").With("5%")), `Not saved: column "5%".`, `Ikke gemt: kolonnen "5%".`},
		{fault.Input(errors.New("a library's %s")), "A library's %s.", "A library's %s."},
		{fault.DiskFull(errors.New("secret")), fault.Message(syscall.ENOSPC), "Disken er fuld."},
		{fault.Reason("secret"), fault.Message(errors.ErrUnsupported), "Noget gik galt."},
	} {
		if got := danish.Message(c.err); got != c.danish {
			t.Errorf("in Danish got %q, want %q", got, c.danish)
		}
		if got := fault.Message(c.err); got != c.english {
			t.Errorf("in English got %q, want %q", got, c.english)
		}
	}
}
