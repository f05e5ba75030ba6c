package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/internal/outlet/export"
)

func newExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [COLLECTION]",
		Short: "Write a collection's or a search's records in another format",
		Long: "Write a collection's or a search's records in another format, private fields included.\n" +
			"MarcXchange, MARCXML, MARC 21 and Argot leave out records that did not come from MARC; the exit status is then 3.",
		Example: "  shelfwire export staff-papers --to bibtex > papers.bib\n  shelfwire export --search 'author:holm' --output holm.ris",
		Args:    cobra.MaximumNArgs(1),
	}
	flags := cmd.Flags()
	to := flags.String("to", "", "the `format`: "+strings.Join(export.Names(), ", ")+" (default: by the output's name, else bibjson)")
	output := flags.StringP("output", "o", "", "the `file` to write, which appears only when it is complete (default: standard output)")
	collection := flags.String("collection", "", "the collection's `slug`, in place of the argument")
	words := flags.String("search", "", "only the records that match this `query`")
	filters := flags.StringArray("filter", nil, "only those with a facet's value, as `FACET=VALUE`; may be repeated")
	anyFilters := flags.StringArray("any", nil, "as --filter, but one `FACET=VALUE` of each facet will do")
	order := flags.String("sort", "relevance", "the `order`, as for search")
	editable := flags.Bool("editable", false, "have an 035 name each MARC record's version, so that your changes to the file count as edits")
	return onData(cmd, func(ctx context.Context, c call) error {
		format, err := exportFormat(*to, *output)
		query, queryErr := queryOf(*words, *order, *filters, *anyFilters)
		if err := cmp.Or(err, queryErr); err != nil {
			return usageError{err}
		}
		format.Editable = *editable
		query.Collection = cmp.Or(append(c.args, *collection)...)
		e, err := c.Exports.Open(ctx, format, export.Request{Query: query})
		if err != nil {
			return err
		}
		var tally export.Tally
		err = writeOutput(*output, c.out, func(w io.Writer) (err error) {
			tally, err = e.Write(ctx, w)
			return err
		})
		if err == nil && tally.LeftOut > 0 {
			return rejectedError{fmt.Errorf("records written: %d; left out, since %s needs MARC: %d", tally.Written, format.Label, tally.LeftOut)}
		}
		return err
	})
}

func exportFormat(name, output string) (export.Format, error) {
	if format, ok := export.ForFile(output); ok && name == "" {
		return format, nil
	}
	return export.Lookup(cmp.Or(name, "bibjson"))
}

// writeOutput writes to stdout if there is no path. A failure leaves an older file as it was.
func writeOutput(path string, stdout io.Writer, write func(io.Writer) error) error {
	if path == "" {
		return write(stdout)
	}
	partial := path + ".partial"
	file, err := os.Create(partial)
	if err != nil {
		return err
	}
	if err := errors.Join(write(file), file.Close()); err != nil {
		return errors.Join(err, os.Remove(partial))
	}
	return os.Rename(partial, path)
}
