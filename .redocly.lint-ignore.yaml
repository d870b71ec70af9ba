# OpenAPI has no words for a WebSocket: it succeeds with 101, and only a description can refer to what a client sends.
openapi/openapi.json:
  operation-2xx-response:
    - "#/paths/~1v1~1games~1{id}~1socket/get/responses"
  no-unused-components:
    - "#/components/schemas/ClientMessage"
    # Kept for programs that were generated from release 1.0.
    - "#/components/schemas/LegalMove"
openapi/openapi-3.0.json:
  operation-2xx-response:
    - "#/paths/~1v1~1games~1{id}~1socket/get/responses"
  no-unused-components:
    - "#/components/schemas/ClientMessage"
