// Command shelfwire shares content and catalogue records between libraries.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	_ "github.com/shelfwire/shelfwire/cmd/shelfwire/internal/collector"
)

// Exit statuses. Scripts depend on them.
const (
	exitDone     = 0
	exitFailed   = 1
	exitUsage    = 2
	exitRejected = 3
)

// A usageError says that the command line is wrong.
type usageError struct{ error }

// A rejectedError says that the work is done but some items were left out.
type rejectedError struct{ error }

func main() {
	os.Exit(run())
}

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)

	root, accepted := newRootCommand()
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitDone
	}
	fmt.Fprintln(os.Stderr, "shelfwire:", err)
	switch {
	case !accepted() || errors.As(err, new(usageError)):
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return exitUsage
	case errors.As(err, new(rejectedError)):
		return exitRejected
	default:
		return exitFailed
	}
}
