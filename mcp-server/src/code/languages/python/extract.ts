import type { Node } from 'web-tree-sitter';
import {
  ANY_CALLER,
  type Declaration,
  type Extraction,
  type FoundImport,
  type Source,
  type Span,
} from '../language.ts';
import { childrenOf, fieldText, named, spanOfMatch, wordSet } from '../syntax.ts';

// Decorators that change a function without handing it to anyone.
const INERT_DECORATORS =
  wordSet(`staticmethod classmethod property cached_property setter getter deleter dataclass wraps
  cache lru_cache contextmanager asynccontextmanager total_ordering overload final runtime_checkable unique`);
// These use a class, and leave it to its bases which methods are called.
const CALLS_NO_METHOD = /^@(admin\.register|method_decorator|extend_schema\w*|attrs?\.(s|define|frozen))$/;
const INERT_BASE =
  /^(\w*(Error|Exception|Warning|Enum)|object|ABC|Generic|TypedDict|NamedTuple|BaseModel|Protocol|str|int|dict|list)$/;
// Methods that the standard library and common packages call on whatever object they are given.
const PROTOCOL =
  wordSet(`read readline readinto readable write writable writelines flush close seek seekable tell fileno
  isatty get put keys values items send throw run filter format emit default encode decode fit transform predict
  find_spec create_module exec_module process_request process_response process_view process_exception process_item
  process_template_response authenticate get_user has_perm db_for_read db_for_write allow_relation allow_migrate
  to_python to_url get_id is_active is_authenticated is_anonymous deconstruct open_spider close_spider from_crawler`);
const IMPORT =
  /\b(?:from[ \t]+([\w.]+)[ \t]*import\b[ \t]*(\([^()]*\)|(?:\\\n|[^\n;])+)|import[ \t]+((?:\\\n|[^\n;])+))/g;
const IMPORT_CALL =
  /\b(?:import_module|__import__|import_string|run_module)\(\s*(f?)(?:["']([\w.{}%]+)["']\s*([+%]|\.format)?)?/g;
const SCANS_MODULES = /\b(iter_modules|walk_packages|spec_from_file_location|SourceFileLoader|run_path)\b/;
const READS_OWN_NAMES = /\b(?:globals|vars)\(\)|\bsys\.modules\[__name__|\bFire\(|\beval\(/;
const READS_OWN_METHODS = /\bgetattr\(\s*(?:self|cls)\s*,\s*[A-Za-z_]\w*\s*[,).[]|\b(?:dir|getmembers)\((?:self|cls)/;
// What IPython, AWS Lambda, Sphinx and pytest look for in a module that they are told to load.
const HOST_CALLS = /\ndef (load_ipython_extension|\w*handler(?=\(_?event\b)|setup(?=\((?:app|bot)\b)|pytest_\w+)\(/;
const SERVES =
  /= *(?:\w+\.)?(FastAPI|Flask|Quart|Sanic|Starlette|Litestar|Celery|Dash|Chalice|FastMCP|get_[aw]sgi_application)\(/;

function importKind(source: Source, offset: number): FoundImport['kind'] {
  if (offset === 0 || source.code[offset - 1] === '\n') return 'static';
  for (let node = source.root.descendantForIndex(offset); node; node = node.parent) {
    if (node.type === 'function_definition') return 'dynamic';
    if (node.type === 'if_statement' && fieldText(source, node, 'condition').endsWith('TYPE_CHECKING')) return 'type';
  }
  return 'static';
}

function importsOf(
  [, from, fromList, plainList]: RegExpExecArray,
  place: Pick<FoundImport, 'line' | 'kind'>,
): FoundImport[] {
  const items = (fromList ?? plainList ?? '').replace(/[()\\]/g, ' ').split(',');
  const listed = items.map((item) => item.trim().replace(/\s+/g, ' ').split(' as ')).filter(([name]) => name);
  if (from === undefined) {
    return listed.map(([specifier = '', alias]) => {
      const local = alias ?? (specifier.includes('.') ? undefined : specifier);
      return { ...place, specifier, names: [], bindings: local ? [[local, '*']] : [] };
    });
  }
  if (listed[0]?.[0] === '*') return [{ ...place, specifier: from, names: [], opens: true, passesOn: [['*', '*']] }];
  const bindings = listed.map(([name = '', alias]): [string, string] => [alias ?? name, name]);
  return [{ ...place, specifier: from, names: bindings.map(([, name]) => name), bindings }];
}

function readImports(source: Source, silent: Span[]): FoundImport[] {
  return [...source.code.matchAll(IMPORT)].flatMap((match) => {
    silent.push(spanOfMatch(match));
    return importsOf(match, { line: source.lineAt(match.index), kind: importKind(source, match.index) });
  });
}

/** The imports of a file that is not parsed. */
export function skimImports(text: string): FoundImport[] {
  return [...text.replace(/#.*/g, '').matchAll(IMPORT)].flatMap((match) =>
    importsOf(match, { line: 1, kind: 'static' }),
  );
}

/** `import_module('a.b')`. A specifier is `*` where nothing of it is written out. */
function readImportCalls(source: Source): FoundImport[] {
  const calls = [...source.text.matchAll(IMPORT_CALL)].filter(({ index }) => source.code[index] !== ' ');
  return calls.map(({ 2: literal = '*', 3: continued, index }) => {
    const specifier = `${literal.replace(/^\{__(name|package)__\}/, '')}${continued ? '*' : ''}`.replace(/[{%].*/, '*');
    return { specifier, line: source.lineAt(index), kind: 'dynamic', names: [], whole: true };
  });
}

function basesOf(source: Source, node: Node): string[] {
  const bases = childrenOf(node, 'superclasses').filter(({ type }) => type !== 'comment');
  return bases.map((base) => source.textOf(base).replace(/\[[\s\S]*|\s/g, ''));
}

/** Why any method of a class may be called, whatever it extends. */
function methodKeep(source: Source, node: Node, isDecorated: boolean): string | undefined {
  if (isDecorated) return 'is in a class that has a decorator';
  const body = source.code.slice(node.startIndex, node.endIndex);
  return READS_OWN_METHODS.test(body) ? 'may be called by a computed name' : undefined;
}

function readDefinition(source: Source, statement: Node, owner?: Declaration, inherited?: string): Declaration[] {
  const isDecorated = statement.type === 'decorated_definition';
  const node = isDecorated ? statement.childForFieldName('definition') : statement;
  const type = node?.type;
  const isClass = type === 'class_definition';
  if (!node || !(type === 'function_definition' || (isClass && !owner))) return [];
  const place = named(source, node.childForFieldName('name'), statement);
  if (!place) return [];
  const { name, nameAt, span } = place;
  const exported = !name.startsWith('_') && (owner?.exported ?? true);
  const found: Declaration = {
    name,
    nameAt,
    span,
    kind: isClass ? 'class' : owner ? 'method' : 'function',
    exported,
    parent: owner?.name,
  };
  const decorators = source.code.slice(statement.startIndex, node.startIndex).match(/@[\w.]+/g) ?? [];
  const active = decorators.filter((decorator) => !INERT_DECORATORS.has(decorator.replace(/.*[@.]/, '')));
  if (active.length > 0) found.keep = 'has a decorator';
  else if (
    /^_\w+_$|^(pytest_|on_(get|post|put|patch|delete)|(do|handle)_[A-Z]|(visit|depart)_)/.test(name) ||
    (owner && PROTOCOL.has(name))
  ) {
    found.keep = 'has a name that Python or a library calls';
  } else if (!owner && HOST_CALLS.test(`\n${source.code.slice(node.startIndex, place.nameAt + 80)}`)) {
    found.keep = 'is called by the program that loads its module';
  } else if (isClass && !basesOf(source, node).every((base) => INERT_BASE.test(base.replace(/^[\w.]*\./, '')))) {
    found.keep = 'may be registered by its base class';
  } else found.keep = inherited;
  if (!isClass) return [found];
  const ofMethods = methodKeep(source, node, !active.every((decorator) => CALLS_NO_METHOD.test(decorator)));
  found.bases = [...basesOf(source, node), ...(ofMethods ? [ANY_CALLER] : [])];
  return [found, ...childrenOf(node, 'body').flatMap((member) => readDefinition(source, member, found, ofMethods))];
}

function readVariable(source: Source, statement: Node): Declaration[] {
  const assignment = statement.firstNamedChild;
  const target = assignment?.type === 'assignment' ? assignment.childForFieldName('left') : null;
  const place = target?.type === 'identifier' ? named(source, target, statement) : undefined;
  if (!place || /^__\w+__$/.test(place.name)) return [];
  const eager = /[\w\])]\(/.test(source.code.slice(statement.startIndex, statement.endIndex));
  // Frameworks read lower-case module attributes by name: `urlpatterns`, `revision`, `app`.
  const keep = eager
    ? 'has an initialiser that runs at load'
    : /^[a-z]/.test(place.name)
      ? 'may be read by a framework'
      : undefined;
  return [{ ...place, kind: 'variable', exported: !place.name.startsWith('_'), eager, keep }];
}

function readBlock(source: Source, statements: Node[]): Declaration[] {
  return statements.flatMap((statement) => {
    const { type } = statement;
    if (type === 'expression_statement') return readVariable(source, statement);
    const isGuard = type === 'if_statement' && fieldText(source, statement, 'condition').includes('__name__');
    if (!isGuard && /^(if_statement|try_statement|block|(else|elif|except)_clause)$/.test(type)) {
      return readBlock(source, statement.namedChildren);
    }
    return readDefinition(source, statement);
  });
}

function entryReason({ text, code }: Source, server: RegExpExecArray | null): string | undefined {
  if (/\b__main__["']/.test(text) && /^if\b.*\b__name__\b/m.test(code)) return 'has a __main__ guard';
  const hook = HOST_CALLS.exec(`\n${code}`)?.[1];
  if (hook) return `defines ${hook}, which its host calls`;
  const isAtTop = server && /\w/.test(code[code.lastIndexOf('\n', server.index) + 1] ?? '');
  return isAtTop ? `creates an application with ${server[1]}` : undefined;
}

export function extractPython(source: Source): Extraction {
  const silent: Span[] = [];
  const calls = readImportCalls(source);
  const server = SERVES.exec(source.code);
  const statements = source.root.namedChildren;
  const declarations = readBlock(source, statements);
  const readsOwnNames = READS_OWN_NAMES.test(source.code);
  for (const each of readsOwnNames ? declarations : []) each.keep ??= 'may be looked up by a computed name';
  const imports = readImports(source, silent);
  const importedAs = new Map(imports.flatMap(({ bindings = [] }) => bindings.filter(([, name]) => name !== '*')));
  for (const each of declarations) each.bases &&= each.bases.map((base) => importedAs.get(base) ?? base);
  for (const each of readsOwnNames ? imports : []) each.whole = each.opens;
  const acts = /^(?:(?:for|while|with)\b|(?!logging\.|logger\.|warnings\.|load_dotenv|sys\.path)[\w.]+\()/m.test(
    source.code,
  );
  return {
    declarations,
    imports: [...imports, ...calls.filter(({ specifier }) => specifier !== '*')],
    silent,
    entry: entryReason(source, server),
    script: acts || server !== null || (source.text.startsWith('#!') && declarations.length === 0) || undefined,
    buildsPaths: source.code.includes('__file__') || undefined,
    computedLoad: calls.some(({ specifier }) => specifier === '*') || SCANS_MODULES.test(source.code) || undefined,
  };
}
