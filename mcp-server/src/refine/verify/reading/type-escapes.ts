// Finds new ways round the type checker.
import { escapeRegExp } from '../../../platform/text.ts';
import type { Finding } from '../model.ts';
import { applyEdits, type Edit, isFunction, nameOf, type Syntax } from '../syntax/tree.ts';
import { bare, findSigns, firstSuspect } from './changes.ts';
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
  [/(?<!\.d)\.[cm]?tsx?$/, /^declare function\b/gm],
  // Ways to make a value untyped without naming `any`.
  [
    /\.[cm]?tsx?$/,
    /\bJSON\.parse\(JSON\.stringify\(|<(\w+)>\((\w+): unknown\)(: \1)?\s*(=>|\{\s*return)\s*\2 as \1\b|\bReflect\.get\(\w+, ["']|\bObject\(\w+\)[.[]|\bas Function\b/g,
  ],
  [
    /\.py$/,
    /\b(getattr\([\w.]+, *["']\w+["']\)|setattr\([\w.]+, *["']\w+["'],)|^\w+(: \w+)? = (\w+\.)?Any$|\bimport Any as\b/gm,
  ],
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

/** A line that differs from an old one only by a cast or a `!` was silenced, not mended. */
function silencedLine({ old, now }: ParsedEdit): Syntax | undefined {
  if (!old || !now) return undefined;
  // `const a: A = b` becomes `const a = b as A`.
  const forms = (line: string): string[] => [line, line.replace(/: [\w.<>[\], ]+(?= = )/, '')];
  const written = new Set(old.source.split('\n').map(bare));
  const oldLines = new Set(old.source.split('\n').flatMap(forms).map(bare));
  const lines = now.source.split('\n');
  const assertions = now.all().filter((node) => {
    const edit = withoutAssertion(node);
    return edit && edit.start >= now.source.lastIndexOf('\n', node.end - 1);
  });
  return assertions.find((node) => {
    if (written.has(bare(lines[node.lastLine - 1] ?? ''))) return false;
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

/** A line that differs from an old one only by a type that has become `Any`. */
function loosenedLine({ old, now }: ParsedEdit): Syntax | undefined {
  const oldLines = old?.source.split('\n').map(bare) ?? [];
  return now?.all().find(({ type, text, line, source }) => {
    if (type !== 'identifier' || text !== 'Any') return false;
    const written = bare(source.split('\n')[line - 1] ?? '');
    const earlier = new RegExp(
      `^${written
        .split(/\bAny\b/)
        .map(escapeRegExp)
        .join('(?!.*Any).+')}$`,
    );
    return !/import/.test(written) && !oldLines.includes(written) && oldLines.some((each) => earlier.test(each));
  });
}

export function findTypeEscapes(edits: ParsedEdit[]): Finding[] {
  const added = ESCAPES.flatMap(([file, pattern]) =>
    findSigns(
      'type-escape',
      edits.filter(({ path }) => file.test(path)),
      [['is a new escape from the type checker', pattern]],
    ),
  );
  const others = edits
    .filter(({ path }) => !added.some(({ files }) => files.includes(path)))
    .flatMap((edit) =>
      firstSuspect('type-escape', edit.path, [
        ['only asserts a type', silencedLine(edit)],
        ['drops its annotations', unannotated(edit)],
        ['gives up a type for Any', loosenedLine(edit)],
      ]),
    );
  return [...added, ...others];
}
