package patched

import (
	"io/fs"
	"maps"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	editing = `Subject: edit

Remove: resource_customizations/a.io/Kept/health.lua
---

diff --git a/resource_customizations/a.io/Edited/health.lua b/resource_customizations/a.io/Edited/health.lua
--- a/resource_customizations/a.io/Edited/health.lua
+++ b/resource_customizations/a.io/Edited/health.lua
@@ -1 +1 @@
-stock
+edited
diff --git a/resource_customizations/a.io/Edited/health_test.yaml b/resource_customizations/a.io/Edited/health_test.yaml
--- a/resource_customizations/a.io/Edited/health_test.yaml
+++ b/resource_customizations/a.io/Edited/health_test.yaml
@@ -1 +1 @@
-no script
+so not applied
diff --git a/resource_customizations/a.io/New/health.lua b/resource_customizations/a.io/New/health.lua
new file mode 100644
--- /dev/null
+++ b/resource_customizations/a.io/New/health.lua
@@ -0,0 +1 @@
+new
`
	replacing = `Subject: replace
---
Remove: resource_customizations/b.io/Removed/health.lua
Copy: resource_customizations/_.b.io/_/health.lua
Copy: resource_customizations/_.b.io/_/health_test.yaml
`
)

func files(texts map[string]string) fs.FS {
	all := fstest.MapFS{}
	for name, text := range texts {
		all[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return all
}

func TestApplyTopics(t *testing.T) {
	stock := map[string]string{"a.io/Edited/health.lua": "stock\n", "a.io/Kept/health.lua": "stock\n", "b.io/Removed/health.lua": "stock\n"}
	project := map[string]string{
		"patches/scripts/a.patch":                     editing,
		"patches/scripts/b.patch":                     replacing,
		"resource_customizations/_.b.io/_/health.lua": "ours\n",
	}
	edited := map[string]string{"a.io/Edited/health.lua": "edited\n", "a.io/Kept/health.lua": "stock\n", "a.io/New/health.lua": "new\n"}
	editedAnd := func(name, text string) fs.FS {
		want := maps.Clone(edited)
		want[name] = text
		return files(want)
	}

	got, err := applyTopics(files(stock), files(project))
	require.NoError(t, err)
	assert.Equal(t, editedAnd("_.b.io/_/health.lua", "ours\n"), got)

	delete(project, "patches/scripts/b.patch")
	got, err = applyTopics(files(stock), files(project))
	require.NoError(t, err)
	assert.Equal(t, editedAnd("b.io/Removed/health.lua", "stock\n"), got, "a deleted topic copies and removes nothing")

	stock["a.io/Edited/health.lua"] = "changed upstream\n"
	_, err = applyTopics(files(stock), files(project))
	assert.ErrorContains(t, err, "patches/scripts/a.patch does not apply exactly; run `make patches` and build again: a.io/Edited/health.lua")
}
