package nodeform

import (
	"cmp"
	"context"
	"net/url"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/web/lang"
)

// Widgets for what points at a node, a file or another server.

// A reference is a node, chosen in a dialog.
type reference struct{ id *uuid.UUID }

func (r reference) read(at slot, in *input) {
	*r.id, _ = uuid.Parse(in.text(at.part("node"))) // the control is hidden, and empty for none
}

func (r reference) title(ctx context.Context, at slot) string {
	if *r.id == uuid.Nil {
		return ""
	}
	return cmp.Or(at.names.Titles[*r.id], lang.T(ctx, "A page that is not on this server"))
}

func (r reference) say(ctx context.Context, at slot) []line {
	return standingFor(r.id.String(), saying(ctx, at, r.title(ctx, at)))
}

// A hyperlink leads to a node if one is chosen, and else to its address.
type hyperlink struct {
	*content.Link
	node   reference
	fields group
}

func link(l *content.Link) widget {
	if l.Internal() {
		l.URL = nil // it is only where the node is today
	}
	return hyperlink{l, reference{cmp.Or(l.ID, new(uuid.UUID))}, group{
		ask("Address", optional(&l.URL, address)), ask("Link text", optional(&l.Title, oneLine)),
	}}
}

// bareLink is for a link that is an address and no more, unless it was made otherwise.
func bareLink(l *content.Link) widget {
	if l.Internal() || l.Title != nil {
		return link(l)
	}
	return optional(&l.URL, address)
}

func (h hyperlink) read(at slot, in *input) {
	h.fields.read(at, in)
	h.node.read(at, in)
	h.ID = nil
	if *h.node.id != uuid.Nil {
		h.ID, h.URL = h.node.id, nil
	}
}

func (h hyperlink) say(ctx context.Context, at slot) []line {
	return append(h.node.say(ctx, at), h.fields.say(ctx, at)...)
}

// An upload is a stored file with its texts.
type upload struct {
	file *content.Blob
	// accept is the kind of file to offer, as for a file input; pictures come from the library.
	accept string
	fields group
}

const anyPicture = "image/*"

func picture(m *content.MediaImage) widget {
	return upload{&m.MediaImage.Blob, anyPicture, group{
		ask("Alt text", optional(&m.MediaImage.Alt, oneLine)).hinted("What the picture shows, for those who cannot see it."),
		ask("Credit", optional(&m.Byline, oneLine)), ask("Caption", optional(&m.MediaImage.Title, oneLine)), ask("Name", oneLine(&m.Name)),
	}}
}

func document(m *content.MediaDocument) widget { return attachment(&m.MediaItem, &m.MediaFile, "") }
func sound(m *content.MediaAudio) widget {
	return attachment(&m.MediaItem, &m.MediaAudioFile, "audio/*")
}

func attachment(m *content.MediaItem, f *content.File, accept string) widget {
	return upload{&f.Blob, accept, group{
		ask("Name", oneLine(&m.Name)), ask("Description", optional(&f.Description, oneLine)), ask("File name", optional(&f.Name, oneLine)),
	}}
}

func (u upload) read(at slot, in *input) {
	u.file.Hash = in.text(at.part("hash"))
	u.fields.read(at, in)
}

func (u upload) thumbnail() string {
	if u.accept != anyPicture || u.file.Hash == "" {
		return ""
	}
	return content.ScaledPath(u.file.Path(""), blob.Widths[0])
}

func (u upload) say(ctx context.Context, at slot) []line {
	if u.file.Hash == "" {
		return nil
	}
	said := standingFor(u.file.Hash, saying(ctx, at, lang.T(ctx, "A file of %s", lang.Size(ctx, u.file.Size))))
	said[0].picture = u.thumbnail()
	return append(said, u.fields.say(ctx, at)...)
}

// A video is a film. Its address tells which service it is on.
type video struct {
	group
	target *content.AnyVideo
	item   *content.MediaItem
	url    *string
	// upright says which of VideoTool's two kinds a new address there is.
	upright bool
}

func film(target *content.AnyVideo) widget        { return newVideo(target, target.VideotoolVertical != nil) }
func uprightFilm(target *content.AnyVideo) widget { return newVideo(target, true) }

func newVideo(target *content.AnyVideo, upright bool) video {
	v := video{target: target, item: &content.MediaItem{}, url: new(""), upright: upright}
	if f := target.Get(); f != nil {
		v.item, v.url = f.Source()
	}
	v.group = group{ask("Address", required(address(v.url))).hinted("On YouTube, Vimeo or VideoTool, say."), ask("Name", oneLine(&v.item.Name))}
	return v
}

func (v video) read(at slot, in *input) {
	before := *v.url
	v.group.read(at, in)
	if *v.url == before && before != "" {
		return
	}
	u, err := url.Parse(*v.url)
	switch {
	case err != nil || !strings.Contains(strings.ToLower(u.Host), "videotool"):
		*v.target = content.VideoOf(&content.MediaVideo{MediaItem: *v.item, MediaOembedVideo: *v.url})
	case v.upright:
		*v.target = content.VideoOf(&content.MediaVideotoolVertical{MediaItem: *v.item, MediaVideotoolVertical: *v.url})
	default:
		*v.target = content.VideoOf(&content.MediaVideotool{MediaItem: *v.item, MediaVideotool: *v.url})
	}
}

// A searchText is a search whose first hits editor.js shows.
type searchText struct{ text }

// A chosenWork is found by a search in a dialog, or else named by its ID in another catalogue.
type chosenWork struct {
	*content.WorkID
	fields group
}

func work(w *content.WorkID) widget {
	return chosenWork{w, group{
		ask("Number in the catalogue", optional(&w.WorkID, oneLine)).hinted("For a work that is not here: an ISBN, or such as work-of:870970-basis:51919165."),
		ask("Material type", optional(&w.MaterialType, oneLine)),
	}}
}

func (w chosenWork) id() string { return *cmp.Or(w.WorkID.WorkID, new("")) }

func (w chosenWork) title() string {
	if w.Title == nil || w.Author == nil {
		return *cmp.Or(w.Title, new(""))
	}
	return *w.Title + " · " + *w.Author
}

func (w chosenWork) read(at slot, in *input) {
	before := w.id()
	w.fields.read(at, in)
	if w.id() != before {
		w.Title, w.Author, w.URL = nil, nil, nil
	}
}

func (w chosenWork) say(ctx context.Context, at slot) []line {
	if w.title() == "" {
		return w.fields.say(ctx, at)
	}
	return append(standingFor(w.id(), saying(ctx, at, w.title())), w.fields[1:].say(ctx, at)...)
}
