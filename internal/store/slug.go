package store

import "github.com/google/uuid"

type slugRequest struct {
	id   uuid.UUID
	base string
	// slug holds the item's present slug, if any, and receives the new one.
	slug *string
}

// assignSlugs gives each request its base if that is free, else the base and a
// part of its ID, else the base and a random ending. inUse says which slugs are stored.
func assignSlugs(requests []slugRequest, inUse func(slugs []string) ([]string, error)) error {
	taken := map[string]bool{}
	for round := 0; len(requests) > 0; round++ {
		candidates := make([]string, len(requests))
		for i, request := range requests {
			switch round {
			case 0:
				candidates[i] = request.base
			case 1:
				candidates[i] = request.base + "-" + randomPart(request.id)
			default:
				candidates[i] = request.base + "-" + uuid.NewString()[:8]
			}
		}
		stored, err := inUse(candidates)
		if err != nil {
			return err
		}
		for _, slug := range stored {
			taken[slug] = true
		}
		var unlucky []slugRequest
		for i, request := range requests {
			if candidate := candidates[i]; !taken[candidate] || candidate == *request.slug {
				*request.slug, taken[candidate] = candidate, true
			} else {
				unlucky = append(unlucky, request)
			}
		}
		requests = unlucky
	}
	return nil
}

// randomPart gives eight digits of an ID. One of version 7 begins with the time.
func randomPart(id uuid.UUID) string {
	if id.Version() == 7 {
		return id.String()[28:]
	}
	return id.String()[:8]
}
