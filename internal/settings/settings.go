package settings

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gobwas/glob"
	yamlnode "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"

	"argocd-health/internal/keys"
	"argocd-health/internal/patched"
	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthmatch"
	argosettings "github.com/argoproj/argo-cd/v3/util/settings"
)

const (
	compareOptions = "resource.compareoptions"
	notLoaded      = ", so Argo CD loads no overrides at all"
)

// Settings are the resource overrides of a ConfigMap.
type Settings struct {
	*ConfigMap
	// Overrides come from Argo CD's parser. The parts with a fatal finding are left out.
	Overrides Overrides
	// Keys says where each key of Overrides is written. It lacks the keys that the parser adds of its own accord.
	Keys map[string]*Key
	// Findings are the faults in how the overrides are written, in the order of the file.
	Findings []Finding
}

// Key is where the parts of one override are written. Split keys can spread them over several settings.
type Key struct {
	// First is its first mention. The others are zero for a part that is not set.
	First, Script, OpenLibs Mention
	// source is the node of the script, behind any aliases. It is nil for a split key.
	source *yamlnode.Node
}

// SharesScript reports whether an anchor gives two keys one script. Equal copies do not count: they drift apart.
func (k *Key) SharesScript(other *Key) bool {
	return k.source != nil && k.source == other.source
}

// Mention is one place where an override is written.
type Mention struct {
	// Written is the key as it stands there.
	Written string
	Place   Place
	// text is where the first line of the value is. It is zero unless the value is a "|" block or a file.
	text Place
}

// WholeFile returns the mention of a script that has a file to itself.
func WholeFile(name string) Mention {
	return Mention{Written: filepath.Base(name), Place: Place{File: name}, text: Place{File: name, Line: 1}}
}

// IsSplit reports whether it is a setting of its own: resource.customizations.<type>.<group>_<kind>.
func (m Mention) IsSplit() bool {
	return m.Place.Setting != Customizations
}

// LocatesLines reports whether the lines of the value can be found in the file.
func (m Mention) LocatesLines() bool {
	return m.text.Line > 0
}

// AtLine moves the mention to a line of the value, counted from 1, if that line can be located in the file.
func (m Mention) AtLine(line int) Mention {
	if m.LocatesLines() && line > 0 {
		m.Place.File, m.Place.Line = m.text.File, m.text.Line+line-1
	}
	return m
}

// Finding makes a finding at this place.
func (m Mention) Finding(rule Rule, problem, remedy string) Finding {
	return Finding{Rule: rule, Key: m.Written, Place: m.Place, Problem: problem, Remedy: remedy}
}

// Parse reads the overrides. Argo CD's parser stops at the first fault and does not say where it is, so each part is
// tried alone first, and one that fails becomes a finding. The error is for input past a limit.
func (cm *ConfigMap) Parse(ctx context.Context) (*Settings, error) {
	if err := cm.checkLimits(); err != nil {
		return nil, err
	}
	s := &Settings{ConfigMap: cm, Keys: map[string]*Key{}}
	sound := map[string]string{}
	// The order is Argo CD's: resource.customizations sorts before the split keys, which overwrite it.
	for _, name := range slices.Sorted(maps.Keys(cm.Data)) {
		if value, ok := s.scan(name); ok {
			sound[name] = value
		}
	}
	s.scanPatterns()
	for _, stray := range cm.strays {
		problem, remedy := stray.advice()
		f := Mention{Written: stray.name, Place: stray.key}.Finding(UnknownField, problem, remedy)
		// With nothing else in the file, going on would judge by the built-in checks alone.
		f.Fatal = cm.last == nil
		s.Findings = append(s.Findings, f)
	}
	var err error
	if s.Overrides, err = ParseOverrides(ctx, sound); err != nil {
		s.fatal(s.mention(Customizations), InvalidValue, err.Error(), "correct the setting")
	}
	SortFindings(s.Findings)
	return s, nil
}

// advice says what is wrong with an entry that Argo CD never sees.
func (e entry) advice() (problem, remedy string) {
	switch {
	case e.unusedBecause != "":
		return e.unusedBecause + ", so Argo CD never sees it", "move it to the argocd-cm that is deployed, or change configs.cm.create"
	case e.swallowedBy != "":
		return "it is indented into the text of " + e.swallowedBy + ", so Argo CD never sees it", "indent it to stand directly below spec"
	case isCustomization(e.name):
		return "it stands outside the settings, so Argo CD never sees it",
			"put it below the data of argocd-cm, configs.cm in Helm values, or spec.extraConfig in an ArgoCD resource"
	case keys.Resembles(2, e.name, operatorCustomizations):
		return "the operator has no such field here, so Argo CD never sees it; only v1alpha1 has spec." + operatorCustomizations,
			"move it to " + Customizations + " in spec.extraConfig"
	}
	return "the operator reads health checks only from a list at spec." + operatorChecks, `put it there, with "- " before each check`
}

// Of returns the settings that have these overrides and nothing else.
func Of(overrides Overrides) *Settings {
	return &Settings{ConfigMap: &ConfigMap{}, Overrides: overrides}
}

// Checks returns the checks of the patched build under these settings.
func (s *Settings) Checks() *healthcheck.Checks {
	return patched.For(s.Overrides)
}

// Err says why Argo CD would refuse the overrides, or is nil.
func (s *Settings) Err() error {
	var errs []error
	for _, f := range s.Findings {
		if f.Fatal {
			errs = append(errs, fmt.Errorf("%s: %q: %s; %s", f.Place, f.Key, f.Problem, f.Remedy))
		}
	}
	return errors.Join(errs...)
}

// scan reports the faults in a setting. It returns the part that Argo CD's parser accepts, or false if there is none.
func (s *Settings) scan(name string) (string, bool) {
	value, at, mention := s.Data[name], s.written[name], s.mention(name)
	if meant := meantSetting(name); meant != Customizations && !strings.HasPrefix(meant, SplitKey("")) && !at.structured {
		s.scanSwallowed(mention, name, value)
	}
	if name == compareOptions {
		err := yaml.Unmarshal([]byte(value), &argosettings.ArgoCDDiffOptions{})
		if err != nil {
			s.fatal(mention, InvalidValue, cause(err), "correct the value")
		}
		return value, err == nil
	}
	if !isCustomization(name) {
		if !s.scanPrefix(mention) && at.structured {
			s.report(mention, InvalidValue, "the value is a mapping or a list, and a setting is a string",
				fmt.Sprintf(`if it is an override, indent it below "%s: |"; if not, write the setting's whole name with dots, or put "|" after the colon`, Customizations))
		}
		return "", false
	}
	if at.structured {
		s.fatal(mention, InvalidValue, "the value is a mapping or a list, not a string", `put "|" after the colon`)
		return "", false
	}
	if at.unquoted {
		s.report(mention, UnquotedValue, "the value is not a string, and the API server takes only strings in a ConfigMap", fmt.Sprintf("write %q, with the quotes", value))
	}
	if at.replaces > 0 {
		s.report(mention, NeverWins, fmt.Sprintf("it replaces the setting of the same name on line %d", at.replaces), "merge the two")
	}
	if name == Customizations {
		return s.scanNested(value), true
	}
	if name == healthmatch.GenericKey {
		_, problems := healthmatch.ParseGeneric(value)
		for _, problem := range problems {
			s.fatal(mention, InvalidValue, problem.Error(), "correct the entry")
		}
		return value, len(problems) == 0
	}
	return value, s.scanSplit(mention, value)
}

// Generic returns the entries of the generic check, if they all load, and where they are written.
func (s *Settings) Generic() (map[string]healthmatch.GenericEntry, Mention) {
	entries, problems := healthmatch.ParseGeneric(s.Data[healthmatch.GenericKey])
	if len(problems) > 0 {
		entries = nil
	}
	return entries, s.mention(healthmatch.GenericKey)
}

// ExcuseGeneric makes warnings of the faults in the generic check's entries, for stock, which does not read them.
func (s *Settings) ExcuseGeneric() {
	for i, f := range s.Findings {
		if f.Fatal && f.Setting == healthmatch.GenericKey && !s.written[f.Setting].structured {
			s.Findings[i].Fatal, s.Findings[i].Rule = false, NoRollback
			s.Findings[i].Problem = strings.TrimSuffix(f.Problem, notLoaded) + "; stock ignores the setting, but the patched build would load no overrides"
		}
	}
}

// scanPatterns reports the keys that do not compile.
func (s *Settings) scanPatterns() {
	for text, key := range s.Keys {
		if _, err := glob.Compile(text); err != nil {
			s.report(key.First, InvalidKey, fmt.Sprintf("it does not compile, so it never matches: %v", err), `close each "[" and "{", or escape it with a backslash`)
		}
	}
}

// key returns the record of an override's key, and creates it at the first mention.
func (s *Settings) key(text string, mention Mention) *Key {
	if s.Keys[text] == nil {
		s.Keys[text] = &Key{First: mention}
	}
	return s.Keys[text]
}

func (s *Settings) report(at Mention, rule Rule, problem, remedy string) {
	s.Findings = append(s.Findings, at.Finding(rule, problem, remedy))
}

func (s *Settings) fatal(at Mention, rule Rule, problem, remedy string) {
	f := at.Finding(rule, problem+notLoaded, remedy)
	f.Fatal = true
	s.Findings = append(s.Findings, f)
}

// cause drops the layers in which the YAML and JSON libraries wrap an error.
func cause(err error) string {
	if typeErr, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Sprintf("a value of type %s stands where one of type %s belongs", typeErr.Value, typeErr.Type.Kind())
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return strings.TrimPrefix(err.Error(), "json: ")
}
