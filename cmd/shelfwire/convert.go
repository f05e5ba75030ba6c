package main

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/table"
)

func newConvertCommand() *cobra.Command {
	var (
		to, encoding string
		opts         format.Options
		argot        argotFlags
	)
	cmd := &cobra.Command{
		Use:   "convert [FILE]",
		Short: "Convert a bibliographic file, without a database",
		Long: `Convert a bibliographic file, without a database.

Reads FILE, or standard input, and writes every record to standard output in
the order of the input. The format is recognised from the content, also inside
gzip, zip and tar.`,
		Example: "  shelfwire convert library.bib --to bibjson > library.json",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if opts.Encoding, err = source.ParseEncoding(encoding); err != nil {
				return usageError{err}
			}
			if err := table.CheckMapping(opts.Columns); err != nil {
				return usageError{err}
			}
			opts.Warn = func(warning error) { fmt.Fprintln(cmd.ErrOrStderr(), "warning:", printable(warning.Error())) }
			if opts.Format != "" {
				if _, err := format.Lookup(opts.Format); err != nil {
					return usageError{err}
				}
			}
			in := cmd.InOrStdin()
			if len(args) == 1 && args[0] != "-" {
				file, err := os.Open(args[0])
				if err != nil {
					return err
				}
				defer file.Close()
				in = file
			}
			switch strings.ToLower(to) {
			case "bibjson":
				return writeAll(format.Parse(cmd.Context(), in, opts), unnamingWriter{bibjson.NewWriter(cmd.OutOrStdout())}, cmd.ErrOrStderr())
			case "argot":
				return argot.convert(cmd, in, opts)
			default:
				return usageError{fmt.Errorf("cannot convert to %q", to)}
			}
		},
	}
	cmd.Flags().StringVar(&to, "to", "bibjson", "what to write: bibjson, or for MARC argot")
	cmd.Flags().StringVar(&opts.Format, "from", "", "the input's format, if it is not to be recognised: "+strings.Join(format.Names(), ", "))
	encodingFlag(cmd, &encoding)
	columnFlag(cmd, &opts.Columns)
	argot.register(cmd.Flags())
	return cmd
}

func encodingFlag(cmd *cobra.Command, encoding *string) {
	cmd.Flags().StringVar(encoding, "encoding", "", "the `name` of the input's character encoding, such as windows-1251 or marc-8, if it is not to be recognised")
}

func columnFlag(cmd *cobra.Command, columns *map[string]string) {
	cmd.Flags().StringToStringVar(columns, "column", nil, "for a table, a column's name and the key it fills, as `NAME=KEY`; may be repeated")
}

// A recordWriter writes one output document, which Close completes.
type recordWriter[T any] interface {
	Write(*T) error
	io.Closer
}

// An unnamingWriter drops the UUID from what was exported in a format that holds less than
// BibJSON. Uploaded with it, the result would take the rest away from the stored record.
type unnamingWriter struct{ recordWriter[bibjson.Record] }

func (w unnamingWriter) Write(r *bibjson.Record) error {
	if from := format.ExportOf(r); from == nil && r.Fields.Get(table.IDKey) == "" || from != nil && !from.IsWhole() {
		format.Unname(r)
	}
	return w.recordWriter.Write(r)
}

// writeAll writes the good records to out and reports the others to problems.
// If there is no good record, it writes nothing.
func writeAll[T any](records iter.Seq2[T, error], out recordWriter[T], problems io.Writer) error {
	var (
		record            T // one variable for all, since its address escapes
		err, stop         error
		written, rejected int
	)
	for record, err = range records {
		switch {
		case err == nil:
			if err := out.Write(&record); err != nil {
				return err
			}
			written++
		case source.IsSkipped(err):
			fmt.Fprintln(problems, printable(err.Error()))
			rejected++
		default:
			stop = err
		}
	}
	if written == 0 && stop != nil {
		return stop
	}
	if written == 0 && rejected > 0 {
		return errors.New("no record could be read")
	}
	if err := out.Close(); err != nil {
		return err
	}
	switch {
	case errors.Is(stop, source.ErrCutOff):
		return rejectedError{fmt.Errorf("%w; whole records written: %d", stop, written)}
	case stop != nil:
		return stop
	case rejected > 0:
		return rejectedError{fmt.Errorf("records written: %d, rejected: %d", written, rejected)}
	}
	return nil
}
