package settings

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"argocd-health/internal/keys"
	"argocd-health/util/lua/healthmatch"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const (
	typeHealth   = "health"
	typeOpenLibs = "useOpenLibs"
)

var splitTypes = []string{typeHealth, typeOpenLibs, "actions", "ignoreDifferences", "ignoreResourceUpdates", "knownTypeFields"}

// SplitKey returns the setting that holds the script of an exact key.
func SplitKey(key string) string {
	return splitKey(typeHealth, key)
}

// SplitOpenLibsKey returns the setting that holds the useOpenLibs of an exact key.
func SplitOpenLibsKey(key string) string {
	return splitKey(typeOpenLibs, key)
}

func splitKey(typ, key string) string {
	return Customizations + "." + typ + "." + strings.ReplaceAll(key, "/", "_")
}

// scanSplit records a setting of the form resource.customizations.<type>.<group>_<kind>, and reports whether Argo CD's
// parser accepts it.
func (s *Settings) scanSplit(at Mention, value string) bool {
	parts := strings.SplitN(at.Written, ".", 4)
	if len(parts) < 4 {
		s.report(at, InvalidKey, "it names no type or no kind, so Argo CD ignores it", "write "+Customizations+".<type>.<group>_<Kind>")
		return false
	}
	typ := parts[2]
	key, nameOK := s.scanSplitName(at, parts[3])
	if !slices.Contains(splitTypes, typ) {
		s.fatal(at, UnknownField, fmt.Sprintf("%q is not a type of split key", typ), spellingRemedy(typ, splitTypes))
		return false
	}
	if err := checkSplitValue(typ, value); err != nil {
		s.fatal(at, InvalidValue, cause(err), "correct the value")
		return false
	}
	if !nameOK {
		return false
	}

	switch record := s.key(key, at); typ {
	case typeHealth:
		if earlier := record.Script; earlier.Written != "" {
			s.report(earlier, NeverWins, fmt.Sprintf("its script never runs, because %s replaces it", at.Written), "remove one of the two")
		}
		record.Script, record.source = at, nil
	case typeOpenLibs:
		record.OpenLibs = at
	}
	return true
}

// scanSplitName returns the override key that <group>_<kind> stands for, and whether Argo CD's parser accepts it.
func (s *Settings) scanSplitName(at Mention, name string) (string, bool) {
	parts := strings.Split(name, "_")
	key := strings.Join(parts, "/")
	useNested := func(pattern string) string {
		return fmt.Sprintf("split keys have no wildcards: use the key %q in %s%s", pattern, Customizations, s.Within())
	}
	switch {
	case name == "all":
		key = "*/*"
	case name == "":
		s.fatal(at, InvalidKey, "it names no kind", "end it with <group>_<Kind>")
		return "", false
	case len(parts) > 2 && meansWildcard(name):
		s.fatal(at, SplitKeyPattern, `"_" stands for the slash, not for a wildcard, and there is more than one`, useNested(asPattern(name)))
		return "", false
	case len(parts) > 2:
		s.fatal(at, InvalidKey, `it has more than one "_"`, "end it with <group>_<Kind>, with no version")
		return "", false
	case meansWildcard(name) && (parts[0] != "" || parts[1] == "" || strings.HasPrefix(parts[1], ".")):
		s.report(at, SplitKeyPattern, fmt.Sprintf(`"_" stands for the slash, not for a wildcard, so this is the key %q, which matches nothing`, key), useNested(asPattern(name)))
	case strings.ContainsAny(name, "*?[{"):
		s.report(at, SplitKeyPattern, "the API server refuses a wildcard in the key of a ConfigMap", useNested(key))
	default:
		if problems := validation.IsConfigMapKey(at.Written); len(problems) > 0 {
			s.report(at, InvalidKey, `the API server takes only letters, digits, "-", "_" and "." in the key of a ConfigMap, and at most 253 of them`,
				fmt.Sprintf(`write "_" for the slash, or use the key %q in %s`, key, Customizations))
		}
	}
	return key, true
}

// meansWildcard reports whether an underscore stands for a whole label or kind, as in the built-in scripts' directories.
func meansWildcard(name string) bool {
	return strings.HasPrefix(name, "_") || strings.HasSuffix(name, "_") || strings.Contains(name, "._") || strings.Contains(name, "_.")
}

// asPattern returns the key that was meant: *.upbound.io/* for _.upbound.io__, and */Bucket for __Bucket.
func asPattern(name string) string {
	group, kind := name, "*"
	if i := strings.LastIndex(strings.TrimSuffix(name, "_"), "_"); i > 0 && !strings.Contains(name[i:], ".") {
		group, kind = name[:i], name[i+1:]
	} else if name != "_" {
		group = strings.TrimSuffix(name, "_")
	}
	return strings.ReplaceAll(group+"/"+kind, "_", "*")
}

func checkSplitValue(typ, value string) error {
	switch typ {
	case typeOpenLibs:
		if _, err := strconv.ParseBool(value); err != nil {
			return fmt.Errorf(`%q is neither "true" nor "false"`, value)
		}
	case "ignoreDifferences", "ignoreResourceUpdates":
		return yaml.Unmarshal([]byte(value), &appv1.OverrideIgnoreDiff{})
	case "knownTypeFields":
		return yaml.Unmarshal([]byte(value), &[]appv1.KnownTypeField{})
	}
	return nil
}

// scanPrefix reports a setting that misspells one of ours, and returns true if this one does.
func (s *Settings) scanPrefix(at Mention) bool {
	meant := meantSetting(at.Written)
	if meant != "" {
		s.report(at, UnknownField, "Argo CD has no such setting, and ignores it", fmt.Sprintf("write %q", meant))
	}
	return meant != ""
}

// meantSetting returns the customization that a name is or misspells, or "".
func meantSetting(name string) string {
	switch parts := strings.SplitN(name, ".", 3); {
	case keys.Resembles(2, name, healthmatch.GenericKey):
		return healthmatch.GenericKey
	case len(parts) >= 2 && keys.Resembles(2, parts[0]+"."+parts[1], Customizations):
		return strings.Join(append([]string{Customizations}, parts[2:]...), ".")
	}
	return ""
}
