package keys

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNearMissOfKnown(t *testing.T) {
	t.Parallel()
	for key, meant := range map[string]string{
		"app/Deployment":              "apps/Deployment",
		"apps/Deploymnet":             "apps/Deployment",
		"apps/deployment":             "apps/Deployment",
		"apps/Deployments":            "apps/Deployment",
		"apps/v1/Deployment":          "apps/Deployment",
		"apps.Deployment":             "apps/Deployment",
		"apps_Deployment":             "apps/Deployment",
		"deployments.apps":            "apps/Deployment",
		"Deployment":                  "apps/Deployment",
		"Ingress":                     "networking.k8s.io/Ingress",
		"networking.io/Ingress":       "networking.k8s.io/Ingress",
		"batch.k8s.io/Job":            "batch/Job",
		"networking/Ingress":          "networking.k8s.io/Ingress",
		"certmanager.io/Certificate":  "cert-manager.io/Certificate",
		"cert-manger.io/*":            "cert-manager.io/*",
		"argoproj.io/Applicatiom":     "argoproj.io/Application",
		"*/Deploymnet":                "*/Deployment",
		"*.upbond.io/*":               "*.upbound.io/*",
		"s3.aws.upbond.io/Bucket":     "s3.aws.upbound.io/Bucket",
		"core/Pod":                    "Pod",
		"v1/Pod":                      "Pod",
		"/Pod":                        "Pod",
		"*/PersistentVolumeClaim":     "PersistentVolumeClaim",
		"apps/Deployment":             "",
		"example.com/Deployment":      "",
		"*/*":                         "",
		"*/Rule":                      "",
		"*/Router":                    "",
		"*/Endpoint":                  "",
		"*/ProviderConfig":            "",
		"*.upbound.io/*":              "",
		"*.aws.upbound.io/*":          "",
		"*.keda.sh/*":                 "",
		"s3.aws.upbound.io/Bucket":    "",
		"aws.upbound.io/Certificate":  "",
		"kafka.strimzi.io/KafkaUser2": "",
	} {
		miss, ok := NearMissOfKnown(key)
		assert.Equal(t, meant, miss.Meant, key)
		assert.Equal(t, meant != "", ok, key)
	}
}

func TestNearMissAlsoHasDoubtfulMisses(t *testing.T) {
	t.Parallel()
	for key, why := range map[string]string{
		"*.shop.example.com/*":      `"*.shop.example.com" matches only the groups below "shop.example.com"`,
		"*.exmaple.com/Gad*":        `the group ends in "example.com", not "exmaple.com"`,
		"shop.example.co/gadgets":   `the group is "shop.example.com", not "shop.example.co", and the kind is "Gadget", not "gadgets"`,
		"*/Gadgte":                  `the kind is "Gadget", not "Gadgte"`,
		"shop.example.com/Widget":   "",
		"*.example.com/*":           "",
		"store.example.org/Gadgets": "",
	} {
		miss, _ := NearMiss(key, ParseName("shop.example.com/Gadget"))
		assert.Equal(t, why, miss.Why(), key)
	}
}

func TestResembles(t *testing.T) {
	t.Parallel()
	for word, typos := range map[string]int{"Status": 0, "staus": 1, "statuss": 1, "stetus": 1, "tsatus": 1, "statsu": 1, "state": 2, "satsu": 2, "phase": 5, "": 6} {
		for limit := range 3 {
			assert.Equal(t, typos <= limit, Resembles(limit, word, "status"), "%q within %d", word, limit)
			assert.Equal(t, typos <= limit, Resembles(limit, "status", word), "%q within %d", word, limit)
		}
	}
}
