package format

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/shelfwire/shelfwire/internal/format/idlist"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/xlsx"
)

// A File is the input, or one member of it, unpacked and recognised.
type File struct {
	// Content is for the format's parser, which takes text as UTF-8. Raw is the same
	// bytes as they came. Only one of the two may be read.
	Content, Raw io.Reader
	Format       Format
	// HasEnd says that a cut between two records would be noticed.
	HasEnd bool
}

var errStopped = errors.New("the caller wants no more records")

// Each is Parse with another reading of each file, for callers that want
// something other than BibJSON or want to know the format.
//
// In an archive, a member that holds no records is skipped like a bad record.
// One that breaks off does not keep the others from being read; its error comes last.
func Each[T any](ctx context.Context, r io.Reader, opts Options, read func(File) iter.Seq2[T, error]) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var (
			none    T
			broken  error
			anyFile bool
		)
		readFile := func(name string, start []byte, r io.Reader) error {
			file, head := &reading{Options: opts, name: name}, opts.headOf(start)
			format, err := file.formatOf(head)
			if err != nil {
				return err
			}
			content, err := opts.contentOf(format, head, r)
			if err != nil {
				return err
			}
			defer file.tellGuesses(content)
			err = fmt.Errorf("%w in the %s format", ErrNoRecords, format.Label)
			hasEnd := format.HasEnd != nil && format.HasEnd(head)
			for item, problem := range read(File{Content: content, Raw: r, Format: format, HasEnd: hasEnd}) {
				problem = inFile(name, problem)
				if problem != nil && !source.IsSkipped(problem) {
					return problem
				}
				if !yield(item, problem) {
					return errStopped
				}
				err = nil
			}
			return err
		}
		u := unpacker{ctx: ctx, limit: cmp.Or(opts.MaxUnpackedSize, MaxUnpackedSize)}
		u.visit = func(name string, head []byte, r io.Reader) error {
			anyFile = true
			switch err := readFile(name, head, r); {
			case err == nil, name == "", errors.Is(err, errStopped), errors.Is(err, source.ErrLimit), ctx.Err() != nil:
				return inFile(name, err)
			case !holdsNothing(err):
				broken = cmp.Or(broken, inFile(name, err))
			case !yield(none, &source.Error{File: name, Skipped: true, Err: err}):
				return errStopped
			}
			return nil
		}
		err := u.walk("", r, 0)
		if errors.Is(err, errStopped) {
			return
		}
		if errors.Is(err, source.ErrCutOff) {
			err = cmp.Or(broken, err) // the member knows the line
		}
		err = cmp.Or(err, broken)
		if err == nil && !anyFile {
			err = fmt.Errorf("%w: the archive has no files", ErrEmpty)
		}
		if err != nil {
			yield(none, err)
		}
	}
}

func holdsNothing(err error) bool {
	return errors.Is(err, ErrUnknownFormat) || errors.Is(err, ErrEmpty) || errors.Is(err, ErrWebPage) || errors.Is(err, ErrNoRecords)
}

// inFile adds the name of an archive's member to an error that lacks one.
func inFile(name string, err error) error {
	if err == nil || name == "" {
		return err
	}
	placed, ok := errors.AsType[*source.Error](err)
	if !ok {
		return &source.Error{File: name, Err: err}
	}
	placed.File = cmp.Or(placed.File, name)
	return err
}

func (r *reading) formatOf(head source.Head) (Format, error) {
	if err := refuse(head); err != nil {
		return Format{}, err
	}
	if r.Format != "" {
		format, err := Lookup(r.Format)
		isTable, isWorkbook := format.Name == "csv" || format.Name == "xlsx", xlsx.Recognize(head)
		switch {
		case err != nil:
		case isWorkbook && format.Name == idlist.Name:
			format.Parser, format.IsBinary = idlist.Workbook{}, true
		case isWorkbook && !isTable:
			err = fmt.Errorf("%w: the file is an Excel workbook, not %s", ErrUnknownFormat, format.Label)
		case isWorkbook: // people call both "CSV", and both "Excel"
			format, err = Lookup("xlsx")
		case isTable:
			format, err = Lookup("csv")
		}
		return r.configure(format), err
	}
	for _, format := range All() {
		format = r.configure(format)
		if format.Recognize(head) {
			return format, nil
		}
	}
	return Format{}, unknown(head)
}
