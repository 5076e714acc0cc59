import { foreignWrites } from './owners.js';

/** From the top: an import points at a row above its own, or along its own row without a cycle. */
export const PRODUCTS: Readonly<Record<string, readonly (readonly string[])[]>> = {
  JobCache: [
    ['payload-vocabulary', 'identity', 'trust', 'observation-schema', 'migrations'],
    ['database', 'object-store', 'adapters', 'command-line'],
    [
      'submit',
      'review',
      'tasks',
      'sources',
      'devices',
      'd1-commands',
      'reads',
      'indexer',
      'search',
      'device-runtime',
      'monitoring',
      'console',
    ],
    ['broker-api', 'd1-drainer', 'device-cli'],
  ],
  'the observer': [[], ['observer-store', 'native-logs', 'herdr-client', 'owner-view'], ['observer'], ['observer-cli']],
};

export interface Workspace {
  /** Without the scope. */
  name: string;
  declared: readonly string[];
  /** Each source file that is no test, by its path. */
  files: Readonly<Record<string, { text: string; imports: readonly string[] }>>;
}

const SCOPE = '@jobcache/';
const IMPURE_MODULE = /^(node:)?(net|https?|http2|dns|tls|dgram|child_process|timers)(\/|$)/;
const IMPURE_CALL = /\bDate\.now\(|\bnew Date\(\)|\bMath\.random\(|\bprocess\.env\b|\bfetch\(|\bperformance\.now\(/;

function placeOf(name: string): { product: string; row: number } | undefined {
  for (const [product, rows] of Object.entries(PRODUCTS)) {
    const row = rows.findIndex((names) => names.includes(name));
    if (row >= 0) return { product, row };
  }
  return undefined;
}

const packageOf = (specifier: string): string => specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
const ownOf = (names: readonly string[]): string[] =>
  names.filter((name) => name.startsWith(SCOPE)).map((name) => name.slice(SCOPE.length));

function* faultsOf(workspace: Workspace): Generator<string> {
  const { name, declared, files } = workspace;
  const place = placeOf(name);
  if (!place) return yield `${name} has no layer`;
  if (place.product === 'JobCache' && name !== 'migrations') yield* foreignWrites(workspace);
  for (const other of ownOf(declared)) {
    const target = placeOf(other);
    if (target?.product !== place.product) yield `${name} depends on ${other}, which is no part of ${place.product}`;
    else if (target.row > place.row) yield `${name} depends on ${other}, a layer below it`;
  }
  for (const [path, { text, imports }] of Object.entries(files)) {
    if (/\/(index|internal)\.ts$/.test(path) && /^export \*/m.test(text))
      yield `${path} does not list its exports by name`;
    for (const specifier of imports) {
      if (specifier.startsWith('.') && /(^|\/)\.\.\/[^.][^/]*\/src\//.test(specifier))
        yield `${path} reaches into another package`;
      if (/^[.#]|^node:/.test(specifier) || declared.includes(packageOf(specifier))) continue;
      yield `${path} imports ${specifier}, which its package does not declare`;
    }
    if (place.row > 0) continue;
    const impure = IMPURE_CALL.exec(text)?.[0] ?? imports.find((specifier) => IMPURE_MODULE.test(specifier));
    if (impure) yield `${path} is in a pure package and uses ${impure}`;
  }
}

function* cyclesOf(workspaces: readonly Workspace[]): Generator<string> {
  const edges = new Map(workspaces.map(({ name, declared }) => [name, ownOf(declared)]));
  for (const [name, direct] of edges) {
    const reached = new Set(direct);
    for (const next of reached) for (const further of edges.get(next) ?? []) reached.add(further);
    if (reached.has(name)) yield `${name} depends on itself through a cycle`;
  }
}

export function checkLayers(workspaces: readonly Workspace[]): string[] {
  return [...workspaces.flatMap((workspace) => [...faultsOf(workspace)]), ...cyclesOf(workspaces)];
}
