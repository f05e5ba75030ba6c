package graph

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/web/gate"
)

func TestOnlyASiteIsTurnedAwayWhenEveryPlaceIsHeld(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		places := make(chan struct{}, 1)
		as := func(role auth.Role, cost int) *slot {
			return newSlot(auth.As(t.Context(), auth.Caller{Role: role}), places, cost)
		}
		holder := as(auth.Site, heavyCost)
		if err := holder.take(); err != nil {
			t.Fatalf("with a free place: %v", err)
		}
		if err := as(auth.Site, heavyCost-1).take(); err != nil {
			t.Errorf("a cheap query: %v", err)
		}

		site, began := as(auth.Site, heavyCost), time.Now()
		if err := site.take(); !errors.Is(err, gate.ErrBusy) || !site.refused.Load() || time.Since(began) != patience[auth.Site] {
			t.Errorf("after %s a site got %v, and refused is %t", time.Since(began), err, site.refused.Load())
		}
		site.release()
		if len(places) != 1 {
			t.Fatal("a refused request gave up another's place")
		}

		time.AfterFunc(10*patience[auth.Site], holder.release)
		if err := as(auth.Editor, heavyCost).take(); err != nil {
			t.Errorf("an editor did not wait for the place: %v", err)
		}
	})
}
