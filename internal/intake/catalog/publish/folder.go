package publish

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/format/marcbib"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// A Folder gets up to three files for each batch, which share a number: the MARCXML
// and the Argot of its additions, and the ids that it deletes.
type Folder struct{ Path string }

// Send implements Target.
func (f Folder) Send(_ context.Context, batch Batch) ([]Rejection, error) {
	if batch.isEmpty() {
		return nil, nil
	}
	if err := f.writeBatch(batch); err != nil {
		return nil, fault.Wrap(err, fault.PeerFailed, "The folder cannot be written to: %s.", err)
	}
	return nil, nil
}

func (f Folder) writeBatch(batch Batch) error {
	if err := blob.MakeDir(f.Path, 0o755); err != nil {
		return err
	}
	// Each waits for the disk while the other is made.
	var additions errgroup.Group
	additions.Go(func() error { return f.write("add-%013d.xml", batch.Serial, len(batch.Additions), batch.writeMARCXML) })
	additions.Go(func() error { return f.write("add-%013d.json", batch.Serial, len(batch.Additions), batch.writeArgot) })
	if err := additions.Wait(); err != nil {
		return err
	}
	if err := f.write("delete-%013d.json", batch.Serial, len(batch.Deletions), batch.writeDeletions); err != nil {
		return err
	}
	return blob.Sync(f.Path)
}

// write has a file appear whole or not at all. With nothing to write, it removes what an earlier attempt left.
func (f Folder) write(pattern string, serial int64, count int, write func(io.Writer) error) error {
	name := fmt.Sprintf(pattern, serial)
	path, unfinished := filepath.Join(f.Path, name), filepath.Join(f.Path, "."+name+".part")
	if count == 0 {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	file, err := os.Create(unfinished)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(file, 256<<10)
	err = write(out)
	if err == nil {
		err = out.Flush()
	}
	if err == nil {
		err = file.Sync()
	}
	if err := cmp.Or(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(unfinished))
	}
	return os.Rename(unfinished, path)
}

func (b Batch) writeArgot(w io.Writer) error {
	for _, a := range b.Additions {
		if _, err := io.WriteString(w, a.Argot); err != nil {
			return err
		}
		if _, err := io.WriteString(w, "\n"); err != nil {
			return err
		}
	}
	return nil
}

func (b Batch) writeDeletions(w io.Writer) error { return json.NewEncoder(w).Encode(b.Deletions) }

func (b Batch) writeMARCXML(w io.Writer) error {
	text := []byte(marc.XMLStart)
	for _, a := range b.Additions {
		record, err := marcbib.In(a.BibJSON)
		if err != nil {
			return err
		}
		if _, err := w.Write(text); err != nil {
			return err
		}
		text = append(record.AppendXML(text[:0]), '\n')
		record.Release()
	}
	_, err := w.Write(append(text, marc.XMLEnd...))
	return err
}
