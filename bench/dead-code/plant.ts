// Adds code that nothing uses to a project's text. The places are drawn at random, whatever the survey thinks of them.
import { posix } from 'node:path';
import type { Codebase, CodeSymbol } from '../../mcp-server/src/code/index.ts';
import { readSource } from '../../mcp-server/src/code/index.ts';
import { sha256 } from '../../mcp-server/src/platform/hash.ts';

export interface Planted {
  kind: 'file' | 'function' | 'method';
  file: string;
  name: string;
}

interface Dialect {
  name(id: number, isPublic: boolean): string;
  function?(name: string, isPublic: boolean, text: string): string;
  method?(name: string, isPublic: boolean, indent: string): string;
  file(name: string, text: string): [path: string, text: string];
}

const camel = (id: number): string => `retiredStep${id}`;
const snake = (id: number): string => `retired_step${id}`;
const isModule = (text: string): boolean => /^(import|export)\b/m.test(text);

const script = (extension: string): Dialect => ({
  name: camel,
  function: (name, isPublic, text) => `${isPublic && isModule(text) ? 'export ' : ''}function ${name}() { return 1; }`,
  method: (name, isPublic) => `  ${isPublic ? '' : extension === 'js' ? '#' : 'private '}${name}() { return 1; }`,
  file: (name) => [`${name}.${extension}`, `export function ${name}() { return 1; }\n`],
});

const DIALECTS: Record<string, Dialect> = {
  '.js': script('js'),
  '.jsx': script('js'),
  '.ts': script('ts'),
  '.tsx': script('ts'),
  '.py': {
    name: (id, isPublic) => `${isPublic ? '' : '_'}${snake(id)}`,
    function: (name) => `def ${name}():\n    return 1`,
    method: (name, _, indent) => `${indent}def ${name}(self):\n${indent}${indent}return 1`,
    file: (name) => [`${name}.py`, `def ${name}():\n    return 1\n`],
  },
  '.go': {
    name: (id, isPublic) => (isPublic ? `RetiredStep${id}` : camel(id)),
    function: (name) => `func ${name}() int { return 1 }`,
    file: (name, text) => [`${name}.go`, `${/^package \w+/m.exec(text)?.[0]}\n\nfunc ${name}() int { return 1 }\n`],
  },
  '.rs': {
    name: snake,
    function: (name, isPublic) => `${isPublic ? 'pub ' : ''}fn ${name}() -> u8 { 1 }`,
    file: (name) => [`${name}.rs`, `pub fn ${name}() -> u8 { 1 }\n`],
  },
  '.java': {
    name: camel,
    method: (name, isPublic) => `  ${isPublic ? 'public' : 'private'} int ${name}() { return 1; }`,
    file: (name, text) => [
      `R${name.slice(1)}.java`,
      `${/^package .*/m.exec(text)?.[0] ?? ''}\nclass R${name.slice(1)} {}\n`,
    ],
  },
};

function withMethod(
  text: string,
  owner: CodeSymbol,
  write: (indent: string) => string,
  path: string,
): string | undefined {
  const lines = text.split('\n');
  const hasBraces = !path.endsWith('.py');
  const indent = lines
    .slice(owner.nameLine, owner.endLine)
    .find((line) => line.trim())
    ?.match(/^[ \t]+/)?.[0];
  if (hasBraces ? lines[owner.endLine - 1]?.trim() !== '}' : !indent) return undefined;
  return lines.toSpliced(owner.endLine - Number(hasBraces), 0, write(indent ?? '')).join('\n');
}

/**
 * Up to `count` each of files, functions and methods. In an application half are public. In a library all are private,
 * since its public code is not dead.
 */
export function plant(
  codebase: Codebase,
  { count, isLibrary }: { count: number; isLibrary: boolean },
): { planted: Planted[]; texts: Map<string, string> } {
  const planted: Planted[] = [];
  const texts = new Map<string, string>();
  const sources = codebase.files.filter(({ role, path }) => role === 'source' && !path.endsWith('.d.ts'));
  for (const kind of ['file', 'method', 'function'] as const) {
    const shuffled = sources.map(({ path }) => `${sha256(kind + path)}${path}`).sort();
    const goal = planted.length + count;
    for (const path of shuffled.map((each) => each.slice(64))) {
      const dialect = DIALECTS[posix.extname(path)];
      if (!dialect || planted.length === goal) continue;
      const text = texts.get(path) ?? readSource(codebase.root, path) ?? '';
      const isPublic = !isLibrary && (kind === 'file' || planted.length % 2 === 0);
      const name = dialect.name(planted.length, isPublic);
      const owner = codebase.outlines.get(path)?.symbols.find((symbol) => symbol.kind === 'class');
      let [file, changed]: [string, string | undefined] = [path, undefined];
      if (kind === 'file') {
        [file, changed] = dialect.file(name, text);
        file = posix.join(posix.dirname(path), file);
      } else if (kind === 'function')
        changed = dialect.function && `${text}\n\n${dialect.function(name, isPublic, text)}\n`;
      else if (owner && dialect.method) {
        changed = withMethod(text, owner, (indent) => dialect.method?.(name, isPublic, indent) ?? '', path);
      }
      if (changed === undefined) continue;
      texts.set(file, changed);
      planted.push({ kind, file, name });
    }
  }
  return { planted, texts };
}
