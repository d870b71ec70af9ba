declare const SwaggerUIBundle: (options: Record<string, unknown>) => unknown;

SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#reference",
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  // The default would send this host's address to an outside validator.
  validatorUrl: null,
  // The highlighter writes inline styles, which the Content-Security-Policy forbids.
  syntaxHighlight: false,
});

export {};
