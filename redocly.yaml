extends:
  - recommended-strict
telemetry: off
apis:
  main:
    root: openapi/openapi.json
  "3.0":
    root: openapi/openapi-3.0.json
