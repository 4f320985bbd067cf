// This program is run in the tree. It gives the verdict of the Go checks on each object in a JSON list.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func main() {
	var objects []*unstructured.Unstructured
	if err := json.NewDecoder(os.Stdin).Decode(&objects); err != nil {
		log.Fatal(err)
	}
	verdicts := make([]*health.HealthStatus, len(objects))
	for i, obj := range objects {
		verdicts[i], _ = health.GetResourceHealth(obj, nil) // An error gives Unknown.
	}
	if err := json.NewEncoder(os.Stdout).Encode(verdicts); err != nil {
		log.Fatal(err)
	}
}
