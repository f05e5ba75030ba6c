package catalog

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/entry"
	"github.com/shelfwire/shelfwire/internal/format/marc"
	"github.com/shelfwire/shelfwire/internal/format/yamlfile"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Class is how a record was sorted.
type Class string

// The classes.
const (
	Waiting Class = "WAITING"

	Physical   Class = "PHYSICAL"
	Electronic Class = "ELECTRONIC"
	Collection Class = "COLLECTION"
	// Unsorted is kept without inventory: it is Dublin Core, or the rule is off.
	Unsorted Class = "UNSORTED"

	Deleted     Class = "DELETED"
	Suppressed  Class = "SUPPRESSED"
	NoInventory Class = "NO_INVENTORY"
	Missing     Class = "MISSING"
	Duplicate   Class = "DUPLICATE"

	// Unreadable leaves any earlier version in the collection.
	Unreadable Class = "UNREADABLE"
)

var (
	keptClasses = []Class{Physical, Electronic, Collection, Unsorted}
	classes     = slices.Concat(keptClasses, []Class{Deleted, Suppressed, NoInventory, Missing, Duplicate, Unreadable, Waiting})
)

// IsKept reports whether records of the class belong in the collection.
func (c Class) IsKept() bool { return slices.Contains(keptClasses, c) }

// HasInventory reports whether records of the class are kept for their items or their links.
func (c Class) HasInventory() bool { return c.IsKept() && c != Unsorted }

// isWithdrawn reports whether the source itself has said that records of the class are not to be shown.
func (c Class) isWithdrawn() bool { return c == Deleted || c == Suppressed }

// classify gives a record's class, and with it a reason or a flag.
func (c *Catalog) classify(source *marc.Record, isMARC bool) (_ Class, note string) {
	// No rule brings back what the source has suppressed.
	if reason := c.suppression(source); reason != "" {
		return Suppressed, reason
	}
	public := source
	if len(c.profile.Rules) > 0 || len(c.profile.PrivateIf) > 0 {
		public, _ = c.profile.Withhold(source)
	}
	record, err := c.profile.Rules.Apply(public)
	if err != nil {
		return Unreadable, err.Error()
	}
	if reason := c.suppression(record); reason != "" {
		return Suppressed, reason
	}
	tags := c.profile.Fields
	collectionTag := string(tags.Collection[:min(3, len(tags.Collection))])
	for i := range record.Fields {
		if f := &record.Fields[i]; f.Tag == collectionTag && strings.TrimSpace(f.Join(string(tags.Collection[3:]), "")) == "" {
			note = fmt.Sprintf("its %s is incomplete: it has no $%s", collectionTag, tags.Collection[3:])
		}
	}
	switch {
	case record.First(string(tags.Items.Tag)) != nil:
		return Physical, note
	case record.First(string(tags.Portfolios.Tag)) != nil:
		return Electronic, note
	case record.First(collectionTag) != nil:
		return Collection, note
	case c.profile.LinksAreInventory && record.First(string(tags.Holdings.Tag)) != nil:
		return Physical, note
	case c.profile.LinksAreInventory && c.profile.IsOnline(record):
		return Electronic, note
	case isMARC && *c.RequireInventory:
		return NoInventory, "it has no " + c.inventoryTags()
	}
	return Unsorted, ""
}

// suppression says why a record is not for the public, or is empty.
func (c *Catalog) suppression(record *marc.Record) string {
	switch {
	case record.IsDeleted() && record.Dialect == marc.DanMARC2:
		return "its 004 *r is d, which marks a record as deleted"
	case record.IsDeleted():
		return "its leader/05 is d, which marks a record as suppressed or deleted"
	case c.isSuppressed(record):
		return fmt.Sprintf("its %s marks it as suppressed", c.Suppressed.Field)
	}
	if marks := c.profile.Suppression(record); marks != "" {
		return fmt.Sprintf("its %s marks it as suppressed", marks)
	}
	return ""
}

func (c *Catalog) inventoryTags() string {
	local := c.profile.Fields
	tags := []string{string(local.Items.Tag), string(local.Portfolios.Tag), fmt.Sprintf("%.3s", local.Collection)}
	if c.profile.LinksAreInventory {
		tags = append(tags, "856")
	}
	tags = slices.DeleteFunc(tags, func(tag string) bool { return tag == "" })
	if len(tags) < 2 {
		return cmp.Or(strings.Join(tags, ""), "local field")
	}
	return strings.Join(tags[:len(tags)-1], ", ") + " or " + tags[len(tags)-1]
}

func (c *Catalog) isSuppressed(record *marc.Record) bool {
	if c.Suppressed == nil {
		return false
	}
	marks := c.Suppressed.Values
	if marks == nil {
		marks = []yamlfile.Text{"true", "yes", "y", "1", "suppressed"}
	}
	return slices.ContainsFunc(valuesAt(record, string(c.Suppressed.Field)), func(value string) bool {
		return slices.ContainsFunc(marks, func(mark yamlfile.Text) bool { return strings.EqualFold(string(mark), value) })
	})
}

// A verdict is a record's class, with a reason or a flag.
type verdict struct {
	class  Class
	note   string
	isMARC bool
}

func (c *Catalog) judge(record *marc.Record, isMARC bool) verdict {
	class, note := c.classify(record, isMARC)
	return verdict{class, note, isMARC}
}

// looksUp reports whether a record that is sorted so is asked for at the availability service.
func (c *Catalog) looksUp(v verdict) bool {
	return c.Availability != nil && v.isMARC && (v.class == Physical || v.class == Unsorted)
}

// The commonest notes, which pages can translate.
const (
	noLongerListed  fault.Text = "the source no longer lists it"
	deletedAtSource fault.Text = "the source has deleted it"
)

// sortEntry gives an entry its class and its next stage.
func (c *Catalog) sortEntry(e entryXML) *ent.Entry {
	switch class := Class(e.Class); {
	case len(e.Digest) == 0 && class == Missing:
		return c.sortAs(e.Entry, verdict{class: class, note: string(noLongerListed)})
	case len(e.Digest) == 0:
		return c.sortAs(e.Entry, verdict{class: class, note: string(deletedAtSource)})
	case e.Note == string(purgedHere):
		return c.sortAs(e.Entry, verdict{class: Deleted, note: e.Note})
	}
	record, isMARC, err := e.record()
	if err != nil {
		return c.sortAs(e.Entry, verdict{class: Unreadable, note: err.Error()})
	}
	defer record.Release()
	return c.sortAs(e.Entry, c.judge(record, isMARC))
}

func (c *Catalog) sortAs(e *ent.Entry, v verdict) *ent.Entry {
	class := v.class
	e.Note = v.note
	setClass(e, class)
	switch isLookedUp := c.looksUp(v); {
	case class.isWithdrawn():
		e.LookupProblem = "" // its status goes when it is erased
	case !isLookedUp && class != Unreadable:
		e.LookupDue, e.Availability, e.LookedUp, e.LookupProblem = nil, "", 0, ""
	case isLookedUp && e.LookupDue == nil:
		e.LookupDue = new(int64)
	}
	return e
}

// setClass gives an entry a class, and the stage that follows from it.
func setClass(e *ent.Entry, class Class) {
	e.Class = string(class)
	switch {
	case class.IsKept():
		e.Stage = new(toStore)
	case e.Live && class != Unreadable:
		e.Stage, e.LookupDue = new(toRemove), nil
	default:
		e.Stage, e.LookupDue = nil, nil
	}
}

func (r *runner) sort(ctx context.Context) error {
	err := workStage(ctx, r, toSort, r.sortEntry, func(entries []*ent.Entry) error {
		r.noteSorted(ctx, r.step, entries)
		return r.commit(ctx, func(tx *store.Tx) error { return saveEntries(ctx, tx, entries) })
	})
	if err != nil {
		return err
	}
	return r.store.Read(ctx, func(db *store.Reader) error { return r.checkInventoryTags(ctx, db) })
}

func (r *runner) noteSorted(ctx context.Context, step *Step, entries []*ent.Entry) {
	for _, e := range entries {
		step.add(e.Class, 1)
		switch class := Class(e.Class); {
		case class == Unreadable:
			r.reject("Record %s cannot be read: %s.", e.Key, e.Note)
		case class.IsKept() && e.Note != "":
			step.add(CountFlagged, 1)
			r.warn("%s is kept, but %s.", e.Key, e.Note)
		case !class.IsKept() && !e.Live:
			r.logDeletion(ctx, e, "is left out")
		}
	}
}

func (r *runner) logDeletion(ctx context.Context, e *ent.Entry, action string) {
	r.warn("%s %s: %s.", e.Key, action, e.Note)
	if r.dryRun == nil {
		r.log.InfoContext(ctx, "a record "+action, "catalog", r.name, "id", e.Key, "reason", e.Note)
	}
}

// checkInventoryTags holds a catalogue in which no record has inventory, since its tags are then likely to be others.
func (r *runner) checkInventoryTags(ctx context.Context, db *store.Reader) error {
	anyKept, err := r.entries(db).Where(entry.ClassIn(string(Physical), string(Electronic), string(Collection), string(Unsorted))).Exist(ctx)
	if err != nil || anyKept || r.size > 0 {
		return err
	}
	sample, err := r.entries(db).Where(entry.Class(string(NoInventory))).Order(entry.ByID()).Limit(store.BatchSize).All(ctx)
	if err != nil || len(sample) == 0 {
		return err
	}
	withXML, err := loadXML(ctx, db, sample)
	if err != nil {
		return err
	}
	return r.unknownTags(withXML)
}

func (c *Catalog) unknownTags(sample []entryXML) error {
	seen := map[string]bool{}
	for _, e := range sample {
		if record, _, err := e.record(); err == nil {
			for _, f := range record.Fields {
				if isLocal := f.Tag >= "900" || len(f.Tag) == 3 && f.Tag[1] == '9' || f.Tag == "852"; isLocal {
					seen[f.Tag] = true
				}
			}
		}
	}
	found := "They have no local tags"
	if len(seen) > 0 {
		found = fmt.Sprintf("Their local tags are %.500s", strings.Join(slices.Sorted(maps.Keys(seen)), ", "))
	}
	return holdf("None of the records has a %s, so all would be left out. %s. Name your own under fields.items.tag, fields.portfolios.tag and "+
		"fields.collection in the profile's profile.yaml, or keep every record with require_inventory: false.", c.inventoryTags(), found)
}
