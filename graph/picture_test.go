package graph_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"net/http"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

func TestTheLibrarysTextsReachNodesWithoutTheirOwn(t *testing.T) {
	hub := newHub(t)
	hash := hub.Upload(t, "cover.png", hubtest.PNG(1))
	own := hubtest.M{"name": "cover", "mediaImage": hubtest.M{"hash": hash, "alt": "My own words"}}
	ids := hub.Save(t, hubtest.Article("Shared", hubtest.M{"teaserImage": hubtest.Image(hash)}), hubtest.Article("Own", hubtest.M{"teaserImage": own}))
	hubtest.Want(t, hub.Do(t, `{ pictures { totalCount nodes { alt } } }`, nil), "pictures.totalCount", "1", "pictures.nodes.0.alt", "A cover")

	variables := hubtest.M{"hash": hash}
	hub.Do(t, `mutation($hash: String!) { describePicture(hash: $hash, name: "Cover", alt: "A black cover", credit: "The desk") { name } }`, variables)
	for i, alt := range []string{"A black cover", "My own words"} {
		hubtest.Want(t, hub.Do(t, `query($id: ID!) { node(id: $id) { ... on NodeArticle { teaserImage { ... on MediaImage { byline mediaImage { alt } } } } } }`,
			hubtest.M{"id": ids[i]}).Get("node.teaserImage"), "byline", "The desk", "mediaImage.alt", alt)
	}
	hubtest.Want(t, hub.Do(t, `query($hash: String) { nodes(fileHash: $hash, title: "OWN") { totalCount } }`, variables), "nodes.totalCount", "1")

	const remove = `mutation($hash: String!) { removePicture(hash: $hash) }`
	if code := hub.Ask(t, hub.Token, remove, variables).Code(); code != "CONFLICT" {
		t.Errorf("removing a picture in use gave %q", code)
	}
	hub.Delete(t, ids[0])
	hub.Delete(t, ids[1])
	hubtest.Want(t, hub.Do(t, remove, variables), "removePicture", "true")
}

func TestPicturesAreServedScaled(t *testing.T) {
	hub := newHub(t)
	var photo, seeThrough bytes.Buffer
	hubtest.Must(t, jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 1000, 500)), nil))
	hubtest.Must(t, png.Encode(&seeThrough, image.NewNRGBA(image.Rect(0, 0, 1000, 500))))
	// As a phone saves it: on its side, with an Exif note to turn it.
	const exif = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	for name, c := range map[string]struct {
		file, query, format string
		width, height       int
	}{
		"photo":       {photo.String(), "320", "jpeg", 320, 160},
		"never wider": {photo.String(), "1280", "jpeg", 1000, 500},
		"turned":      {photo.String()[:2] + exif + photo.String()[2:], "320", "jpeg", 320, 640},
		"see-through": {seeThrough.String(), "640", "png", 640, 320},
		"cut short":   {seeThrough.String()[:100], "320", "png", 1000, 500},
	} {
		path := "/files/" + hub.Upload(t, name, []byte(c.file)) + "?width=" + c.query
		for range 2 { // the second time from the cache
			reply := hub.Page(t, path).Want(t, http.StatusOK)
			size, format, err := image.DecodeConfig(strings.NewReader(reply.Body))
			if err != nil || format != c.format || reply.Header.Get("Content-Type") != "image/"+format || size.Width != c.width || size.Height != c.height {
				t.Errorf("%s: got a %s of %d×%d (%v)", name, format, size.Width, size.Height, err)
			}
		}
		hub.Get(t, path).Want(t, http.StatusNotFound) // no published node uses it
		hub.Page(t, path+"1").Want(t, http.StatusBadRequest)
	}
}
