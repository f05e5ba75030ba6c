package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/solr"
)

func newCatalogCommand() *cobra.Command {
	return group("catalog", "See into the catalogue pipelines", newCatalogListCommand(), newCatalogWhyCommand(), newCatalogResendCommand(), newSolrConfigCommand())
}

func runCatalog(ctx context.Context, c call, name string, options runOptions) error {
	if options.short || options.batch != "" {
		return usageError{errors.New("--short and --batch are for importers")}
	}
	asked := catalog.RunOptions{Full: options.force, Deletions: options.deletions}
	if options.dry {
		return dryRunCatalog(ctx, c, name, asked)
	}
	run, err := c.Catalogs.Run(ctx, name, asked, c.printStep)
	if err != nil {
		return err
	}
	problems, err := c.Tickets.Problems(ctx, run.ID, 20, "")
	for _, p := range problems.Items {
		c.note("%s", printable(p.Message))
	}
	if problems.HasMore {
		c.note("%d more are on the ticket.", problems.Total-len(problems.Items))
	}
	c.note("Ticket: %s/ticket/%s", c.Config.PublicURL, run.ID)
	switch {
	case err != nil:
		return err
	case run.Outcome != catalog.Done:
		return fmt.Errorf("%s: %s", words(string(run.Outcome)), printable(cmp.Or(run.Failure, "the run did not get to its end")))
	case run.Rejected > 0:
		return rejectedError{fmt.Errorf("records rejected: %d", run.Rejected)}
	}
	return nil
}

func dryRunCatalog(ctx context.Context, c call, name string, asked catalog.RunOptions) error {
	forecast, err := c.Catalogs.DryRun(ctx, name, asked)
	if err != nil {
		return err
	}
	for _, step := range forecast.Steps {
		c.printStep(*step)
	}
	for _, remark := range forecast.Remarks {
		c.note("%s", printable(remark))
	}
	c.note("This was a dry run. Nothing was changed.")
	if forecast.Failure != "" {
		return errors.New(printable(forecast.Failure))
	}
	return nil
}

// words spells a constant of the API for reading.
func words(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", " ")) }

func (c call) printStep(step catalog.Step) {
	line := func(parts ...string) {
		_, _ = fmt.Fprintf(c.out, "%-12s %6.1f s  %s\n", words(string(step.Name)), step.Seconds, strings.Join(parts, ": "))
	}
	switch {
	case len(step.Targets) > 1:
		for _, t := range step.Targets {
			line(printable(t.Target), cmp.Or(spellCounts(t.Counts), "nothing sent"))
		}
		if step.Problem != "" {
			line("stopped")
		}
	case step.Problem != "":
		line(strings.TrimPrefix(spellCounts(step.Counts)+", stopped", ", "))
	default:
		line(cmp.Or(spellCounts(step.Counts), "nothing to do"))
	}
}

func spellCounts(counts []catalog.Count) string {
	parts := make([]string, len(counts))
	for i, count := range counts {
		parts[i] = fmt.Sprint(count.Value, " ", words(count.Name))
		if count.Value == 1 {
			parts[i] = strings.TrimSuffix(parts[i], "s")
		}
	}
	return strings.Join(parts, ", ")
}

func newCatalogListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list [NAME] [--config FILE]",
		Short:   "List the catalogues, or the targets of one",
		Example: "  shelfwire catalog list main-catalogue --config shelfwire.yaml",
		Args:    cobra.MaximumNArgs(1),
	}
	return onSourceList(cmd, listCatalogs, listTargets)
}

func listCatalogs(ctx context.Context, c call) error {
	all, err := c.Catalogs.Statuses(ctx)
	return printTable(c, all, err, "NAME,RECORDS,LAST RUN,LAST SUCCESS,NEXT RUN,FAILURE", func(s *catalog.Status) []string {
		last := "-"
		if s.LastRun != nil {
			last = timeCell(s.LastRun.StartedAt) + " " + words(string(s.LastRun.Outcome))
		}
		return []string{s.Name, strconv.Itoa(s.Records()), last, timeCell(s.LastSuccess), timeCell(s.NextRun), s.Failure}
	})
}

func listTargets(ctx context.Context, c call, name string) error {
	status, err := c.Catalogs.Status(ctx, name)
	if err != nil {
		return err
	}
	return printTable(c, status.Targets, nil, "NUMBER,TARGET,WAITING,LAG IN SECONDS,REJECTED,LAST SENT,PROBLEM", func(t catalog.TargetStatus) []string {
		return []string{strconv.Itoa(t.Number), t.Name(), strconv.Itoa(t.Waiting), strconv.Itoa(t.LagSeconds), strconv.Itoa(t.Rejected), timeCell(t.LastSent), t.Problem}
	})
}

func newCatalogWhyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "why NAME ID [--config FILE]",
		Short:   "Say why a record is, or is not, in a catalogue",
		Long:    "Say why a record is, or is not, in a catalogue.\n\nID is its title, its ISBN, a barcode or any of its ids.",
		Example: "  shelfwire catalog why main-catalogue 991025803889703811 --config shelfwire.yaml",
		Args:    cobra.ExactArgs(2),
	}
	raw := cmd.Flags().Bool("xml", false, "print only the record as it was harvested")
	return onSources(cmd, func(ctx context.Context, c call) error {
		t, err := c.Catalogs.Explain(ctx, c.args[0], c.args[1])
		switch {
		case err != nil:
			return err
		case *raw && t.Candidates != nil:
			return errors.New("several records fit; leave out --xml to list them")
		case *raw && t.XML == "":
			return errors.New("no version of the record has been harvested")
		case *raw:
			return c.printLine(t.XML, nil)
		}
		return c.printLine(describeTrace(t))
	})
}

func describeTrace(t *catalog.Trace) (string, error) {
	var text bytes.Buffer
	line := func(label string, parts ...string) {
		if value := strings.Join(strings.Fields(printable(strings.Join(parts, " "))), " "); value != "" {
			fmt.Fprintf(&text, "\n%-13s %s", label, value)
		}
	}
	fmt.Fprintf(&text, "%s: %s\n", printable(t.Key), printable(t.Verdict()))
	for _, candidate := range t.Candidates {
		line(printable(candidate.Key), candidate.Title, "("+words(string(candidate.Class))+")")
	}
	line("Title", t.Title)
	line("Primo ids", t.PrimoIDs...)
	if t.Class != nil {
		line("Harvested", timeCell(t.Harvested))
		line("Datestamp", timeCell(t.Datestamp))
		line("Sorted as", words(string(*t.Class)))
		line("Note", t.Note)
	}
	for _, h := range t.Availability {
		line("Availability", string(h.Status)+":", h.LocationName, h.CallNumber, "("+timeCell(t.LookedUp)+")")
	}
	line("Look-up", t.LookupProblem)
	for _, r := range t.Receipts {
		line("Target", r.Target+":", words(string(r.Delivery))+".", r.Message)
	}
	if t.Argot == nil {
		return strings.TrimSpace(text.String()), nil
	}
	text.WriteString("\n\n")
	err := json.Indent(&text, t.Argot, "", "  ")
	return text.String(), err
}

func newCatalogResendCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "resend NAME TARGET [--config FILE]",
		Short:   "Have a target sent the records that it rejected",
		Example: "  shelfwire catalog resend main-catalogue 1 --config shelfwire.yaml",
		Long: `Have a target sent the records that it rejected.

TARGET is its number in 'shelfwire catalog list NAME'. A worker or the next run sends them.`,
		Args: cobra.ExactArgs(2),
	}
	all := cmd.Flags().Bool("all", false, "send every record, as to a new target")
	return onSources(cmd, func(ctx context.Context, c call) error {
		status, err := c.Catalogs.Status(ctx, c.args[0])
		if err != nil {
			return err
		}
		number, _ := strconv.Atoi(c.args[1])
		if number < 1 || number > len(status.Targets) {
			return usageError{fmt.Errorf("%q is not the number of a target; see 'shelfwire catalog list %s'", c.args[1], status.Name)}
		}
		return c.Catalogs.Resend(ctx, status.Name, status.Targets[number-1].ID, *all)
	})
}

func newSolrConfigCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "solr-config FILE",
		Short:   "Write the config set for a catalogue's Solr, as a zip",
		Example: "  shelfwire catalog solr-config argot.zip",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			var set bytes.Buffer
			if err := solr.WriteConfigSet(&set); err != nil {
				return err
			}
			return os.WriteFile(args[0], set.Bytes(), 0o644)
		},
	}
}
