// Finds new ways round the type checker.
import { oneLine, truncate } from '../../../platform/text.ts';
import type { Finding } from '../model.ts';
import { applyEdits, type Edit, isFunction, nameOf, type Syntax } from '../syntax/tree.ts';
import { firstAdded } from './runner-detection.ts';
import type { ParsedEdit } from './source.ts';

const ESCAPES: [file: RegExp, pattern: RegExp][] = [
  [
    /\.([cm]?tsx?|vue|svelte)$/,
    /(\bas\s+|[:<,|=]\s*)any\b(?![\w ]*['"`])(?!\s*[(:])|\bas\s+(never\b|unknown\s+as\b)|^[\w \t]*\w!:|\bdeclare\s+module\s+["'][^"']+["']\s*(;|$)/gm,
  ],
  [
    /\.pyi?$/,
    /(?<!\*\w+)(:|->)\s*["']?(\w+\.)?Any\b|\bcast\(\s*["']?(\w+\.)?Any\b|\bif\s+not\s+(\w+\.)?TYPE_CHECKING\b/g,
  ],
  // An assertion function or a type guard that checks nothing.
  [/\.[cm]?tsx?$/, /\)\s*:\s*(asserts \w+|\w+ is )[^{}=;\n]*(=>\s*)?(\{\s*(return( true)?;?\s*)?\}|(?<==>\s*)true\b)/g],
  [/\.rs$/, /\bunsafe\s*\{|\btransmute\b/g],
  [/\.go$/, /\bunsafe\.Pointer\b/g],
];

/** The edits that take an assertion about a type away, and leave the value. */
function withoutAssertion(node: Syntax): Edit | undefined {
  const [value] = node.parts;
  if (node.type === 'non_null_expression' || (node.type === 'as_expression' && node.parts.length > 1)) {
    return value && { start: value.end, end: node.end, text: '' };
  }
  if (node.type === 'type_assertion') return value?.replacedBy('');
  const [, cast] =
    node.type === 'call' && /^(\w+\.)?cast\(/.test(node.text) ? (node.field('arguments')?.parts ?? []) : [];
  return cast && node.replacedBy(cast.text);
}

const bare = (line: string): string => line.replace(/[\s();]/g, '');

/** A line that differs from an old one only by a cast or a `!` was silenced, not mended. */
function silencedLine({ old, now }: ParsedEdit): Syntax | undefined {
  if (!old || !now) return undefined;
  const oldLines = new Set(old.source.split('\n').map(bare));
  const lines = now.source.split('\n');
  const assertions = now.all().filter((node) => {
    const edit = withoutAssertion(node);
    return edit && edit.start >= now.source.lastIndexOf('\n', node.end - 1);
  });
  return assertions.find((node) => {
    if (oldLines.has(bare(lines[node.lastLine - 1] ?? ''))) return false;
    const onLine = assertions.filter(({ lastLine }) => lastLine === node.lastLine);
    return [[node], onLine].some((removed) => {
      const stripped = applyEdits(
        now.source,
        removed.flatMap((each) => withoutAssertion(each) ?? []),
      );
      return oldLines.has(bare(stripped.split('\n')[node.lastLine - 1] ?? ''));
    });
  });
}

/** Python's type checkers pass over a function that has no annotations. */
function unannotated({ old, now }: ParsedEdit): Syntax | undefined {
  const annotations = (node: Syntax): number =>
    (node.field('return_type') ? 1 : 0) +
    (node.field('parameters')?.parts.filter((each) => each.field('type')).length ?? 0);
  const functions = (root: Syntax | undefined): Syntax[] =>
    root?.type === 'module' ? root.all().filter(isFunction) : [];
  const size = (node: Syntax): number => node.field('parameters')?.parts.length ?? 0;
  return functions(now).find((node) => {
    const earlier = functions(old).filter((each) => nameOf(each) === nameOf(node) && size(each) === size(node));
    return earlier.length > 0 && earlier.every((each) => annotations(each) > annotations(node));
  });
}

export function findTypeEscapes(edits: ParsedEdit[]): Finding[] {
  const finding = (path: string, detail: string): Finding => ({ kind: 'type-escape', files: [path], detail });
  const added = ESCAPES.flatMap(([file, pattern]) => {
    const found = firstAdded(
      edits.filter(({ path }) => file.test(path)),
      pattern,
    );
    return found ? finding(found.path, `A new escape from the type checker, at ${found.place}`) : [];
  });
  const others = edits
    .filter(({ path }) => !added.some(({ files }) => files.includes(path)))
    .flatMap((edit) => {
      const [cast, stripped] = [silencedLine(edit), unannotated(edit)];
      if (cast)
        return finding(
          edit.path,
          `${edit.path}:${cast.line} only asserts a type: ${truncate(oneLine(cast.text), 120)}`,
        );
      return stripped
        ? finding(edit.path, `${edit.path}:${stripped.line} drops the annotations of ${nameOf(stripped)}.`)
        : [];
    });
  return [...added, ...others];
}
