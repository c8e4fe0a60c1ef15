// Tests that live in a source file: Rust's test modules and doc tests, Python's doctests, and vitest's in-source tests.
import { applyEdits, type Edit, isComment, isDocString, parse, type Syntax } from './tree.ts';

export interface InlineTest {
  start: number;
  end: number;
  /** The named items that hold it or that it documents, such as `parser/parse`. Empty at the top of the file. */
  owner: string;
  isDocumentation: boolean;
}

const MAY_HOLD_TESTS = /#\[(cfg\((all\()?test|(\w+::)?test\b)|\/\/[/!].*```|>>> |import\.meta\.vitest/;
const TEST_ATTRIBUTE = /^#\[(cfg\((all\()?test\b|(\w+::)?test\b)/;
const isDocComment = (node: Syntax | undefined): boolean => !!node && isComment(node) && /^\/\/[/!]/.test(node.text);
const isPreamble = (node: Syntax): boolean => node.type === 'attribute_item' || isComment(node);

export const mayHoldTests = (text = ''): boolean => MAY_HOLD_TESTS.test(text);

function pathOf(node: Syntax): string {
  const names = [node, ...node.ancestors].map(
    (each) => (each.field('name') ?? (each.type === 'impl_item' && each.field('type'))) || undefined,
  );
  return names
    .flatMap((name) => name?.text ?? [])
    .reverse()
    .join('/');
}

/** Rust keeps an item's attributes and comments beside it, not in it. Gives each item with those. */
function rustItems(list: Syntax): { item: Syntax; preamble: Syntax[] }[] {
  let preamble: Syntax[] = [];
  return list.children.flatMap((item) => {
    if (isPreamble(item)) {
      preamble.push(item);
      return [];
    }
    const entry = { item, preamble };
    preamble = [];
    const body = item.field('body');
    const isTest = entry.preamble.some(({ text }) => TEST_ATTRIBUTE.test(text));
    return body?.type === 'declaration_list' && !isTest ? [entry, ...rustItems(body)] : [entry];
  });
}

/** Every place that holds tests, and every doc comment, with or without examples. */
function placesIn(root: Syntax): InlineTest[] {
  if (root.type === 'module') {
    return root
      .all()
      .filter(isDocString)
      .map((node) => ({ start: node.start, end: node.end, owner: pathOf(node), isDocumentation: true }));
  }
  if (root.type === 'program') {
    const blocks = root.children.filter((node) => node.field('condition')?.text.includes('import.meta.vitest'));
    return blocks.map(({ start, end }) => ({ start, end, owner: '', isDocumentation: false }));
  }
  return rustItems(root).flatMap(({ item, preamble }): InlineTest[] => {
    const attribute = preamble.find(({ type }) => type === 'attribute_item');
    if (attribute && preamble.some(({ text }) => TEST_ATTRIBUTE.test(text))) {
      return [{ start: attribute.start, end: item.end, owner: pathOf(item.parent ?? root), isDocumentation: false }];
    }
    return ['//!', '///'].map((mark) => {
      const docs = preamble.filter((node) => isDocComment(node) && node.text.startsWith(mark));
      const start = docs[0]?.start ?? attribute?.start ?? item.start;
      const owner =
        mark === '///' ? `${item.type} ${pathOf(item)}` : docs.length > 0 ? `inner ${pathOf(item.parent ?? root)}` : '';
      return { start, end: docs.at(-1)?.end ?? start, owner, isDocumentation: true };
    });
  });
}

const textOf = (root: Syntax, { start, end }: InlineTest): string => root.source.slice(start, end);

export function inlineTestsIn(root: Syntax): InlineTest[] {
  if (!mayHoldTests(root.source)) return [];
  return placesIn(root).filter((place) => !place.isDocumentation || /```|>>> /.test(textOf(root, place)));
}

/** Where a test goes back into the file: at the end of the module or block that held it. */
function endOf(root: Syntax, owner: string): number {
  const body = owner
    ? root.all().find((node) => node.type === 'declaration_list' && pathOf(node) === owner)
    : undefined;
  return body ? body.end - 1 : root.source.length;
}

/** `after`, with the tests of `before` in place of its own. */
export async function withOriginalTests(path: string, before: string, after: string): Promise<string> {
  if (!mayHoldTests(before)) return after;
  const [old, now] = [await parse(path, before), await parse(path, after)];
  if (!old || !now) return after;
  const [originals, current] = [inlineTestsIn(old), inlineTestsIn(now)];
  const code = (tests: InlineTest[]): InlineTest[] => tests.filter(({ isDocumentation }) => !isDocumentation);
  const listed = (root: Syntax, tests: InlineTest[]): string =>
    code(tests)
      .map((test) => textOf(root, test))
      .join('\n');
  const edits: Edit[] = [];
  if (listed(old, originals) !== listed(now, current)) {
    for (const test of code(current)) edits.push({ ...test, text: '' });
    for (const test of code(originals)) {
      const end = endOf(now, test.owner);
      edits.push({ start: end, end, text: `\n${textOf(old, test)}\n` });
    }
  }
  const places = placesIn(now);
  for (const test of originals.filter(({ isDocumentation }) => isDocumentation)) {
    const rank = placesIn(old).filter(({ owner, start }) => owner === test.owner && start < test.start).length;
    const place = places.filter(({ owner, isDocumentation }) => isDocumentation && owner === test.owner)[rank];
    const bare = now
      .all()
      .find((node) => node.type === 'function_definition' && pathOf(node) === test.owner)
      ?.field('body');
    if (place) edits.push({ ...place, text: textOf(old, test) });
    else if (bare) {
      const indent = after.slice(after.lastIndexOf('\n', bare.start) + 1, bare.start);
      if (!indent.trim()) edits.push({ start: bare.start, end: bare.start, text: `${textOf(old, test)}\n${indent}` });
    }
  }
  return applyEdits(after, edits);
}
