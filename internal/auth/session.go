package auth

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/credential"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Session is one browser or program in which a person is signed in.
type Session struct {
	ID uuid.UUID
	// Browser reads as "Firefox, Linux", and is empty if it is not known. Address is where the session began.
	Browser, Address string
	CreatedAt        time.Time
	LastUsedAt       *time.Time
	// Current marks the caller's own.
	Current bool
}

func startSession(ctx context.Context, w *store.Reader, row *ent.User, way string) (string, error) {
	lifetime, from := SessionLifetime, visitorIn(ctx)
	if row.ProviderID != nil {
		lifetime = providerSessionLifetime
	}
	create := w.Credential.Create().SetUser(row).SetName(browserOf(from.agent)).SetAddress(from.address).SetLastUsedAt(store.Now())
	secret, _, err := issue(ctx, create, credential.KindSession, lifetime)
	if err != nil {
		return "", err
	}
	if err := w.User.UpdateOneID(row.ID).SetSignedInAt(store.Now()).Exec(ctx); err != nil {
		return "", err
	}
	return secret, auditAccess(As(ctx, Caller{Name: row.Name, Role: Role(row.Role)}), w, "sign_in.succeeded", row.ID, row.Name, way)
}

// Marks in a User-Agent, and what they mean. A browser names those that it descends from too, so the first counts.
var (
	browsers = [][2]string{{"Edg", "Edge"}, {"Firefox/", "Firefox"}, {"FxiOS/", "Firefox"}, {"CriOS/", "Chrome"}, {"Chrome/", "Chrome"}, {"Safari/", "Safari"}}
	systems  = [][2]string{{"Android", "Android"}, {"iPhone", "iPhone"}, {"iPad", "iPad"}, {"Windows", "Windows"}, {"Macintosh", "Mac"}, {"Linux", "Linux"}}
)

func browserOf(agent string) string {
	var names []string
	for _, marks := range [][][2]string{browsers, systems} {
		if i := slices.IndexFunc(marks, func(mark [2]string) bool { return strings.Contains(agent, mark[0]) }); i >= 0 {
			names = append(names, marks[i][1])
		}
	}
	return strings.Join(names, ", ")
}

// Sessions lists the caller's, newest first.
func (a *Accounts) Sessions(ctx context.Context) (sessions []*Session, _ error) {
	self, err := a.self(ctx)
	if err != nil {
		return nil, err
	}
	rows, err := store.View(ctx, a.store, func(r *store.Reader) ([]*ent.Credential, error) {
		return r.Credential.Query().Where(credential.UserID(self.ID), credential.KindEQ(credential.KindSession), credential.ExpiresAtGT(store.Now())).
			Order(ent.Desc(credential.FieldCreatedAt)).All(ctx)
	})
	for _, row := range rows {
		sessions = append(sessions, &Session{
			ID: row.ID, Browser: row.Name, Address: row.Address, CreatedAt: row.CreatedAt, LastUsedAt: row.LastUsedAt, Current: row.ID == *From(ctx).SessionID,
		})
	}
	return sessions, err
}

// EndSessions ends one of the caller's other sessions, or with nil all of them.
func (a *Accounts) EndSessions(ctx context.Context, id *uuid.UUID) error {
	self, err := a.self(ctx)
	if err != nil {
		return err
	}
	return a.store.InTx(ctx, func(tx *store.Tx) error {
		ending := otherSessions(ctx, tx)
		if id != nil {
			ending.Where(credential.ID(*id))
		}
		count, err := ending.Exec(ctx)
		if count > 0 {
			Audit(ctx, tx, "user.sessions_ended", self.ID, self.Name)
		}
		return err
	})
}

// otherSessions removes every way in that the caller has but this session, the tokens and the recovery codes.
func otherSessions(ctx context.Context, tx *store.Tx) *ent.CredentialDelete {
	caller := From(ctx)
	return tx.Credential.Delete().Where(credential.UserID(*caller.UserID), credential.IDNEQ(*caller.SessionID),
		credential.KindNotIn(credential.KindToken, credential.KindRecoveryCode))
}
