/** The little of Swagger UI's plugin API that is used here. It brings its own React. */
interface System {
  React: { Fragment: unknown; createElement(type: unknown, props: object | null, ...children: unknown[]): unknown };
}

interface ParametersProps {
  pathMethod: [path: string, method: string];
}

/** A Swagger UI plugin that shows a command above each operation's parameters. A webhook delivery has none. */
export function curlPlugin(commandFor: (path: string, method: string) => string | undefined): object {
  const parameters =
    (Original: unknown, { React: { Fragment, createElement } }: System) =>
    (props: ParametersProps): unknown => {
      const command = commandFor(...props.pathMethod);
      const section =
        command &&
        createElement(
          "div",
          { className: "as-curl" },
          createElement("div", { className: "opblock-section-header" }, createElement("h4", null, "With curl")),
          createElement("pre", null, command),
        );
      return createElement(Fragment, null, section, createElement(Original, props));
    };
  return { wrapComponents: { parameters } };
}
