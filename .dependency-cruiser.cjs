/** Top to bottom. A folder may import from those on later lines, and not from those beside it. */
const LAYERS = [
  ["cli", "web"],
  ["client", "http"],
  ["objects"],
  ["outbox"],
  ["platform"],
  ["words"],
  ["engine"],
  ["contract"],
];

const upward = LAYERS.flatMap((layer, index) =>
  layer.map((folder) => ({
    name: `upward-from-${folder}`,
    severity: "error",
    from: { path: `^src/${folder}/` },
    to: { path: "^src/", pathNot: `^src/(${[folder, ...LAYERS.slice(index + 1).flat()].join("|")})/` },
  })),
);

module.exports = {
  forbidden: [
    { name: "circle", severity: "error", from: {}, to: { circular: true } },
    { name: "unresolved", severity: "error", from: {}, to: { couldNotResolve: true, path: "^\\." } },
    ...upward,
    {
      name: "into-an-object",
      comment: "The Worker and the objects know an object only by objects/calls.ts.",
      severity: "error",
      from: { path: "^src/(?:objects/([^/]+)/|objects/[^/]+$|http/)" },
      to: { path: "^src/objects/[^/]+/", pathNot: "^src/objects/$1/" },
    },
  ],
  // Imports of types count too.
  options: { tsPreCompilationDeps: true, doNotFollow: { path: "node_modules" } },
};
