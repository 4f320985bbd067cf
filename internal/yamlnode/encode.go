package yamlnode

import (
	"crypto/rand"
	"encoding/hex"
	"regexp"

	"go.yaml.in/yaml/v3"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"
)

// The YAML library writes a "|" block as one quoted line, which nobody can edit, if it has an emoji or a space at the
// end of a line. So those are hidden from it, between two copies of a word that no file has.
var (
	hider       = rand.Text()
	spoilsBlock = regexp.MustCompile(`(?m) $|[\x{10000}-\x{10FFFF}]`)
	hidden      = regexp.MustCompile(hider + `[0-9a-f]+?` + hider)
	// fitsBlock matches a string that the library has no other reason to quote.
	fitsBlock = regexp.MustCompile(`^[\t\n -~\x{A0}-\x{2027}\x{202A}-\x{D7FF}\x{E000}-\x{FEFE}\x{FF00}-\x{FFFD}\x{10000}-\x{10FFFF}]*$`)
)

// Encode writes a node, indented by two. It uses the node up.
func Encode(node *yaml.Node) (string, error) {
	hide(node)
	text, err := kyaml.MarshalWithOptions(node, &kyaml.EncoderOptions{SeqIndent: kyaml.WideSequenceStyle})
	return hidden.ReplaceAllStringFunc(string(text), func(found string) string {
		char, _ := hex.DecodeString(found[len(hider) : len(found)-len(hider)]) // hide wrote it.
		return string(char)
	}), err
}

func hide(node *yaml.Node) {
	if node.Style == yaml.LiteralStyle && fitsBlock.MatchString(node.Value) {
		node.Value = spoilsBlock.ReplaceAllStringFunc(node.Value, func(char string) string { return hider + hex.EncodeToString([]byte(char)) + hider })
	}
	for _, inner := range node.Content {
		hide(inner)
	}
}
