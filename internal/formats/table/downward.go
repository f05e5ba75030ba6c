package table

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/bibjson"
	"github.com/shelfwire/shelfwire/internal/formats/source"
)

// downwardSigns gathers the evidence that a table is laid out as Embase does
// "fields by row": a field a row, its name first, and each record below the last.
type downwardSigns struct {
	keys      map[string]bool
	firstLine int
}

func (d *downwardSigns) note(key string, line, cells int) {
	if key == "" || cells < 2 {
		return
	}
	if d.keys == nil {
		d.keys, d.firstLine = make(map[string]bool), line
	}
	d.keys[key] = true
}

// count returns how many kinds of field start a row, or 0 if chance could explain them.
func (d *downwardSigns) count() int {
	if !d.keys["title"] || !d.keys["authors"] || len(d.keys) < 3 {
		return 0
	}
	return len(d.keys)
}

// nextDownward reads rows until the name of the first comes again.
func (t *table) nextDownward(p Parser) (bibjson.Record, error) {
	var names, cells []string
	for size := 0; ; t.isAhead = false {
		var err error
		if !t.isAhead {
			err = t.rows.next()
		}
		if errors.Is(err, io.EOF) && names == nil {
			return bibjson.Record{}, io.EOF
		}
		if t.isAhead = err == nil; errors.Is(err, io.EOF) || t.isAhead && names != nil && t.cells[0] == names[0] {
			break
		}
		if size > source.MaxRecordSize {
			err = source.ErrRecordSize
		}
		if err != nil {
			return bibjson.Record{}, source.Stop(t.line, t.count+1, err)
		}
		values := slices.DeleteFunc(t.cells[1:], func(cell string) bool { return cell == "" })
		if len(values) > 0 {
			names, cells = append(names, t.cells[0]), append(cells, strings.Join(values, "\n"))
			size += len(t.cells[0]) + len(cells[len(cells)-1])
		}
	}
	t.count++
	t.columns = p.columns(names)
	t.build(cells)
	return source.Finish(&t.builder, t.line, t.count)
}
