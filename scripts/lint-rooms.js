// An oxlint plugin that keeps imports running one way between the rooms of src/. See docs/architecture.md.
import { isBuiltin } from 'node:module';
import path from 'node:path';

const frameAndBelow = ['frame', 'formats', 'shader'];
const belowApi = ['whatif', 'analysis', 'replay', 'capture', 'container', 'wasm', ...frameAndBelow];

/** What each room may import besides itself: whole rooms, or single files. `types` may be imported only as types. */
const rooms = {
  wasm: { values: [] },
  shader: { values: [] },
  formats: { values: [] },
  container: { values: [] },
  frame: { values: ['formats', 'shader'] },
  recorder: { values: ['container', 'formats'] },
  capture: { values: ['container', ...frameAndBelow] },
  replay: { values: ['wasm', ...frameAndBelow] },
  analysis: { values: ['replay', ...frameAndBelow] },
  whatif: { values: ['analysis', 'replay', ...frameAndBelow] },
  api: { values: belowApi },
  workers: { values: ['api', 'replay'] },
  ui: { values: ['workers/client.ts'], types: ['workers', 'api', ...belowApi] },
  node: { values: ['api', 'workers'], types: ['recorder', ...belowApi] },
  integrations: { values: ['recorder', 'node'] },
};

const reactPackage = /^(react|react-dom|zustand|@tanstack\/react-[^/]+|@radix-ui\/[^/]+|[^/]+-react)(\/|$)/;
const runsOnlyInNode = /^(node\/|workers\/node-)/;

/** The path below the project's src/ folder, with forward slashes. It starts with `..` for a file outside. */
function pathInSource(cwd, file) {
  return path.relative(path.join(cwd, 'src'), file).replaceAll(path.sep, '/');
}

function roomOf(file) {
  return file.split('/')[0];
}

function faultOfPackageImport(importer, name) {
  if (isBuiltin(name) && !runsOnlyInNode.test(importer)) {
    return `Only node/ and workers/node-*.ts may import ${name}: the rest also runs in a browser.`;
  }
  if (reactPackage.test(name) && roomOf(importer) !== 'ui') return `Only ui/ may import ${name}.`;
  return undefined;
}

function faultOfFileImport(importer, target, typesOnly) {
  const room = roomOf(importer);
  if (!Object.hasOwn(rooms, room)) return `${room} is not a room. Add it to scripts/lint-rooms.js.`;
  if (!typesOnly && runsOnlyInNode.test(target) && room === 'workers' && !runsOnlyInNode.test(importer)) {
    return `${target} runs only in Node, and this file also runs in a browser.`;
  }
  const { values, types = [] } = rooms[room];
  const isAmong = (allowed) => allowed.includes(roomOf(target)) || allowed.includes(target);
  if (isAmong([room, ...values])) return undefined;
  if (!isAmong(types)) return `${room}/ may not import ${target}: imports run one way.`;
  return typesOnly ? undefined : `${room}/ may import only types from ${target}. Use "import type".`;
}

const oneWayImports = {
  create(context) {
    const importer = pathInSource(context.cwd, context.filename);
    if (importer.startsWith('..')) return {};

    function check(node) {
      const name = node.source?.value;
      if (typeof name !== 'string') return;
      const typesOnly = node.importKind === 'type' || node.exportKind === 'type' || node.type === 'TSImportType';
      const target = path.resolve(path.dirname(context.filename), name);
      const message = name.startsWith('.')
        ? faultOfFileImport(importer, pathInSource(context.cwd, target), typesOnly)
        : faultOfPackageImport(importer, name);
      if (message) context.report({ node, message });
    }

    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
      TSImportType: check,
    };
  },
};

export default { meta: { name: 'rooms' }, rules: { 'one-way-imports': oneWayImports } };
