package upkeep

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/netip"
	"net/url"
	"slices"
	"time"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/consumer"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/plugin"
	"github.com/shelfwire/shelfwire/internal/operations/https"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/sharing/site"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Verdict is how one check came out.
type Verdict string

// The verdicts.
const (
	Sound   Verdict = "OK"
	Warning Verdict = "WARNING"
	Faulty  Verdict = "FAULT"
)

// A Finding is the outcome of one check, with how to mend it if need be.
type Finding struct {
	Check   string
	Verdict Verdict
	Detail  string
	// Remedy is empty for a sound one.
	Remedy string
}

// A Doctor examines an open server. It changes nothing that it finds.
type Doctor struct {
	*Service
	Site *site.Service
}

// Examine runs every check.
func (d Doctor) Examine(ctx context.Context) ([]Finding, error) {
	if err := auth.Require(ctx, auth.Admin); err != nil {
		return nil, err
	}
	return slices.Concat(d.address(ctx), d.certificate(ctx), d.signIn(ctx), d.database(ctx), d.storedFiles(ctx), d.plugins(ctx), d.profile(ctx), d.processes(ctx), d.work(ctx), d.backups(ctx), d.hub(ctx)), ctx.Err()
}

func sound(check, format string, args ...any) []Finding {
	return []Finding{{Check: check, Verdict: Sound, Detail: fmt.Sprintf(format, args...)}}
}

func (d Doctor) address(ctx context.Context) []Finding {
	// The next check reports a database that cannot be read.
	proxied, _ := store.View(ctx, d.store, func(r *store.Reader) (string, error) { return r.SettingValue(ctx, store.ProxiedURL) })
	if proxied == d.settings.PublicURL {
		return []Finding{{"address", Warning, "Requests come through a proxy with TLS, but links are made with " + d.settings.PublicURL + ".",
			"Give the proxy's https address as --public-url."}}
	}
	u, _ := url.Parse(d.settings.PublicURL) // it has been checked
	if ip, _ := netip.ParseAddr(u.Hostname()); u.Scheme == "http" && !ip.IsLoopback() && u.Hostname() != "localhost" {
		return []Finding{{"address", Warning, d.settings.PublicURL + " is not encrypted, so passwords and tokens travel in the clear.",
			"Give --tls-cert or --acme-email, or put a proxy with TLS in front; and give the https address as --public-url."}}
	}
	if u.Scheme == "http" && d.settings.BehindProxy {
		return []Finding{{"address", Warning, "There is a proxy in front, but links are made with " + d.settings.PublicURL + ".",
			"Give the proxy's address as --public-url."}}
	}
	return sound("address", "%s", d.settings.PublicURL)
}

func (d Doctor) certificate(ctx context.Context) []Finding {
	// Another check reports a database that cannot be read.
	status, _ := store.View(ctx, d.store, func(r *store.Reader) (https.Status, error) { return https.ReadStatus(ctx, r) })
	switch trouble := status.Trouble(); {
	case trouble != "":
		return []Finding{{"certificate", Faulty, trouble, "Renew the files. With ACME, check that the authority can reach this server by its public name, on port 443 or 80."}}
	case status.Expires.IsZero():
		return nil
	}
	return sound("certificate", "It is valid until %s.", status.Expires.UTC().Format(time.RFC3339))
}

func (d Doctor) backups(ctx context.Context) []Finding {
	status, _ := d.BackupStatus(ctx) // another check reports a database that cannot be read
	switch {
	case status == nil:
		return nil
	case status.Trouble() != "":
		return []Finding{{"backups", Faulty, status.Trouble(), "Check that a worker runs with this configuration, and may write to backups.to. A restart tries again at once."}}
	case status.Last.IsZero():
		return []Finding{{"backups", Warning, "None has been taken yet.", "Start the server with this configuration, and it takes the first."}}
	}
	return sound("backups", "The last is %s.", status.Name)
}

func (d Doctor) signIn(ctx context.Context) []Finding {
	provider := d.accounts.ProviderLabel()
	if provider == "" {
		return nil
	}
	if err := d.accounts.CheckProvider(ctx); err != nil {
		return []Finding{{"sign-in", Faulty, err.Error(), "Check sign_in.oidc.issuer. Meanwhile, shelfwire user invite NAME --role admin prints a link that signs in."}}
	}
	return sound("sign-in", "%s answers as a provider of OpenID Connect.", provider)
}

func (d Doctor) database(ctx context.Context) []Finding {
	if err := d.store.CheckIntegrity(ctx); err != nil {
		return []Finding{{"database", Faulty, "It is damaged: " + err.Error(), "Stop the server, keep the damaged data, and restore the last backup into an empty folder."}}
	}
	if err := d.store.CheckWritable(ctx); err != nil {
		return []Finding{{"database", Faulty, "It cannot be written: " + err.Error(), "Free space on its disk, and check that this user may write to it."}}
	}
	cases, _ := d.cases(ctx, frozenWriter) // the next checks report a database that cannot be read
	if cases != nil {
		return []Finding{{"database", Warning, cases[0].Text, "Look at that machine: it was suspended, out of memory or cut off."}}
	}
	return sound("database", "It is whole, and can be written.")
}

func (d Doctor) storedFiles(ctx context.Context) []Finding {
	if err := cmp.Or(d.places.Files.CheckWritable(), d.places.Cache.CheckWritable()); err != nil {
		return []Finding{{"files", Faulty, "A file cannot be stored: " + err.Error(), "Free space, and check the folder's owner, or the bucket and its AWS_ keys. " +
			"If the bucket is another database's, take a backup and restore it with a --storage of its own."}}
	}
	if err := d.places.Files.CheckRemovable(ctx); err != nil {
		return []Finding{{"files", Faulty, err.Error(), "For a copy that is to stay, take a backup and restore it with a --storage of its own."}}
	}
	used, err := store.View(ctx, d.store, func(r *store.Reader) (map[string]bool, error) { return r.FilesInUse(ctx) })
	if err != nil {
		return []Finding{{"files", Faulty, "They cannot be listed: " + err.Error(), "See to the database first."}}
	}
	var bad []string
	for _, hash := range slices.Sorted(maps.Keys(used)) {
		if ctx.Err() == nil && d.places.Files.Verify(hash) != nil {
			bad = append(bad, hash)
		}
	}
	if bad != nil {
		return []Finding{{"files", Faulty, fmt.Sprintf("%d of %d are missing or damaged, the first being %s.", len(bad), len(used), bad[0]),
			"Upload them again, or copy them from a backup. Processes on one database must share one data folder, or use --storage."}}
	}
	return sound("files", "All %d that are in use match their hashes.", len(used))
}

func (d Doctor) plugins(ctx context.Context) (findings []Finding) {
	found, rejected, err := plugin.Survey(ctx, d.places.Plugins)
	if err != nil {
		return []Finding{{"plugins", Faulty, err.Error(), "Let this user read " + d.places.Plugins + "."}}
	}
	for _, path := range slices.Sorted(maps.Keys(rejected)) {
		findings = append(findings, Finding{"plugins", Warning, fmt.Sprintf("%s is not used: %v", path, rejected[path]),
			"Run it with -bibserver to see its answer, or move it out of the folder."})
	}
	for _, path := range plugin.Unexecutable(d.places.Plugins) {
		findings = append(findings, Finding{"plugins", Warning, path + " looks like a plugin, and is not used, since it lacks the right to execute.",
			"Run chmod +x on it, or move it out of the folder."})
	}
	if findings != nil && len(found) == 0 {
		return findings
	}
	return append(findings, sound("plugins", "%d in %s.", len(found), d.places.Plugins)...)
}

func (d Doctor) work(ctx context.Context) (findings []Finding) {
	failures, err := d.queues.Failures(ctx)
	overdue, overdueErr := store.View(ctx, d.store, func(r *store.Reader) (int, error) {
		return r.Consumer.Query().Where(consumer.DueAtLT(store.Now().Add(-alertAfter))).Count(ctx)
	})
	failing, failingErr := d.FailingWork(ctx)
	if err := cmp.Or(err, overdueErr, failingErr); err != nil {
		return []Finding{{"queues", Faulty, "They cannot be read: " + err.Error(), "See to the database first."}}
	}
	if overdue > 0 {
		findings = append(findings, Finding{"queues", Warning, fmt.Sprintf("%d jobs have been due for over %.0f minutes.", overdue, alertAfter.Minutes()),
			"Run shelfwire serve without --no-worker, or a shelfwire worker beside it."})
	}
	for _, f := range failures[:min(len(failures), maxAlertLines)] {
		findings = append(findings, Finding{"queues", Warning, fmt.Sprintf("A job on %s has failed %d times. %s", f.Queue, f.Attempts, f.Reason),
			"Mend the cause. The job is tried again by itself, or at once from " + d.settings.PublicURL + queuesPath + "."})
	}
	for _, concern := range failing {
		if concern.Kind == FailingBackups || concern.Kind == FailingCertificate {
			continue // they have checks of their own
		}
		detail := fmt.Sprintf("%d imports are failing.", concern.Count)
		if len(concern.Cases) > 0 {
			detail += " " + concern.Cases[0].Text
		}
		findings = append(findings, Finding{"queues", Warning, detail, "See " + d.settings.PublicURL + concern.Path + "."})
	}
	if findings == nil {
		return sound("queues", "No job is failing or overdue.")
	}
	return findings
}

func (d Doctor) hub(ctx context.Context) []Finding {
	_, err := d.Site.HubTerms(ctx)
	switch {
	case fault.CodeOf(err) == fault.NotPaired:
		return sound("hub", "This server has none.")
	case err != nil:
		return []Finding{{"hub", Faulty, err.Error(), "Check that the hub runs and can be reached from here. If it has moved or has revoked this site, get a new code and run shelfwire pair HUB_URL CODE."}}
	}
	setAside, err := store.View(ctx, d.store, func(r *store.Reader) (int, error) {
		count, _, err := setAsideNodes(ctx, r)
		return count, err
	})
	if err == nil && setAside > 0 {
		return []Finding{{"hub", Warning, fmt.Sprintf("It answers, but %d of its nodes are set aside.", setAside), "See why at " + d.settings.PublicURL + queuesPath + "."}}
	}
	return sound("hub", "It answers, and accepts this site.")
}

func (d Doctor) cases(ctx context.Context, look func(context.Context, *store.Reader) (int, []Case, error)) ([]Case, error) {
	return store.View(ctx, d.store, func(r *store.Reader) ([]Case, error) {
		_, cases, err := look(ctx, r)
		return cases, err
	})
}

// processes compares those that run. The doctor's own flags may well be fewer than theirs, and are not judged.
func (d Doctor) processes(ctx context.Context) (findings []Finding) {
	running, err := store.View(ctx, d.store, func(r *store.Reader) ([]*ent.Process, error) { return d.running(ctx, r) })
	if err != nil {
		return []Finding{{"processes", Faulty, "They cannot be listed: " + err.Error(), "See to the database first."}}
	}
	for _, lack := range allLacks(running) {
		findings = append(findings, Finding{"processes", Faulty, lack.Text, "Give every process the same --config and plugins, and one data folder or --storage."})
	}
	if findings == nil {
		return sound("processes", "%d running; none lacks what another has.", len(running))
	}
	return findings
}
