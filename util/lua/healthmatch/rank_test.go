package healthmatch

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const (
	bucket         = "s3.aws.upbound.io/Bucket"
	providerConfig = "s3.aws.upbound.io/ProviderConfig"
)

func groupKind(name string) schema.GroupKind {
	if group, kind, ok := strings.Cut(name, "/"); ok {
		return schema.GroupKind{Group: group, Kind: kind}
	}
	return schema.GroupKind{Kind: name}
}

func parseKeys(texts []string) (keys []*key) {
	for _, text := range texts {
		keys = append(keys, parseKey(text))
	}
	return keys
}

func rankTexts(texts []string, gk schema.GroupKind) []string {
	var ranked []string
	for _, c := range rank(parseKeys(texts), gk) {
		ranked = append(ranked, c.key.text)
	}
	return ranked
}

func TestMostSpecific(t *testing.T) {
	t.Parallel()
	atLimit := strings.Repeat("{,x}", 10) + bucket
	for _, tt := range []struct {
		why, name, winner, loser string
		reason                   Reason
	}{
		{"kind before group", providerConfig, "*/ProviderConfig", "s3.aws.upbound.io/*", ReasonLessSpecificKind},
		{"more literals in the kind", providerConfig, "*/ProviderConfig", "*/Provider*", ReasonLessSpecificKind},
		{"more literals in the group", bucket, "*.aws.upbound.io/*", "*.upbound.io/*", ReasonLessSpecificGroup},
		{"length is not the measure", bucket, "s*/*", "***/*", ReasonLessSpecificGroup},
		{"a literal above any number of ?", bucket, "*/B*", "*/??????", ReasonLessSpecificKind},
		{"? above nothing", bucket, "*/?*", "s3.aws.upbound.io/*", ReasonLessSpecificKind},
		{"two ? above one class", bucket, "*/??*", "*/[A-Z]*", ReasonLessSpecificKind},
		{"a class above ?", bucket, "*/[A-Z]ucket", "*/?ucket", ReasonLessSpecificKind},
		{"a class is one character", bucket, "*/B*", "*/[ABCDEF]*", ReasonLessSpecificKind},
		{"no star above an idle one", bucket, "*/Bucket", "*/Bucket*", ReasonLessSpecificKind},
		{"fewer runs of stars", bucket, "*/Bu*", "*/*B*u*", ReasonLessSpecificKind},
		{"stars around ? are one run", bucket, "*/*?*", "*/?*", ReasonSortOrder},
		{"** is *", bucket, "**/Bucket", "*/Bucket", ReasonSortOrder},
		{"an escape is one literal", bucket, "*/Buc*", `*/\B\u*`, ReasonLessSpecificKind},
		{"an escaped star is a literal", "a/*", `?/\*`, "a/?", ReasonLessSpecificKind},
		{"an escaped slash divides", "apps/Deployment", `apps\/*`, "app*/*", ReasonLessSpecificGroup},
		{"a slash in a class does not divide", bucket, "[!/]*/Bucket", "*/Bucket", ReasonLessSpecificGroup},
		{"literals are characters, not bytes", "a/éab", "*/*ab", "*/é*", ReasonLessSpecificKind},
		{"braces rank as the form that matches", bucket, "{s3,ec2}.aws.upbound.io/*", "*.aws.upbound.io/*", ReasonLessSpecificGroup},
		{"braces rank below that form alone", bucket, "s3.aws.upbound.io/*", "{s3,ec2}.aws.upbound.io/*", ReasonMoreForms},
		{"a form that does not match is no help", bucket, "*/B*", "*/{*,ProviderConfig}", ReasonLessSpecificKind},
		{"the best form that matches counts", bucket, "*/{*,Bucket,B*}", "*/Buck*", ReasonLessSpecificKind},
		{"braces nest", bucket, "*/{Queue,Buck{et,le}}", "*/Bucke?", ReasonLessSpecificKind},
		{"braces may hold the slash", bucket, "{apps/*,*/Bucket}", "s3.aws.upbound.io/*", ReasonLessSpecificKind},
		{"fewer forms before sort order", bucket, "*/{Bucket,Queue}", "*/{Acl,Bucket,Queue}", ReasonMoreForms},
		{"a leading star crosses the slash", providerConfig, "*Config", "s3.aws.upbound.io/*", ReasonLessSpecificKind},
		{"a crossing star ranks below its form", providerConfig, "*/*Config", "*Config", ReasonMoreForms},
		{"a trailing star crosses the slash", bucket, "*.upbound.io*", "*.io/*", ReasonLessSpecificGroup},
		{"a crossing star stays in the group", bucket, "*.upbound.io/*", "*.upbound.io*", ReasonLessSpecificGroup},
		{"a group is not taken for a kind", bucket, "*/B*", "s3.aws.upbound.io*", ReasonLessSpecificKind},
		{"* also covers the core group", bucket, "*/*", "*", ReasonMoreForms},
		{"core kinds rank by kind", "ConfigMap", "Config*", "*Map", ReasonLessSpecificKind},
		{"core kinds in braces", "Pod", "{Pod,apps/*}", "P*", ReasonLessSpecificKind},
		{"? for the slash ranks last", bucket, "*", "s3.aws.upbound.io?Bucket", ReasonUnranked},
		{"a class for the slash ranks last", bucket, "*", "s3.aws.upbound.io[/]Bucket", ReasonUnranked},
		{"keys that rank last go by sort order", bucket, "s3.aws.upbound.io?Bucket", "s3.aws.upbound.io[/]Bucket", ReasonSortOrder},
		{"1,024 forms are ranked", bucket, atLimit, "*/Bucket", ReasonLessSpecificGroup},
		{"1,025 forms rank last", bucket, "*", "{" + atLimit + ",x/y}", ReasonUnranked},
		{"equals go by sort order", bucket, "*/*t", "*/B*", ReasonSortOrder},
	} {
		t.Run(tt.why, func(t *testing.T) {
			t.Parallel()
			gk := groupKind(tt.name)
			for _, keys := range [][]string{{tt.winner, tt.loser}, {tt.loser, tt.winner}} {
				winner, ok := MostSpecific(keys, gk)
				assert.True(t, ok)
				assert.Equal(t, tt.winner, winner)

				ranked := rank(parseKeys(keys), gk)
				require.Len(t, ranked, 2, "both keys must match")
				_, reason := compare(ranked[0], ranked[1])
				assert.Equal(t, tt.reason, reason)
			}
		})
	}
}

func TestMostSpecificWithoutMatch(t *testing.T) {
	t.Parallel()
	_, ok := MostSpecific([]string{"*/*", "Pod?", "[Pod", "{Pod"}, groupKind("Pod"))
	assert.False(t, ok)
}

func TestRankDocumentedOrder(t *testing.T) {
	t.Parallel()
	want := []string{"*.upbound.io/ProviderConfig", "*/ProviderConfig", "*/Provider*", "s3.aws.upbound.io/*", "*.aws.upbound.io/*", "*.upbound.io/*", "*/*", "*"}
	assert.Equal(t, want, rankTexts(slices.Sorted(slices.Values(want)), groupKind(providerConfig)))
}
