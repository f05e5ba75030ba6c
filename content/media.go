package content

// Media is a picture, a document, a sound or a film.
type Media interface {
	Typed
	item() *MediaItem
}

// MediaItem is what all media have.
type MediaItem struct {
	Identity
	Name string `json:"name"`
}

func (m *MediaItem) item() *MediaItem { return m }

// MediaImage is a picture with its credit.
type MediaImage struct {
	MediaItem
	Byline     *string `json:"byline,omitempty"`
	MediaImage Image   `json:"mediaImage"`
}

// MediaDocument is a file to download.
type MediaDocument struct {
	MediaItem
	MediaFile File `json:"mediaFile"`
}

// MediaAudio is a sound.
type MediaAudio struct {
	MediaItem
	MediaAudioFile File `json:"mediaAudioFile"`
}

// MediaVideo is a film on a service such as YouTube.
type MediaVideo struct {
	MediaItem
	MediaOembedVideo string `json:"mediaOembedVideo"`
}

// MediaVideotool is a film on VideoTool.
type MediaVideotool struct {
	MediaItem
	MediaVideotool string `json:"mediaVideotool"`
}

// MediaVideotoolVertical is an upright film on VideoTool.
type MediaVideotoolVertical struct {
	MediaItem
	MediaVideotoolVertical string `json:"mediaVideotoolVertical"`
}

func (*MediaImage) TypeName() string             { return "MediaImage" }
func (*MediaDocument) TypeName() string          { return "MediaDocument" }
func (*MediaAudio) TypeName() string             { return "MediaAudio" }
func (*MediaVideo) TypeName() string             { return "MediaVideo" }
func (*MediaVideotool) TypeName() string         { return "MediaVideotool" }
func (*MediaVideotoolVertical) TypeName() string { return "MediaVideotoolVertical" }

// A Film is media that is watched on another server.
type Film interface {
	Media
	// Source gives the film's name and address.
	Source() (*MediaItem, *string)
}

// Source implements Film.
func (m *MediaVideo) Source() (*MediaItem, *string) { return &m.MediaItem, &m.MediaOembedVideo }

// Source implements Film.
func (m *MediaVideotool) Source() (*MediaItem, *string) { return &m.MediaItem, &m.MediaVideotool }

// Source implements Film.
func (m *MediaVideotoolVertical) Source() (*MediaItem, *string) {
	return &m.MediaItem, &m.MediaVideotoolVertical
}

// AnyVideo holds exactly one film.
type AnyVideo struct {
	Video             *MediaVideo             `json:"video,omitempty"`
	Videotool         *MediaVideotool         `json:"videotool,omitempty"`
	VideotoolVertical *MediaVideotoolVertical `json:"videotoolVertical,omitempty"`
}

// VideoOf wraps one film.
func VideoOf(film Film) AnyVideo { return wrap[AnyVideo](film) }

// Get returns the member that is set, or nil.
func (v *AnyVideo) Get() Film { return unwrap[Film](v) }

// Embed is the film of a paragraph.
type Embed struct {
	EmbedVideo AnyVideo `json:"embedVideo"` // The film: a MediaVideo, a MediaVideotool or a MediaVideotoolVertical.
}

// Film returns the film, whichever service it is on.
func (e *Embed) Film() Media { return e.EmbedVideo.Get() }

// FileMedia is media whose bytes are stored here.
type FileMedia interface {
	// StoredFile gives the file and the name to offer it under.
	StoredFile() (*Blob, string)
}

func (m *MediaImage) StoredFile() (*Blob, string)    { return &m.MediaImage.Blob, m.Name }
func (m *MediaDocument) StoredFile() (*Blob, string) { return m.MediaFile.named(m.Name) }
func (m *MediaAudio) StoredFile() (*Blob, string)    { return m.MediaAudioFile.named(m.Name) }

func (f *File) named(fallback string) (*Blob, string) {
	if f.Name == nil {
		return &f.Blob, fallback
	}
	return &f.Blob, *f.Name
}
