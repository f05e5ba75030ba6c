// Package jsonwalk goes through a JSON text once, and gives its strings as parts of that text.
// It is for records, which are read by the million: a library that gives each value whole
// goes through every level of nesting again. It does not validate what it passes over.
package jsonwalk

import (
	"strings"
)

// A Reader stands before a value. Each method that reads one takes any type,
// and passes over a value of another type than its own.
type Reader struct {
	text   string
	at     int
	failed bool
}

// New gives a Reader at the start of a text.
func New(text string) *Reader { return &Reader{text: text} }

// Failed reports whether the Reader has met what cannot be JSON. It then reads no more.
func (r *Reader) Failed() bool { return r.failed }

// Rest is what has yet to be read.
func (r *Reader) Rest() string { return r.text[r.at:] }

// Advance passes over bytes of Rest that the caller has read itself.
func (r *Reader) Advance(size int) { r.at += size }

// Peek gives the first byte of the next value, which tells its type, or 0 at the end.
func (r *Reader) Peek() byte {
	for ; r.at < len(r.text); r.at++ {
		if c := r.text[r.at]; c > ' ' {
			return c
		}
	}
	return 0
}

// Members reads an object. It yields each key with the Reader before its value, which is passed over unless it is read.
func (r *Reader) Members(yield func(key string) bool) {
	for more := r.open('{'); more; more = r.next('}') {
		key := r.Text()
		if !r.accept(':') || r.Peek() == 0 {
			r.fail()
			return
		}
		start := r.at
		if !yield(key) {
			return
		}
		if r.at == start {
			r.Raw()
		}
	}
}

// List is Members for the items of a list.
func (r *Reader) List(yield func() bool) {
	for more := r.open('['); more; more = r.next(']') {
		r.Peek()
		start := r.at
		if !yield() {
			return
		}
		if r.at == start {
			r.Raw()
		}
	}
}

// Items is List that takes a lone value, unless it is null, for a list of one.
func (r *Reader) Items(yield func() bool) {
	if first := r.Peek(); first == '[' || first == 'n' || first == 0 {
		r.List(yield)
	} else if start := r.at; yield() && r.at == start {
		r.Raw()
	}
}

// Member reads an object, and gives the text of one key.
func (r *Reader) Member(wanted string) (text string) {
	for key := range r.Members {
		if key == wanted {
			text = r.Text()
		}
	}
	return text
}

// Text reads a string.
func (r *Reader) Text() string {
	if r.Peek() != '"' {
		r.Raw()
		return ""
	}
	start := r.at + 1
	if end := quoteOrEscape(r.text, start); end < len(r.text) && r.text[end] == '"' {
		r.at = end + 1
		return r.text[start:end]
	}
	return unquote(r.Raw())
}

// Raw reads any value, and gives it as it is written.
func (r *Reader) Raw() string {
	first := r.Peek()
	start, end := r.at, -1
	switch {
	case first == '"':
		end = stringEnd(r.text, start+1)
	case first == '{' || first == '[':
		end = nestedEnd(r.text, start)
	case strings.IndexByte("-0123456789tfn", first) >= 0:
		for end = start; end < len(r.text) && r.text[end] > ' ' && strings.IndexByte(",]}", r.text[end]) < 0; {
			end++
		}
	}
	if end < 0 {
		r.fail()
		return ""
	}
	r.at = end
	return r.text[start:end]
}

func (r *Reader) fail() { r.failed, r.at = true, len(r.text) }

func (r *Reader) accept(c byte) bool {
	if r.Peek() != c {
		return false
	}
	r.at++
	return true
}

func closing(bracket byte) byte { return bracket + (']' - '[') }

// open enters a list or an object, and reports whether it has an item.
func (r *Reader) open(bracket byte) bool {
	if !r.accept(bracket) {
		r.Raw()
		return false
	}
	return !r.accept(closing(bracket))
}

// next reports whether another item follows before the closing bracket.
func (r *Reader) next(bracket byte) bool {
	if r.accept(',') {
		return true
	}
	if !r.accept(bracket) {
		r.fail()
	}
	return false
}
