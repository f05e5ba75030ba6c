package web

import (
	"cmp"
	"context"
	"image"
	"image/png"
	"io"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/web/public"
)

// file serves a stored file. Only pictures and sounds are shown in the browser;
// anything else is a download, since its bytes are not ours.
func (s *Server) file(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Content-Security-Policy", "default-src 'none'; sandbox")
	// A withdrawn picture must not live on in caches, so each use asks again.
	header.Set("Cache-Control", "private, no-cache")

	caller, err := s.Accounts.Authenticate(r)
	if err != nil {
		http.Error(w, fault.Message(err), fault.HTTPStatus(err))
		return
	}
	hash, _ := content.FileHash(r.URL.Path)
	ctx := auth.As(r.Context(), caller)
	if shared, err := r.Cookie(public.DraftCookie); err == nil {
		ctx = editorial.WithDraftSecret(ctx, shared.Value)
	}
	file, info, err := s.openFile(ctx, hash, r.URL.Query().Get("width"))
	if err != nil {
		if fault.CodeOf(err) == fault.Internal && r.Context().Err() == nil {
			s.Log.ErrorContext(r.Context(), "a file cannot be read", "hash", hash, "err", err)
		}
		http.Error(w, fault.Message(err), fault.HTTPStatus(err))
		return
	}
	defer file.Close()

	if info.IsImage() || strings.HasPrefix(info.ContentType, "audio/") || info.ContentType == "application/ogg" {
		header.Set("Content-Type", info.ContentType)
	} else {
		_, name, _ := strings.Cut(r.PathValue("name"), "-")
		header.Set("Content-Type", "application/octet-stream")
		header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": cmp.Or(name, hash)}))
	}
	header.Set("ETag", `"`+hash+`"`)
	http.ServeContent(w, r, "", time.Time{}, file)
}

func (s *Server) openFile(ctx context.Context, hash, width string) (io.ReadSeekCloser, content.Blob, error) {
	if width == "" {
		return s.Content.OpenFile(ctx, hash)
	}
	pixels, _ := strconv.Atoi(width) // OpenScaled refuses 0
	return s.Content.OpenScaled(ctx, hash, pixels)
}

func blankImage(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "image/png")
	_ = png.Encode(w, image.NewAlpha(image.Rect(0, 0, 1, 1))) // a caller who has left cannot be told
}
