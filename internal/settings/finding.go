package settings

import (
	"cmp"
	"fmt"
	"slices"
)

// Severity says whether a finding fails a lint that is not strict.
type Severity string

// The severities.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
)

// Rule names a sort of finding.
type Rule string

// The rules whose findings are errors: a setting is refused, ignored or fails.
const (
	InvalidValue    Rule = "invalid-value"
	UnquotedKey     Rule = "unquoted-key"
	InvalidKey      Rule = "invalid-key"
	UnknownField    Rule = "unknown-field"
	SplitKeyPattern Rule = "split-key-wildcard"
	LuaSyntax       Rule = "lua-syntax"
	NeedsOpenLibs   Rule = "needs-open-libs"
	NotOnStock      Rule = "not-on-stock"
)

// The rules whose findings are warnings: the settings work, but hardly as meant.
const (
	UnquotedValue  Rule = "unquoted-value"
	UnusedOpenLibs Rule = "unused-open-libs"
	NearMiss       Rule = "near-miss"
	NeverWins      Rule = "never-wins"
	CrossingKeys   Rule = "crossing-keys"
	HidesBuiltin   Rule = "hides-built-in"
	NoStatus       Rule = "no-status"
	NoConditions   Rule = "no-conditions"
	HealthyWhenNew Rule = "healthy-when-new"
	ConditionOrder Rule = "condition-order"
	UnknownStatus  Rule = "unknown-status"
	BooleanStatus  Rule = "boolean-condition"
	ResultField    Rule = "result-field"
	NoReturn       Rule = "no-return"
	ByChance       Rule = "by-chance"
	NoRollback     Rule = "no-rollback"
	OldPack        Rule = "old-pack"
	WaitsForEver   Rule = "waits-for-ever"
)

// WarningRules are the rules whose findings are warnings.
var WarningRules = []Rule{
	UnquotedValue, UnusedOpenLibs, NearMiss, NeverWins, CrossingKeys, HidesBuiltin, NoStatus, NoConditions, HealthyWhenNew,
	ConditionOrder, UnknownStatus, BooleanStatus, ResultField, NoReturn, ByChance, NoRollback, OldPack, WaitsForEver,
}

// Severity is that of all the rule's findings.
func (r Rule) Severity() Severity {
	if slices.Contains(WarningRules, r) {
		return SeverityWarning
	}
	return SeverityError
}

// Place is where something is written.
type Place struct {
	File string `json:"file"`
	// Line is 0 when the settings did not come from a file.
	Line int `json:"line,omitempty"`
	// Setting is the key in the ConfigMap's data.
	Setting string `json:"setting,omitempty"`
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Finding is one thing that is wrong.
type Finding struct {
	Rule Rule `json:"rule"`
	// Key is as its author wrote it: a key of resource.customizations, or a whole split key.
	Key string `json:"key"`
	Place
	Problem string `json:"problem"`
	Remedy  string `json:"remedy"`
	// Fatal says that Argo CD loads no resource overrides at all because of it.
	Fatal bool `json:"-"`
	// IsNote says that it is most likely meant, and fails no lint.
	IsNote bool `json:"-"`
}

// SortFindings puts findings in the order of the file.
func SortFindings(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Setting, b.Setting), cmp.Compare(a.Key, b.Key))
	})
}
