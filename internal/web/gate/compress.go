package gate

import (
	"net/http"
	"strings"

	"github.com/klauspost/compress/gzhttp"
)

// compress is gzip at a level that takes a third of the default's time, for a tenth more bytes.
var compress = func() func(http.Handler) http.HandlerFunc {
	wrap, err := gzhttp.NewWrapper(gzhttp.CompressionLevel(2), gzhttp.EnableZstd(false), gzhttp.ContentTypeFilter(isWorthCompressing))
	if err != nil {
		panic(err) // the options are constants
	}
	return wrap
}()

// isWorthCompressing leaves out what is packed already, what may be, and events, which must not be held back.
func isWorthCompressing(mediaType string) bool {
	for _, part := range []string{"event-stream", "octet-stream", "image/", "openxmlformats", "ogg"} {
		if strings.Contains(mediaType, part) {
			return false
		}
	}
	return gzhttp.DefaultContentTypeFilter(mediaType)
}
