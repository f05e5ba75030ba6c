package solr

import (
	"archive/zip"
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
	if err := archive.AddFS(set); err != nil {
		return err
	}
	return archive.Close()
}
