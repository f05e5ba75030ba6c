package gate

import (
	"context"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// slotWait is how long a visitor waits for a slot before being turned away.
const slotWait = 20 * time.Second

// ErrBusy turns a request away for want of a slot, or of memory for its answer.
var ErrBusy = fault.Busy("The server is busy. Try again in a moment.")

// A pass is a request's standing at the gate.
type pass struct {
	gate     *Gate
	address  netip.Addr
	signedIn bool
	// hasSlot is set while an anonymous request's answer is being made.
	hasSlot atomic.Bool
}

type passKey struct{}

// Enter waits until few enough anonymous requests are being answered. A handler calls it once it
// has read the request, so that a slow sender holds no slot. The slot is given up as the answer
// begins. Callers who have signed in need none.
func Enter(ctx context.Context) error {
	p, guarded := ctx.Value(passKey{}).(*pass)
	if !guarded || p.signedIn || p.hasSlot.Load() || auth.From(ctx).Role != auth.Anonymous {
		return nil
	}
	select {
	case p.gate.slots <- struct{}{}:
		p.hasSlot.Store(true)
		return nil
	case <-time.After(slotWait):
		return ErrBusy
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Leave gives up the request's slot, as before a long wait.
func Leave(ctx context.Context) {
	if p, guarded := ctx.Value(passKey{}).(*pass); guarded {
		p.leave()
	}
}

func (p *pass) leave() {
	if p.hasSlot.Swap(false) {
		<-p.gate.slots
	}
}

// Apart is for one of the operations that share a connection. It enters by itself, and must leave by itself.
func Apart(ctx context.Context) context.Context {
	p, guarded := ctx.Value(passKey{}).(*pass)
	if !guarded {
		return ctx
	}
	return context.WithValue(ctx, passKey{}, &pass{gate: p.gate, address: p.address})
}

// Count holds one more request on an open connection to its caller's rate.
func Count(ctx context.Context) error {
	p, guarded := ctx.Value(passKey{}).(*pass)
	if !guarded {
		return nil
	}
	return p.gate.count(auth.From(ctx), p.address)
}
