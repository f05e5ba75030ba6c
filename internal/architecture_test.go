// Package internal_test holds the tree to docs/architecture.md.
package internal_test

import (
	"go/ast"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"
)

const module = "github.com/shelfwire/shelfwire/"

// A package may import from its own line, and from those below it.
var layers = [][]string{
	{"bench", "examples", "migrations/diff", "internal/testkit"},
	{"cmd"},
	{"internal/app"},
	{"graph"},
	{"internal/web"},
	{"internal/operations"},
	{"internal/intake"},
	{"internal/outlet"},
	{"internal/sharing"},
	{"client", "mappers"},
	{"internal/search"},
	{"internal/editorial"},
	{"internal/records"},
	{"internal/feed"},
	{"internal/queue"},
	{"internal/auth"},
	{"internal/store"},
	{"ent", "migrations"},
	{"internal/format"},
	{"content"},
	{"internal/platform"},
}

// The store alone reads and writes these.
var storesTables = []string{"Node", "Revision", "Membership", "NodeLink", "NodeFile", "EventKey", "Draft", "Term", "Record", "FormerRecord", "RecordRevision", "RecordConflict", "RecordPair", "Collection"}

var loadProgram = sync.OnceValues(func() ([]*packages.Package, error) {
	const mode = packages.NeedName | packages.NeedImports | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo
	return packages.Load(&packages.Config{Mode: mode, Dir: ".."}, "./bench/...", "./cmd/...", "./graph/...", "./internal/...", "./client/...", "./mappers/...", "./content/...", "./examples/...")
})

func program(t *testing.T) []*packages.Package {
	t.Helper()
	loaded, err := loadProgram()
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("the program cannot be loaded: %v", err)
	}
	return loaded
}

func isWithin(pkg string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(pkg+"/", module+folder+"/") })
}

func layerOf(pkg string) int {
	return slices.IndexFunc(layers, func(folders []string) bool { return isWithin(pkg, folders...) })
}

func TestImportsPointDown(t *testing.T) {
	for _, pkg := range program(t) {
		if len(pkg.Syntax) == 0 {
			continue
		}
		from := layerOf(pkg.PkgPath)
		if from < 0 {
			t.Errorf("%s has no place among the layers", pkg.PkgPath)
		}
		for _, imported := range slices.Sorted(maps.Keys(pkg.Imports)) {
			if to := layerOf(imported); to >= 0 && to < from {
				t.Errorf("%s imports %s, which lies above it", strings.TrimPrefix(pkg.PkgPath, module), strings.TrimPrefix(imported, module))
			}
		}
	}
}

func TestCommandsResolversAndPagesSeeNothingOfEnt(t *testing.T) {
	for _, pkg := range program(t) {
		if !isWithin(pkg.PkgPath, "cmd", "graph", "internal/web") {
			continue
		}
		seen := map[string]bool{}
		for name, object := range pkg.TypesInfo.Uses {
			if object.Pkg() != nil && isWithin(object.Pkg().Path(), "ent") {
				seen[path.Base(pkg.Fset.Position(name.Pos()).Filename)+": "+name.Name] = true
			}
		}
		if len(seen) > 0 {
			t.Errorf("%s uses ent's %s", strings.TrimPrefix(pkg.PkgPath, module), strings.Join(slices.Sorted(maps.Keys(seen)), ", "))
		}
	}
}

// tableUse tells which table an expression reaches, by its name or through its ent client, and whether to write.
func tableUse(info *types.Info, expr ast.Expr) (table string, writes bool) {
	if call, ok := expr.(*ast.CallExpr); ok && strings.Contains(strings.ToLower(types.ExprString(call.Fun)), "upsert") {
		for _, argument := range call.Args {
			if table, _ := tableUse(info, argument); table != "" {
				return table, true
			}
		}
	}
	selector, ok := expr.(*ast.SelectorExpr)
	if !ok {
		return "", false
	}
	object, name := info.Uses[selector.Sel], selector.Sel.Name
	if object == nil || object.Pkg() == nil || !isWithin(object.Pkg().Path(), "ent") {
		return "", false
	}
	if name == "Table" {
		return object.Pkg().Name(), false
	}
	method := info.Selections[selector]
	if method == nil {
		return "", false
	}
	entity, isClient := strings.CutSuffix(strings.TrimPrefix(method.Recv().String(), "*"+module+"ent."), "Client")
	if !isClient || entity == "" {
		return "", false
	}
	return strings.ToLower(entity), !strings.HasPrefix(name, "Query") && !strings.HasPrefix(name, "Get")
}

func TestEachTableHasOneOwner(t *testing.T) {
	writers := map[string]map[string]bool{}
	for _, pkg := range program(t) {
		name := strings.TrimPrefix(pkg.PkgPath, module+"internal/")
		for expr := range pkg.TypesInfo.Types {
			table, writes := tableUse(pkg.TypesInfo, expr)
			if name != "store" && slices.ContainsFunc(storesTables, func(own string) bool { return strings.EqualFold(own, table) }) {
				t.Errorf("%s: only the store may reach the table of %s", pkg.Fset.Position(expr.Pos()), table)
			}
			if writes {
				if writers[table] == nil {
					writers[table] = map[string]bool{}
				}
				writers[table][name] = true
			}
		}
	}
	if !writers["node"]["store"] {
		t.Error("the store's own writes were not seen")
	}
	for table, names := range writers {
		if len(names) > 1 {
			t.Errorf("the table of %s is written by %s", table, strings.Join(slices.Sorted(maps.Keys(names)), " and "))
		}
	}
}
