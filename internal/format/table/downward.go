package table

import (
	"errors"
	"io"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/source"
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

// nextDownward reads rows until the record's first name, or its title, comes again.
func (t *table) nextDownward() (bibjson.Record, error) {
	var names, cells []string
	size, hasTitle := 0, false
	for ; ; t.isAhead = false {
		var err error
		if !t.isAhead {
			err = t.advance()
		}
		if size > source.MaxRecordSize {
			err = source.ErrRecordSize
		} else if len(cells) > source.MaxValues {
			err = source.ErrValues
		}
		if errors.Is(err, io.EOF) {
			if names == nil {
				return bibjson.Record{}, io.EOF
			}
			break
		} else if err != nil {
			return bibjson.Record{}, source.Stop(t.line, t.count+1, err)
		}
		name := t.cells[0]
		isTitle := t.meaningOf(name).key == "title"
		t.isAhead = names != nil && (name == names[0] || isTitle && hasTitle)
		if t.isAhead {
			break
		}
		if value := strings.Trim(strings.Join(t.cells[1:], "\n"), "\n"); value != "" {
			names = append(names, name)
			cells = append(cells, value)
			size, hasTitle = size+len(name)+len(value), hasTitle || isTitle
		}
	}
	t.count++
	t.columns = t.Parser.columns(names)
	t.build(cells)
	return source.Finish(&t.builder, t.line, t.count)
}
