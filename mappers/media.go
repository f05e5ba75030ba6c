package mappers

import (
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/content"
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
	Register(r, func(_ *Mapping, v *client.AssetMediaVideotoolVertical) *content.MediaVideotoolVertical {
		return &content.MediaVideotoolVertical{MediaItem: item(v.Id, v.Name), MediaVideotoolVertical: v.MediaVideotoolVertical}
	})
}

func item(id uuid.UUID, name string) content.MediaItem {
	return content.MediaItem{Identity: content.Identity{ID: id}, Name: name}
}

func needFilm(m *Mapping, asset *client.Asset) content.AnyVideo {
	film, ok := Map[content.Media](m, asset).(content.Film)
	if !ok {
		m.Fail("a required film is missing")
		return content.AnyVideo{}
	}
	return content.VideoOf(film)
}
