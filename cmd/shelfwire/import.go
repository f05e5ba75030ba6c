package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/records"
)

func newImportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import FILE|URL --collection NAME",
		Short: "Import a bibliographic file into a collection, and wait for it",
		Long: `Import a bibliographic file into a collection, and wait for it.

The format is recognised from the content, also inside gzip, zip and tar. A FILE
of - is standard input. With a scraper plugin as --from, give its URL or search.
Importing the same file again changes nothing. Ctrl-C cancels the ticket.`,
		Example: `  shelfwire import library.bib --collection "Staff papers" --public
  shelfwire import https://example.org/catalogue.mrc.gz --collection catalogue --replace`,
		Args: cobra.ExactArgs(1),
	}
	var request upload.Upload
	flags := cmd.Flags()
	flags.StringVar(&request.Collection, "collection", "", "the collection's `name`, or the UUID of another owner's; a new name makes a new collection")
	flags.StringVar(&request.Format, "from", "", "the `format` or plugin to read with, if it is not to be recognised")
	encodingFlag(cmd, &request.Encoding)
	columnFlag(cmd, &request.Columns)
	flags.StringVar(&request.Description, "description", "", "a `text` about the collection, if it has none")
	flags.StringVar(&request.License, "license", "", "the collection's `licence`, if it has none")
	flags.BoolVar(&request.Public, "public", false, "let anyone read the collection")
	flags.BoolVar(&request.Replace, "replace", false, "remove the collection's records that the file does not hold")
	deletionsFlag(cmd, &request.ConfirmedDeletions)
	flags.BoolVar(&request.OnlyParse, "parse-only", false, "read the file and report on it, but store nothing")
	cobra.CheckErr(cmd.MarkFlagRequired("collection"))

	return onConfiguredData(cmd, configFlag(cmd), func(ctx context.Context, c call) error {
		format, err := c.Uploads.LookupFormat(request.Format)
		_, encodingErr := upload.LookupEncoding(request.Encoding)
		if err := cmp.Or(err, encodingErr, records.CheckCollectionName(request.Collection)); err != nil {
			return usageError{err}
		}
		if source := c.args[0]; format.Downloads || strings.Contains(source, "://") {
			request.Source = source
		} else if request.File, err = c.receive(ctx, source, cmd.InOrStdin()); err != nil {
			return err
		}
		t, err := c.Uploads.Begin(ctx, request)
		return c.attend(ctx, t, err)
	})
}

func deletionsFlag(cmd *cobra.Command, confirmed *int) {
	cmd.Flags().IntVar(confirmed, "confirm-deletions", 0, "hold a replacement that would remove more than this `number` of records, and more than a tenth")
}

func (c call) receive(ctx context.Context, path string, stdin io.Reader) (*upload.File, error) {
	if path == "-" {
		return c.Uploads.Receive(ctx, "", stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })()
	switch info, err := file.Stat(); {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder; pack it with zip or tar, or import each file", path)
	case info.Size() > upload.MaxUploadSize:
		return nil, upload.ErrTooLarge
	case !info.Mode().IsRegular() || strings.HasPrefix(path, "/dev/"):
		return c.Uploads.Receive(ctx, "", file) // a pipe's name says nothing of where its data is from
	}
	return c.Uploads.Receive(ctx, filepath.Base(path), file)
}
