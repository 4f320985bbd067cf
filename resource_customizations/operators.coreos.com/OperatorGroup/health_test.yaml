tests:
- healthStatus:
    status: Degraded
    message: "Multiple OperatorGroup found"
  inputPath: testdata/rules/01_recent_duplicate.yaml
- healthStatus:
    status: Degraded
    message: "ServiceAccountNotFound"
  inputPath: testdata/rules/02_recent_no_service_account.yaml
- healthStatus:
    status: Healthy
    message: "Target namespaces are resolved"
  inputPath: testdata/rules/03_all_namespaces.yaml
- healthStatus:
    status: Healthy
    message: "Target namespaces are resolved"
  inputPath: testdata/rules/03_service_account_removed.yaml
- healthStatus:
    status: Healthy
    message: "No namespace matches the selector yet"
  inputPath: testdata/rules/04_selector_matches_nothing.yaml
- healthStatus:
    status: Progressing
    message: "Waiting for OLM"
  inputPath: testdata/rules/05_new.yaml
- healthStatus:
    status: Progressing
    message: "Waiting for OLM"
  inputPath: testdata/rules/05_targets_outrank_selector.yaml
