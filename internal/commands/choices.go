package commands

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"argocd-health/internal/judge"
)

const (
	// none empties a flag's list.
	none = "none"

	flagOpenLibs = "use-open-libs"
	// openLibsAdvice ends a warning about a script that was tried with the libraries open.
	openLibsAdvice = "In argocd-cm its key needs useOpenLibs; pass --" + flagOpenLibs + " if it has that"
)

// choices is a flag whose values come from a fixed list, in any case.
type choices[T ~string] struct {
	allowed, chosen []T
	// single keeps only the last value given. Otherwise values add up, and the first replaces the default.
	single, isSet bool
}

// oneOf takes a single value. The first is the default.
func oneOf[T ~string](allowed ...T) *choices[T] {
	return &choices[T]{allowed: allowed, chosen: []T{allowed[0]}, single: true}
}

func (c *choices[T]) register(cmd *cobra.Command, name, shorthand, usage string) *choices[T] {
	cmd.Flags().VarP(c, name, shorthand, usage+": "+join(c.allowed, ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(asStrings(c.allowed), cobra.ShellCompDirectiveNoFileComp)))
	return c
}

func (c *choices[T]) has(value T) bool { return slices.Contains(c.chosen, value) }

func (c *choices[T]) String() string { return join(c.chosen, ",") }

func (c *choices[T]) Type() string {
	if c.single {
		return "string"
	}
	return "strings"
}

func (c *choices[T]) Set(text string) error {
	if c.single || !c.isSet {
		c.chosen, c.isSet = nil, true
	}
	words := []string{text}
	if !c.single {
		words = slices.DeleteFunc(strings.Split(text, ","), func(word string) bool { return word == "" || strings.EqualFold(word, none) })
	}
	for _, word := range words {
		i := slices.IndexFunc(c.allowed, func(value T) bool { return strings.EqualFold(string(value), strings.TrimSpace(word)) })
		if i < 0 {
			return fmt.Errorf("%q is not one of %s", word, join(c.allowed, ", "))
		}
		c.chosen = append(c.chosen, c.allowed[i])
	}
	return nil
}

// targetFlag adds --target, and returns a function that gives its value.
func targetFlag(cmd *cobra.Command) func() judge.Target {
	target := oneOf(judge.Patched, judge.Stock).register(cmd, "target", "", "The build of Argo CD to speak for")
	return func() judge.Target { return target.chosen[0] }
}

func openLibsFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool(flagOpenLibs, true, "Give a health.lua all of Lua's libraries, as a built-in script has")
}

func asStrings[T ~string](values []T) []string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = string(value)
	}
	return words
}

func join[T ~string](values []T, separator string) string {
	return strings.Join(asStrings(values), separator)
}
