package commands

import (
	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/internal/input"
	"argocd-health/internal/judge"
	"argocd-health/internal/script"
	"argocd-health/util/lua/healthcheck"
)

// loneScript is a health.lua that is tried with no argocd-cm.
type loneScript struct {
	*judge.Judge
	file input.File
	// closed has the libraries that a key in argocd-cm has by default. It is nil once there is nothing to warn of.
	closed *judge.Judge
}

func newLoneScript(cmd *cobra.Command, file input.File, target judge.Target, useOpenLibs bool) *loneScript {
	lone := &loneScript{Judge: target.ForScript(file.Name, file.Text, useOpenLibs), file: file}
	if !cmd.Flags().Changed(flagOpenLibs) {
		lone.closed = target.ForScript(file.Name, script.Silence+file.Text, false)
	}
	return lone
}

// warnOfLibraries is for a resource that the script has judged without an error. It warns once.
func (l *loneScript) warnOfLibraries(s *streams, obj *unstructured.Unstructured, around healthcheck.Neighbours) {
	if l.closed != nil && l.closed.Among(around).Once(obj).Err != nil {
		s.warnLastf("%s works only because Lua's libraries were open. %s", l.file.Name, openLibsAdvice)
		l.closed = nil
	}
}
