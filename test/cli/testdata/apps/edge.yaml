/api: {versions: [v1]}
/apis/example.com/v1: {groupVersion: example.com/v1, resources: [{name: gadgets, kind: Gadget, verbs: [list]}]}
/apis/example.com/v1/gadgets: {apiVersion: example.com/v1, kind: GadgetList, items: [{metadata: {name: sensor}}]}
