extends:
  - recommended-strict
telemetry: off
apis:
  main:
    root: openapi/openapi.json
