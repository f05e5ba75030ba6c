package auth

import (
	"cmp"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"time"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	receiptLifetime = time.Hour
	// receiptPatience is how long a second click waits for the first.
	receiptPatience = time.Minute
)

// Once runs act unless it has succeeded under the same key, and gives its outcome either way.
// The key must be a secret: the outcome is stored sealed with it, so that a code which is
// shown once can outlast a double click and still be in no backup.
func (a *Accounts) Once(ctx context.Context, key string, act func(context.Context) ([]byte, error)) ([]byte, error) {
	id := hashSecret("receipt " + key)
	for began := time.Now(); time.Since(began) < receiptPatience; {
		// A browser drops the first request when it sends the second.
		lasting := context.WithoutCancel(ctx)
		err := a.store.WriteAside(lasting, func(w *store.Reader) error {
			return w.Receipt.Create().SetID(id).SetExpiresAt(store.Now().Add(receiptLifetime)).Exec(lasting)
		})
		if err == nil {
			return a.settle(lasting, id, key, act)
		}
		if !ent.IsConstraintError(err) {
			return nil, err
		}
		if outcome, err := a.Receipt(ctx, key); outcome != nil || err != nil {
			return outcome, err
		}
		time.Sleep(50 * time.Millisecond)
	}
	return nil, fault.New(fault.Conflict, "This form has been sent already, and has had no answer yet. Open the page again to see how things stand.")
}

// settle completes a receipt, or gives it up so that the form can be sent again.
func (a *Accounts) settle(ctx context.Context, id, key string, act func(context.Context) ([]byte, error)) ([]byte, error) {
	outcome, actErr := act(ctx)
	err := a.store.WriteAside(ctx, func(w *store.Reader) error {
		if actErr != nil {
			return w.Receipt.DeleteOneID(id).Exec(ctx)
		}
		return w.Receipt.UpdateOneID(id).SetSealed(sealWith(key).Seal(nil, nil, outcome, nil)).Exec(ctx)
	})
	return outcome, cmp.Or(actErr, err)
}

// Receipt gives the outcome of Once under a key, or nil if there is none.
func (a *Accounts) Receipt(ctx context.Context, key string) ([]byte, error) {
	row, err := store.View(ctx, a.store, func(r *store.Reader) (*ent.Receipt, error) { return r.Receipt.Get(ctx, hashSecret("receipt "+key)) })
	if err != nil || len(row.Sealed) == 0 {
		return nil, ent.MaskNotFound(err)
	}
	return sealWith(key).Open([]byte{}, nil, row.Sealed, nil)
}

func sealWith(key string) cipher.AEAD {
	sum := sha256.Sum256([]byte("seal " + key))
	block, _ := aes.NewCipher(sum[:]) // the size is valid
	seal, _ := cipher.NewGCMWithRandomNonce(block)
	return seal
}
