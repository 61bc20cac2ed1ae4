// An ESLint rule. It is our own because the plugins for cycles pass over types, Svelte's imports or folders.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

const SOURCE = /\.(ts|js|svelte)$/;
/** A dynamic `import()` is no dependency at load time, and does not count. */
const STATIC_IMPORT = /^\s*(?:import|export)\s[^;'"]*?['"]((?:\$lib\/|\.)[^'"]*)['"];/gm;

function resolve(root, file, specifier) {
  const path = specifier.startsWith('$lib/') ? `src/lib${specifier.slice(4)}` : join(dirname(file), specifier);
  return [`${path}.ts`, `${path}/index.ts`, path].find((each) => SOURCE.test(each) && existsSync(join(root, each)));
}

/** Each pair is a file under `src` and one that it imports. */
function importsUnder(root) {
  const files = readdirSync(join(root, 'src'), { recursive: true }).filter((file) => SOURCE.test(file));
  return files.flatMap((name) => {
    const file = join('src', name);
    const found = [...readFileSync(join(root, file), 'utf8').matchAll(STATIC_IMPORT)];
    return found.map(([, specifier]) => [file, resolve(root, file, specifier)]).filter(([, target]) => target);
  });
}

/** Gives a function that finds the shortest cycle through one import, between the units that `unitOf` names. */
function cycleFinder(imports, unitOf) {
  const edges = new Map();
  for (const [from, to] of imports.map((pair) => pair.map(unitOf)))
    if (from && to) edges.set(from, (edges.get(from) ?? new Set()).add(to));
  return (...pair) => {
    const [from, to] = pair.map(unitOf);
    if (!from || !to || from === to) return undefined;
    const paths = new Map([[to, [from, to]]]);
    for (const [unit, path] of paths)
      for (const next of edges.get(unit) ?? []) if (!paths.has(next)) paths.set(next, [...path, next]);
    return paths.get(from);
  };
}

/** Refuses cycles between files, and between the folders that `folders` matches at the start of a path. */
export function noImportCycles(root, folders) {
  let finders;
  return {
    create(context) {
      if (!finders) {
        const imports = importsUnder(root);
        finders = [cycleFinder(imports, (path) => path), cycleFinder(imports, (path) => folders.exec(path)?.[0])];
      }
      const file = relative(root, context.filename);
      function check({ source }) {
        const target = source && /^(\$lib\/|\.)/.test(source.value) && resolve(root, file, source.value);
        const cycle = target && finders.map((find) => find(file, target)).find(Boolean);
        if (cycle) context.report({ node: source, message: `Import cycle: ${cycle.join(' → ')}` });
      }
      return { ImportDeclaration: check, ExportNamedDeclaration: check, ExportAllDeclaration: check };
    }
  };
}
