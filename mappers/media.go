package mappers

import (
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/internal/content"
)

func registerMedia(r *Registry) {
	Register(r, func(m *Mapping, v *client.AssetMediaImage) *content.MediaImage {
		return &content.MediaImage{MediaItem: item(v.Id, v.Name), Byline: v.Byline, MediaImage: Need[content.Image](m, &v.MediaImage)}
	})
	Register(r, func(m *Mapping, v *client.AssetMediaDocument) *content.MediaDocument {
		return &content.MediaDocument{MediaItem: item(v.Id, v.Name), MediaFile: Need[content.File](m, &v.MediaFile)}
	})
	Register(r, func(m *Mapping, v *client.AssetMediaAudio) *content.MediaAudio {
		return &content.MediaAudio{MediaItem: item(v.Id, v.Name), MediaAudioFile: Need[content.File](m, &v.MediaAudioFile)}
	})
	Register(r, func(_ *Mapping, v *client.AssetMediaVideo) *content.MediaVideo {
		return &content.MediaVideo{MediaItem: item(v.Id, v.Name), MediaOembedVideo: v.MediaOembedVideo}
	})
	Register(r, func(_ *Mapping, v *client.AssetMediaVideotool) *content.MediaVideotool {
		return &content.MediaVideotool{MediaItem: item(v.Id, v.Name), MediaVideotool: v.MediaVideotool}
	})
}

func identity(id uuid.UUID) content.Identity { return content.Identity{ID: id} }

func item(id uuid.UUID, name string) content.MediaItem {
	return content.MediaItem{Identity: identity(id), Name: name}
}

func embed(m *Mapping, film *client.Asset) (e content.Embed) {
	switch media := Map[content.Media](m, film).(type) {
	case *content.MediaVideo:
		e.EmbedVideo.Video = media
	case *content.MediaVideotool:
		e.EmbedVideo.Videotool = media
	default:
		m.fail("a required film is missing")
	}
	return e
}
