import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import ts from "typescript";

/** Each entry of a checkout's package, each name that it exports, and each public member of those: one text for each. */
export function exportsOf(checkout: string): string[] {
  const { exports } = JSON.parse(readFileSync(resolve(checkout, "package.json"), "utf8"));
  // From the source, as the declarations are built only for packing.
  const sources = Object.entries<{ types?: string }>(exports).map(([entry, { types }]) => {
    const source = types?.replace(/dist\/types(.*)\.d\.ts/, "src$1.ts");
    return [entry, source && resolve(checkout, source)] as const;
  });
  const options = { strict: true, module: ts.ModuleKind.Preserve, target: ts.ScriptTarget.ES2023, types: [] };
  const program = ts.createProgram(
    sources.flatMap(([, source]) => source ?? []),
    options,
  );
  const checker = program.getTypeChecker();
  const isOurs = (member: ts.Symbol): boolean =>
    member.declarations?.some(
      (declaration) =>
        !declaration.getSourceFile().fileName.includes("node_modules") &&
        !(ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Private),
    ) === true && !member.name.startsWith("#");

  return sources.flatMap(([entry, source]) => {
    const module = source && checker.getSymbolAtLocation(program.getSourceFile(source) as ts.SourceFile);
    const names = (module ? checker.getExportsOfModule(module) : []).flatMap((given) => {
      const symbol = given.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(given) : given;
      const members = checker.getDeclaredTypeOfSymbol(symbol).getProperties().filter(isOurs);
      return [given.name, ...members.map(({ name }) => `${given.name}.${name}`)];
    });
    return [entry, ...names.sort().map((name) => `${entry} ${name}`)];
  });
}
