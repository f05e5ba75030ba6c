package admin

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/web/lang"
)

// An auditKind is the part of an action before its dot.
type auditKind struct {
	name  string
	label lang.Text
	// page is where its things are seen, with {id} for the thing's own.
	page string
}

var auditKinds = []auditKind{
	{"node", "Content", "/admin/content/{id}/revisions"},
	{"term", "Terms", "/admin/terms/{id}"},
	{"place", "Places", "/admin/places/{id}"},
	{"picture", "Pictures", "/admin/pictures"},
	{"submission", "Submissions", "/admin/review/{id}"},
	{"collection", "Collections", "/collections/{id}"},
	{"record", "Records", "/records/{id}"},
	{"ticket", "Tickets", "/ticket/{id}"},
	{"export", "Exports of private data", ""},
	{"importer", "Importers", "/admin/importers"},
	{"catalog", "Catalogues", "/admin/catalogs"},
	{"profile", "Profiles", "/admin/profiles"},
	{"subscription", "Subscriptions", "/admin/bnf/subscriptions"},
	{"sign_in", "Sign-ins", usersPath + "/{id}"},
	{"user", "Users", usersPath + "/{id}"},
	{"token", "Tokens", tokensPath},
	{"site", "Sites", sitesPath + "/{id}"},
	{"settings", "Settings", generalPath},
}

// actionWords says what each action did. The thing's name follows it.
var actionWords = map[string]lang.Text{
	"node.created":         "Created the page",
	"node.changed":         "Edited the page",
	"node.published":       "Published the page",
	"node.unpublished":     "Unpublished the page",
	"node.scheduled":       "Changed the schedule of",
	"node.deleted":         "Deleted the page",
	"node.restored":        "Restored the page",
	"node.purged":          "Purged a page",
	"node.kept":            "Kept, though the hub had purged it,",
	"node.imported":        "Imported from the hub",
	"node.submitted":       "Sent to the hub",
	"node.withdrawn":       "Withdrew from the hub",
	"node.updates_on":      "Turned on the hub's updates of",
	"node.updates_off":     "Turned off the hub's updates of",
	"node.drafted":         "Saved a draft of",
	"node.draft_discarded": "Discarded the draft of",

	"place.saved":   "Saved the place",
	"place.deleted": "Deleted the place",

	"term.saved":      "Saved the tag or category",
	"term.merged":     "Merged the tags or categories",
	"picture.changed": "Described the picture",
	"picture.removed": "Removed the picture",

	"submission.received":  "Submitted for review",
	"submission.approved":  "Approved the submission",
	"submission.declined":  "Declined the submission",
	"submission.withdrawn": "Withdrew the submission",

	"collection.changed":      "Changed the collection",
	"collection.made_public":  "Made public the collection",
	"collection.made_private": "Made private the collection",
	"collection.shared":       "Changed which sites get the collection",
	"collection.handed_over":  "Gave another owner to the collection",
	"collection.deleted":      "Deleted the collection",
	"record.changed":          "Edited the record",
	"record.made":             "Added the record",
	"record.merged":           "Merged duplicates into the record",
	"record.deleted":          "Deleted the record",
	"record.purged":           "Purged a record",
	"record.kept":             "Kept, though the hub had purged it,",
	"profile.saved":           "Saved the profile",
	"profile.removed":         "Removed the profile",
	"profile.adopted":         "Adopted a new profile for",

	"ticket.made":      "Began an import into",
	"ticket.retried":   "Retried the import into",
	"ticket.cancelled": "Cancelled the import into",
	"ticket.undone":    "Undid the import into",
	"ticket.deleted":   "Deleted the ticket for",

	"export.records":     "Exported private records from",
	"export.ticket_file": "Downloaded the file of an import into",
	"export.audit_trail": "Exported the audit trail",
	"export.backup":      "Took a backup",

	"importer.saved":               "Saved the importer",
	"importer.paused":              "Paused the importer",
	"importer.resumed":             "Resumed the importer",
	"importer.removed":             "Removed the importer",
	"catalog.saved":                "Saved the catalogue",
	"catalog.paused":               "Paused the catalogue",
	"catalog.resumed":              "Resumed the catalogue",
	"catalog.removed":              "Removed the catalogue",
	"importer.deletions_confirmed": "Confirmed the deletions of the importer",
	"catalog.deletions_confirmed":  "Confirmed the deletions of the catalogue",
	"catalog.run_requested":        "Asked for a run of the catalogue",
	"catalog.resent":               "Sent records again to",

	"hub.paired":           "Paired with the hub",
	"subscription.created": "Subscribed to",
	"subscription.changed": "Changed the subscription to",
	"subscription.deleted": "Ended the subscription to",

	"sign_in.succeeded": "Signed in as",
	"sign_in.failed":    "Failed to sign in as",

	"user.invited":                "Invited the user",
	"user.link_used":              "Used a sign-in link for",
	"user.connected":              "Connected single sign-on to",
	"user.role_set":               "Changed the role of",
	"user.email_changed":          "Changed the email address of",
	"user.password_changed":       "Changed the password of",
	"user.reset":                  "Reset the password of",
	"user.reset_requested":        "Asked for a new password for",
	"user.second_factor_on":       "Turned on the second factor of",
	"user.second_factor_off":      "Turned off the second factor of",
	"user.recovery_code_used":     "Used a recovery code of",
	"user.recovery_codes_renewed": "Replaced the recovery codes of",
	"user.sessions_ended":         "Ended sessions of",
	"user.shut_out":               "Took every role from",
	"user.deleted":                "Deleted the user",
	"user.anonymized":             "Took the name off the work of",

	"synonyms.changed": "Changed the synonyms",

	"token.created": "Made the token",
	"token.revoked": "Revoked the token",

	"site.invited":         "Made a pairing code for the site",
	"site.paired":          "Paired the site",
	"site.renamed":         "Renamed the site",
	"site.moved":           "Changed the address of the site",
	"site.revoked":         "Revoked the site",
	"site.removed":         "Removed the site",
	"bnf_password.set":     "Set the password of Drupal sites",
	"bnf_password.removed": "Turned off the password of Drupal sites",

	"settings.changed": "Changed the setting",
}

// detailWords has the details that are our own words, by the kind or the action that has them.
var detailWords = map[string]lang.Text{
	"sign_in password":      "with a password",
	"sign_in code":          "with a code",
	"sign_in recovery_code": "with a recovery code",
	"sign_in link":          "with a link",
	"sign_in provider":      "by single sign-on",
	"node published":        "and published it",
}

// goneAfter are the actions that leave no page to link to.
var goneAfter = []string{"collection.deleted", "record.deleted", "ticket.deleted", "user.deleted", "site.removed"}

// An auditLine is an entry in the reader's words.
type auditLine struct {
	action, subject, detail string
	// page is empty if the thing has none.
	page string
}

func lineOf(ctx context.Context, e store.AuditEntry) auditLine {
	kind, _, _ := strings.Cut(e.Action, ".")
	line := auditLine{action: e.Action, subject: e.Subject, detail: e.Detail, page: pageOf(kind, e)}
	if words, ok := actionWords[e.Action]; ok {
		line.action = lang.T(ctx, words)
	}
	if e.Subject == "" && kind == "sign_in" {
		line.subject = lang.T(ctx, "an unknown user")
	}
	if e.Subject == "" && kind == "node" && e.Action != "node.purged" {
		line.subject = lang.T(ctx, "(since purged)")
	}
	words := detailWords[kind+" "+e.Detail]
	if kind == "user" || kind == "token" {
		words = roles[auth.Role(e.Detail)].name
	}
	if words != "" {
		line.detail = lang.T(ctx, words)
	}
	return line
}

func pageOf(kind string, e store.AuditEntry) (page string) {
	switch {
	case slices.Contains(goneAfter, e.Action), e.Subject == store.FormerUser:
		return ""
	case e.Action == "node.deleted":
		return deletedPath + "&q=" + url.QueryEscape(e.Subject)
	}
	// An export is of a collection or of a ticket.
	kind = cmp.Or(map[string]string{"export.records": "collection", "export.ticket_file": "ticket"}[e.Action], kind)
	for _, k := range auditKinds {
		if k.name == kind {
			page = k.page
		}
	}
	if e.SubjectID != nil {
		page = strings.Replace(page, "{id}", e.SubjectID.String(), 1)
	}
	if strings.Contains(page, "{id}") {
		return ""
	}
	return page
}
