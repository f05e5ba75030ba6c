package lang

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"
)

const internal = "github.com/shelfwire/shelfwire/internal/"

// neverOnPages are the packages behind the pages whose errors only go to commands and logs, or are stored.
var neverOnPages = []string{
	"app/config", "intake/catalog/availability", "intake/catalog/harvester", "intake/catalog/publish", "intake/plugin",
}

// formatAt is the place of the format among the arguments of fault's functions.
var formatAt = map[string]int{internal + "platform/fault.Reason": 0, internal + "platform/fault.New": 1, internal + "platform/fault.Wrap": 2}

func load(t *testing.T, mode packages.LoadMode, patterns ...string) []*packages.Package {
	t.Helper()
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | mode}, patterns...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("the program cannot be loaded: %v", err)
	}
	return loaded
}

// textsInUse finds every text that a page can show, and says where it stands.
func textsInUse(t *testing.T) map[string]string {
	t.Helper()
	paths := []string{"github.com/shelfwire/shelfwire/content"}
	for pkg := range packages.Postorder(load(t, packages.NeedImports|packages.NeedDeps, internal+"web/...")) {
		if name, ok := strings.CutPrefix(pkg.PkgPath, internal); ok && !slices.Contains(neverOnPages, name) {
			paths = append(paths, pkg.PkgPath)
		}
	}
	texts := map[string]string{}
	for _, pkg := range load(t, packages.NeedSyntax|packages.NeedTypes|packages.NeedTypesInfo, paths...) {
		for expr := range pkg.TypesInfo.Types {
			place := pkg.Fset.Position(expr.Pos()).String()
			_, isLiteral := expr.(*ast.BasicLit)
			for _, value := range textsOf(pkg.TypesInfo, expr) {
				if value == nil {
					if pkg.Name != "fault" {
						t.Errorf("%s: the format is not a constant, so it cannot be translated", place)
					}
				} else if text := constant.StringVal(value); text != "" && (isLiteral || texts[text] == "") {
					texts[text] = place
				}
			}
		}
	}
	return texts
}

// textsOf gives the texts that an expression puts in use: itself, if it is a constant Text;
// the format of a fault, which is nil unless constant; or an enumeration that is made a Text.
func textsOf(info *types.Info, expr ast.Expr) []constant.Value {
	typed := info.Types[expr]
	call, isCall := expr.(*ast.CallExpr)
	switch {
	case typed.Value != nil && isText(typed.Type):
		return []constant.Value{typed.Value}
	case !isCall:
		return nil
	case info.Types[call.Fun].IsType() && isText(typed.Type):
		return constantsOf(info.TypeOf(call.Args[0]))
	}
	if callee := typeutil.StaticCallee(info, call); callee != nil {
		if at, ok := formatAt[callee.FullName()]; ok {
			if format := info.Types[call.Args[at]].Value; format == nil || hasWords(constant.StringVal(format)) {
				return []constant.Value{format}
			}
		}
	}
	return nil
}

func isText(t types.Type) bool {
	return t.String() == internal+"web/lang.Text" || t.String() == internal+"platform/fault.Text"
}

func hasWords(format string) bool {
	return strings.ContainsFunc(verb.ReplaceAllString(format, ""), unicode.IsLetter)
}

func constantsOf(t types.Type) (values []constant.Value) {
	named, ok := t.(*types.Named)
	if !ok {
		return nil
	}
	scope := named.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		if c, ok := scope.Lookup(name).(*types.Const); ok && types.Identical(c.Type(), t) {
			values = append(values, c.Val())
		}
	}
	return values
}
