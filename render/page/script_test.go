package page

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEveryModuleIsBundled(t *testing.T) {
	files, err := fs.Glob(assets, "assets/*.js")
	if err != nil {
		t.Fatal(err)
	}
	scripts := savedScript() + boardScript()
	for _, file := range files {
		if !strings.Contains(scripts, `modules["`+path.Base(file)+`"] = `) {
			t.Errorf("nothing imports %s", file)
		}
	}
	if line := regexp.MustCompile(`(?m)^(import|export)\b.*`).FindString(scripts); line != "" {
		t.Errorf("bundle does not know this form: %s", line)
	}
}

// This also finds a cycle of imports, in which one module runs before another that it needs.
func TestEveryImportIsExportedEarlier(t *testing.T) {
	statement := regexp.MustCompile(`(?m)^const \{([^}]*)\} = modules\["(.+)"\];$|^modules\["(.+)"\] = \{(.*)\};$`)
	names := regexp.MustCompile(`\w+`)
	for _, script := range []string{savedScript(), boardScript()} {
		exported := map[string][]string{}
		for _, match := range statement.FindAllStringSubmatch(script, -1) {
			imports, from, module, exports := match[1], match[2], match[3], match[4]
			exported[module] = names.FindAllString(exports, -1)
			for _, name := range names.FindAllString(imports, -1) {
				if !slices.Contains(exported[from], name) {
					t.Errorf("%s is imported from %s, which has not exported it", name, from)
				}
			}
		}
		if len(exported["hall.js"]) == 0 {
			t.Error("no exports were found")
		}
	}
}
