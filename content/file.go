package content

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// A Blob refers to a stored file.
type Blob struct {
	// Hash is the SHA-256 of the file's bytes, in hexadecimal.
	Hash string `json:"hash"`
	// Size and ContentType are read from the file when the node is saved.
	Size        int64  `json:"size"`
	ContentType string `json:"contentType"`
	// URL is set when the node is presented, since it differs from server to server.
	URL string `json:"-"`
}

// IsImage reports whether the file is a picture that cannot hold a script.
func (b *Blob) IsImage() bool { return strings.HasPrefix(b.ContentType, "image/") }

// An Image is a picture file with its texts.
type Image struct {
	Blob
	Alt   *string `json:"alt,omitempty"`
	Title *string `json:"title,omitempty"`
}

// A File is any stored file, with the name to save it under.
type File struct {
	Blob
	Name        *string `json:"name,omitempty"`
	Description *string `json:"description,omitempty"`
}

var (
	filePath  = regexp.MustCompile(`^/files/([0-9a-f]{64})(?:-[^/]*)?$`)
	extension = regexp.MustCompile(`^\.[a-z0-9]{1,8}$`)
)

// usualExtensions is our own because the system's table would differ between servers.
var usualExtensions = map[string]string{
	"image/jpeg": ".jpg", "image/png": ".png", "image/gif": ".gif", "image/webp": ".webp",
	"audio/mpeg": ".mp3", "audio/wave": ".wav", "application/ogg": ".ogg", "application/pdf": ".pdf",
}

// Path is the file's address below the server's root. The hash is part of the
// last segment because BNF sites store downloads under that segment alone.
func (b *Blob) Path(name string) string {
	name = strings.ToLower(name)
	ext := path.Ext(name)
	if !extension.MatchString(ext) {
		ext = ""
	}
	return "/files/" + b.Hash + "-" + url.PathEscape(Slug(strings.TrimSuffix(name, ext), "file")) + cmp.Or(usualExtensions[b.ContentType], ext)
}

// ScaledPath is the address of a picture at one of the widths that the server offers.
func ScaledPath(path string, width int) string { return path + "?width=" + strconv.Itoa(width) }

// FileHash finds the hash in a path that Blob.Path gave.
func FileHash(path string) (hash string, ok bool) {
	match := filePath.FindStringSubmatch(path)
	if match == nil {
		return "", false
	}
	return match[1], true
}
