// Command helm prints the manifests of a chart, for the release "gitops". It has a module of its own, which keeps Helm
// out of the product's.
//
// Usage: helm CHART [VALUES...]
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"path"
	"slices"

	"helm.sh/helm/v4/pkg/chart/common"
	"helm.sh/helm/v4/pkg/chart/common/util"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
	"helm.sh/helm/v4/pkg/engine"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: helm CHART [VALUES...]")
	}
	files, err := render(os.Args[1], os.Args[2:])
	if err != nil {
		log.Fatal(err)
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if path.Ext(name) == ".yaml" {
			fmt.Printf("---\n%s\n", files[name])
		}
	}
}

func render(chartPath string, valueFiles []string) (map[string]string, error) {
	chart, err := loader.Load(chartPath)
	if err != nil {
		return nil, err
	}
	values := map[string]any{}
	for _, file := range valueFiles {
		more, err := common.ReadValuesFile(file)
		if err != nil {
			return nil, err
		}
		values = loader.MergeMaps(values, more)
	}
	if err := chartutil.ProcessDependencies(chart, values); err != nil {
		return nil, err
	}
	all, err := util.ToRenderValues(chart, values, common.ReleaseOptions{Name: "gitops", Namespace: "argocd", IsInstall: true}, nil)
	if err != nil {
		return nil, err
	}
	return engine.Render(chart, all)
}
