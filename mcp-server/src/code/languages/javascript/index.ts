import { memoized } from '../../../platform/collections.ts';
import { type Language, PUBLIC_API } from '../language.ts';
import { blank } from '../syntax.ts';
import { readDeclarations } from './declarations.ts';
import { findConventions, findEntries } from './entries.ts';
import { KNOWN_BASES } from './frameworks.ts';
import { readImports, skimImports } from './imports.ts';
import { Packages } from './packages.ts';
import { Resolver } from './resolver.ts';

const SCRIPT_BLOCK = /(<!--[\s\S]*?(?:-->|$))|(<script\b(?:[^<>"']|"[^"]*"|'[^']*')*>)([\s\S]*?)(?:<\/script\s*>|$)/g;
const TYPE_COMMENT = /@(?:type|param|returns?|typedef) \{.*/g;
const TEMPLATE = /\btemplate\s*:\s*(?:`[^`]*`|.*)|\bhost\s*:\s*\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\}/g;
const HYPHENATED = /(?<=<|\s(?=v-))[a-z][a-z\d]*-[a-z\d-]+/g;
const COMPONENT = /\.(vue|svelte)$/i;

// `f<typeof import('a')>()` and `import('a').B[]`. The import is blanked, so `extract` reads it from the original.
const IMPORT_TYPE = /(?<=<\s*typeof )import\((["'][^"'\n]+["'])\)|\bimport\((["'][^"'\n]+["'])\)(?=\.[A-Z]\w*[[<])/g;

function mend(text: string, grammar: string): string {
  // In JSX the grammars take no bare `&`, for which `|` can stand anywhere, and no reserved word as an attribute.
  const jsx = text
    .replace(/(?<!&)&(?![&=])/g, grammar === 'typescript' ? '&' : '|')
    .replace(/\s(?:class|for|in|default|if|case)=["'{]/g, (attribute) => attribute.toUpperCase());
  if (grammar === 'javascript') return jsx;
  // A template literal type takes no escape.
  return jsx
    .replace(/`[^`\n]*`/g, (template) => template.replaceAll('\\\\', '__'))
    .replace(IMPORT_TYPE, (found) => '_'.repeat(found.length))
    .replace(/\bexport type \*/g, 'export      *')
    .replace(/(?<=[<,] ?)(?:in out|in|out)(?= [A-Z]\w*(?:[,>]| extends | = ))/g, blank);
}

function prepare(text: string, extension: string): { text: string; grammar?: string } {
  if (extension !== 'vue' && extension !== 'svelte') return { text };
  let scripts = '';
  let grammar = 'javascript';
  for (const { 1: comment, 2: tag = '', 3: body = '', index } of text.matchAll(SCRIPT_BLOCK)) {
    if (comment || /\btype=["'][^"']*json/.test(tag)) continue;
    const lang = /\blang=["']?(tsx|ts|typescript)\b/.exec(tag)?.[1];
    if (lang) grammar = lang === 'tsx' ? 'tsx' : 'typescript';
    scripts += blank(text.slice(scripts.length, index + tag.length)) + body;
  }
  return { text: scripts + blank(text.slice(scripts.length)), grammar };
}

/** A component without its scripts' bodies, at the same offsets. */
function markupOf(text: string): string {
  return text.replace(SCRIPT_BLOCK, (all, comment, tag = '') =>
    comment ? blank(all) : tag + blank(all.slice(tag.length)),
  );
}

/** JavaScript and TypeScript, with JSX and the scripts of Vue and Svelte components. */
export const javascript: Language = {
  name: 'JavaScript',
  grammars: {
    ...Object.fromEntries(['js', 'jsx', 'mjs', 'cjs', 'vue', 'svelte'].map((extension) => [extension, 'javascript'])),
    ...Object.fromEntries(['ts', 'mts', 'cts'].map((extension) => [extension, 'typescript'])),
    tsx: 'tsx',
  },
  comments: ['comment', 'regex', 'jsx_text', 'escape_sequence', 'hash_bang_line'],
  strings: ['string_fragment'],
  branches: /(?<![.\w$])(?:if|for|while|case|catch)\b|&&|\|\||\?\?|\s\?\s/g,
  interpreted: true,
  namedImportsOnly: true,
  knownBases: KNOWN_BASES,
  skim: skimImports,
  mend,
  prepare,

  extract(source, original) {
    const isComponent = COMPONENT.test(source.path);
    const statements = source.root.namedChildren;
    const loads = readImports(source, statements);
    for (const { 1: whole, 2: part, index } of original.includes('import(') ? original.matchAll(IMPORT_TYPE) : []) {
      if (source.code[index] !== '_') continue;
      const specifier = (whole ?? part ?? '').slice(1, -1);
      loads.imports.push({ specifier, line: source.lineAt(index), kind: 'type', names: [], whole: true });
    }
    const { declarations, silent, acts, exports, decorated, hasTemplates } = readDeclarations(
      source,
      statements,
      loads.imports,
      loads.imports.length > 0 || isComponent,
    );
    const hyphenated = new Set(isComponent ? original.match(HYPHENATED)?.map((word) => word.replaceAll('-', '')) : []);
    for (const declaration of isComponent ? declarations : []) {
      // `$store`, `<my-widget>`, `v-auto-focus` and props reach a script's names in spellings of their own.
      const { name, parent, exported, kind } = declaration;
      if (!parent && (exported || kind === 'variable' || hyphenated.has(name.toLowerCase()))) {
        declaration.keep ??= "is in reach of its component's template";
      }
    }
    return {
      declarations,
      imports: loads.imports,
      silent: [...silent, ...loads.silent],
      decorated: decorated || undefined,
      buildsPaths: /\b(__dirname|import\.meta\.(url|dirname)|process\.cwd)\b/.test(source.code) || undefined,
      computedLoad: loads.computed || undefined,
      entry: source.text.startsWith('#!') ? 'an executable script' : undefined,
      script:
        (acts && !exports && !isComponent) || /\brequire\.main\b|\bimport\.meta\.main\b/.test(source.code) || undefined,
      ambient:
        (/\.[cm]?ts$/.test(source.path) && !exports && loads.imports.length === 0 && declarations.length > 0) ||
        /^declare (global|module)\b/m.test(source.code) ||
        undefined,
      markup: isComponent ? markupOf(original) : source.text.match(hasTemplates ? TEMPLATE : TYPE_COMMENT)?.join(' '),
    };
  },

  async link(project) {
    const packages = new Packages(project);
    const resolver = await Resolver.create(project, packages);
    const isLibrary = memoized((path) => packages.isLibrary(packages.around(path)));
    return {
      resolve: (from, wanted) => resolver.resolve(from, wanted),
      mention: (from, token) => resolver.mention(from, token),
      entries: () => findEntries(project, packages, resolver, project.parsedIn(javascript)),
      conventions: () => findConventions(project, packages),
      packageOf: (path) => packages.around(path).folder,
      keeps(path, symbol) {
        if (/\.d\.[cm]?ts$/.test(path)) return 'is in a declaration file';
        if (/(^|\/)(static|public|assets|www)\/(.*\/)?libs?\//.test(path))
          return 'is in what looks like a copied library';
        return symbol.parent && !symbol.hidden && isLibrary(path) ? PUBLIC_API : undefined;
      },
    };
  },
};
