package tagged

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

// A placed record knows its first line and its size.
type placed struct {
	Record
	line, size int
}

// A reader finds where the records of one file begin and end.
type reader struct {
	*Dialect
	lines   *source.Lines
	yield   func(placed, error) bool
	stopped bool // yield has had enough

	entry, previous Record
	wrapped         []string // further lines of the entry's last field
	starts          []string // the Start tags in the entry
	titled          bool
	gap             bool // a blank line came after the last tag
	line, size      int
	count           int

	omitsEnd     bool // the previous record had no End
	wantsFileEnd bool
}

func (r *reader) run() error {
	for !r.stopped {
		line, ok := r.lines.Next()
		if !ok {
			return r.finish()
		}
		r.size += len(line) + 1
		if r.size > source.MaxRecordSize {
			return source.ErrRecordSize
		}
		if len(r.entry)+len(r.wrapped) > source.MaxValues {
			return source.ErrValues
		}
		if tag, value, ok := r.cut(line); ok {
			r.tag(tag, strings.TrimSpace(value))
		} else if text := strings.TrimSpace(line); text == "" {
			r.gap = true
		} else if len(r.entry) > 0 {
			r.wrapped = append(r.wrapped, text)
		}
	}
	return nil
}

func (r *reader) tag(tag, value string) {
	separated := r.gap || len(r.wrapped) > 0 && len(r.starts) == 0 && r.End != ""
	r.gap = false
	r.joinWrapped()
	isStart, isTitle := slices.Contains(r.Start, tag), slices.Contains(r.Title, tag)
	switch {
	case tag == r.End:
		r.emit()
		r.omitsEnd = false
		// Files that were joined may lack the newline between them.
		if tag, value, ok := r.cut(strings.TrimPrefix(value, source.ByteOrderMark)); ok && tag != r.End {
			r.tag(tag, strings.TrimSpace(value))
		}
		return
	case tag == r.FileEnd || slices.Contains(r.FileStart, tag):
		r.wantsFileEnd = tag != r.FileEnd
		r.breakOff()
		return
	case isStart && slices.Contains(r.starts, tag),
		separated && isStart && (r.titled || len(r.starts) == 0),
		separated && r.End == "" && r.titled && (isTitle || len(r.starts) == 0):
		r.breakOff()
	}
	if len(r.entry) == 0 {
		r.line = r.lines.Number
	}
	if isStart {
		r.starts = append(r.starts, tag)
	}
	r.titled = r.titled || isTitle
	r.entry = append(r.entry, Field{tag, value})
}

func (r *reader) joinWrapped() {
	if len(r.wrapped) > 0 {
		last := &r.entry[len(r.entry)-1]
		last.Value = strings.TrimPrefix(last.Value+"\n"+strings.Join(r.wrapped, "\n"), "\n")
		r.wrapped = r.wrapped[:0]
	}
}

// isRecord tells a record from the tag-like lines that databases put between them.
func (r *reader) isRecord() bool {
	return len(r.starts) > 0 || r.titled || r.End == "" && len(r.entry) > 1
}

// breakOff ends an entry that has no End.
func (r *reader) breakOff() {
	if r.isRecord() {
		r.omitsEnd = true
	} else {
		r.entry = r.entry[:0]
	}
	r.emit()
}

func (r *reader) emit() {
	if len(r.entry) > 0 {
		r.count++
		r.previous = slices.Clone(r.entry)
		r.stopped = !r.yield(placed{r.previous, r.line, r.size}, nil)
		r.entry, r.size = r.entry[:0], 0
	}
	r.starts, r.titled = r.starts[:0], false
}

func (r *reader) finish() error {
	if err := r.lines.Err(); err != nil {
		return err
	}
	r.joinWrapped()
	switch {
	case !r.isRecord():
	case r.End != "" && (!r.omitsEnd || r.lines.Unended):
		return fmt.Errorf("%w: the record from line %d has no %s", source.ErrCutOff, r.line, r.End)
	case r.IsCutOff != nil && r.IsCutOff(r.previous, r.entry, r.lines.Unended):
		return fmt.Errorf("%w: the record from line %d is incomplete", source.ErrCutOff, r.line)
	default:
		r.emit()
	}
	if r.wantsFileEnd && !r.stopped {
		return fmt.Errorf("%w: its last line is not %s", source.ErrCutOff, r.FileEnd)
	}
	return nil
}
