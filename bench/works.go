package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Each template takes a key, a title, two authors, a journal, a year, a DOI and an abstract.
// The keys and DOIs come in no order, which is the hard case for an index.
const (
	bibTeXWork = "@article{%s,\n  title = {%s},\n  author = {%s and %s},\n  journal = {%s},\n  year = %d,\n" +
		"  volume = 12,\n  pages = {45--62},\n  doi = {%s},\n  abstract = {Caf{\\'e} %s}\n}\n\n"
	risWork = "TY  - JOUR\nID  - %s\nTI  - %s\nAU  - %s\nAU  - %s\nT2  - %s\nPY  - %d\n" +
		"VL  - 12\nSP  - 45\nEP  - 62\nDO  - %s\nAB  - Café %s\nER  - \n\n"
)

// writeWorks writes a file of count different articles, of about 750 bytes each, and returns its path.
func (r *run) writeWorks(name, template string, count int) (string, error) {
	w := newWriter(r.random)
	capital := func() string {
		word := w.text(1)
		return strings.ToUpper(word[:1]) + word[1:]
	}
	return r.writeFile(name, func(out io.Writer) {
		for i := range count {
			key := fmt.Sprint(w.text(1), i)
			_, _ = fmt.Fprintf(out, template, key, w.text(9), capital()+", "+capital(), capital()+", "+capital(),
				w.text(3), 1950+i%75, "10.5555/"+key, w.text(65))
		}
	})
}

// writeFile returns the file's path. write may ignore errors, which the buffer repeats.
func (r *run) writeFile(name string, write func(io.Writer)) (string, error) {
	file, err := os.Create(filepath.Join(r.dir, name))
	if err != nil {
		return "", err
	}
	out := bufio.NewWriter(file)
	write(out)
	return file.Name(), cmp.Or(out.Flush(), file.Close())
}
