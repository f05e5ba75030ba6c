package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/shelfwire/shelfwire/internal/app/config"
	"github.com/shelfwire/shelfwire/internal/format/listing"
	"github.com/shelfwire/shelfwire/internal/intake/importer"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
)

func newImporterCommand() *cobra.Command {
	return group("importer", "List the periodic importers, or try one", newImporterListCommand(), newImporterTryCommand())
}

func newImporterListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list [NAME] [--config FILE]",
		Short:   "List the importers, or the batches of one",
		Example: "  shelfwire importer list city-events --config shelfwire.yaml",
		Args:    cobra.MaximumNArgs(1),
	}
	return onSourceList(cmd, listImporters, listBatches)
}

func listImporters(ctx context.Context, c call) error {
	all, err := c.Importers.Statuses(ctx)
	return printTable(c, all, err, "NAME,FORMAT,PERIOD,CHANNELS,FAILED BATCHES,NEXT RUN", func(s *importer.Status) []string {
		return []string{s.Name, s.Format, string(s.Period), strconv.Itoa(len(s.Grid)), strconv.Itoa(s.Count(importer.StateFailed) + s.Count(importer.StateHeld)), timeCell(s.NextRun)}
	})
}

func listBatches(ctx context.Context, c call, name string) error {
	status, err := c.Importers.Status(ctx, name)
	if err != nil {
		return err
	}
	var batches []importer.BatchStatus
	for _, channel := range status.Grid {
		batches = append(batches, channel.Batches...)
	}
	return printTable(c, batches, nil, "BATCH,STATE,ITEMS,CHECKED,CHANGED,FAILURE", func(b importer.BatchStatus) []string {
		return []string{b.Name, string(b.State), strconv.Itoa(b.Items), timeCell(b.CheckedAt), timeCell(b.ChangedAt), b.Failure}
	})
}

var trialSteps = []string{"url", "raw", "filtered", "mapped"}

func newImporterTryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "try NAME [BATCH] --config FILE",
		Short: "Show the URL, the raw, the filtered and the mapped output of one batch",
		Long: `Show the URL, the raw, the filtered and the mapped output of one batch.

Nothing is written. BATCH is a name such as main_2027-01-05, or its channel or
period alone; by default it is the first channel's present period.`,
		Example: `  shelfwire importer try city-events --config shelfwire.yaml
  shelfwire importer try city-events main_2027-2 --config shelfwire.yaml --only mapped`,
		Args: cobra.RangeArgs(1, 2),
	}
	loadConfig := requiredConfigFlag(cmd)
	dir := cmd.Flags().String("data", "./shelfwire-data", "the data `folder`, which is only looked in for plugins")
	only := cmd.Flags().String("only", "", "print one `step` alone: "+strings.Join(trialSteps, ", "))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *only != "" && !slices.Contains(trialSteps, *only) {
			return usageError{fmt.Errorf("--only takes one of %s", strings.Join(trialSteps, ", "))}
		}
		c, err := loadConfig()
		if err != nil {
			return err
		}
		uploads := c.Imports.Or(config.DefaultImports(*dir)).Uploads
		importers, err := importer.Compile(c.Importers, importer.Kinds(uploads.Plugins))
		if err != nil {
			return err
		}
		imp, err := importer.Find(importers, args[0])
		if err != nil {
			return usageError{fmt.Errorf("%w Only those of the configuration file count here; try a saved one on its page", err)}
		}
		tester := importer.Tester{Fetcher: fetch.New(), Uploads: uploads, Log: newLogger(cmd, slog.LevelWarn)}
		trial, err := tester.Try(cmd.Context(), imp, append(args, "")[1], time.Now())
		if err != nil {
			return err
		}
		return printTrial(call{out: cmd.OutOrStdout(), err: cmd.ErrOrStderr()}, trial, *only)
	}
	return cmd
}

func printTrial(c call, trial *importer.Trial, only string) error {
	var mapped, text strings.Builder
	for _, item := range trial.Items {
		mapped.WriteString(string(item) + "\n")
	}
	for i, output := range []string{trial.URL, trial.Raw, trial.Filtered, mapped.String()} {
		if only == "" {
			fmt.Fprintf(&text, "== %s: %s\n", trial.Batch, trialSteps[i])
		} else if only != trialSteps[i] {
			continue
		}
		for line := range strings.Lines(output) {
			text.WriteString(printable(strings.TrimRight(line, "\r\n")) + "\n")
		}
	}
	if _, err := io.WriteString(c.out, text.String()); err != nil {
		return err
	}
	rejected := 0
	for _, p := range trial.Problems {
		c.note("%s", problemLine(p))
		if p.Rejected {
			rejected++
		}
	}
	switch {
	case trial.Failure != "":
		return errors.New(printable(trial.Failure))
	case rejected > 0:
		return rejectedError{fmt.Errorf("items mapped: %d, rejected: %d", len(trial.Items), rejected)}
	}
	return nil
}

func problemLine(p listing.Problem) string {
	line := "warning: "
	if p.Rejected {
		line = "rejected: "
	}
	if p.Line > 0 {
		line += fmt.Sprintf("line %d: ", p.Line)
	}
	return line + printable(p.Message)
}

func runImporter(ctx context.Context, c call, name string, options runOptions) error {
	if options.dry {
		return usageError{errors.New("--dry-run is for catalogues; 'shelfwire importer try' tries an importer")}
	}
	bars := mpb.New(mpb.WithOutput(c.err), mpb.WithWidth(60))
	bar := bars.AddBar(0, mpb.PrependDecorators(decor.CountersNoUnit("%d of %d batches")), mpb.AppendDecorators(decor.Elapsed(decor.ET_STYLE_GO)))
	var items ticket.Counts
	var problems []string
	batches := map[importer.Verdict]int{}
	err := c.Importers.Run(ctx, name, importer.Selection{Batch: options.batch, Short: options.short, Force: options.force, Deletions: options.deletions}, func(r importer.Result) {
		bar.SetTotal(int64(r.Due), false)
		bar.Increment()
		batches[r.Verdict]++
		if r.Verdict == importer.Failed {
			problems = append(problems, r.Batch+": failed: "+printable(r.Failure))
		}
		for _, p := range r.Problems[:min(len(r.Problems), problemsShown)] {
			problems = append(problems, r.Batch+": "+problemLine(p))
		}
		if len(r.Problems) > problemsShown || r.Rejected > len(r.Problems) {
			problems = append(problems, fmt.Sprintf("%s: 'shelfwire ticket show %s' lists all its problems.", r.Batch, r.TicketID))
		}
		items.Add(r.Counts)
	})
	bar.Abort(true)
	bars.Wait()
	for _, line := range problems {
		c.note("%s", line)
	}
	summary := fmt.Sprintf("batches: %d changed, %d unchanged, %d not published, %d failed\nitems: %d added, %d changed, %d unchanged, %d removed, %d rejected",
		batches[importer.Changed], batches[importer.Unchanged], batches[importer.Unpublished], batches[importer.Failed],
		items.Added, items.Changed, items.Unchanged, items.Removed, items.Rejected)
	switch err := c.printLine(summary, err); {
	case err != nil:
		return err
	case batches[importer.Failed] > 0:
		return fmt.Errorf("batches that failed and keep their old items: %d", batches[importer.Failed])
	case items.Rejected > 0:
		return rejectedError{fmt.Errorf("items rejected: %d", items.Rejected)}
	}
	return nil
}
