package solr

import (
	"archive/zip"
	"cmp"
	"embed"
	"io"
	"io/fs"
)

//go:embed configset
var files embed.FS

// WriteConfigSet writes, as a zip, the configuration of a core or a collection that takes our documents.
func WriteConfigSet(w io.Writer) error {
	set, err := fs.Sub(files, "configset")
	if err != nil {
		return err
	}
	archive := zip.NewWriter(w)
	return cmp.Or(archive.AddFS(set), archive.Close())
}
