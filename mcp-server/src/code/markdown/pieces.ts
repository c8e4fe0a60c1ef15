// The parser's time grows faster than its input, so a long page is parsed in pieces and the trees are joined.
import type { Nodes, Root, RootContent } from 'mdast';
import { Refusal } from '../../platform/errors.ts';
import { countBreaks } from '../../platform/text.ts';

type Parse = (text: string) => Root;

const PIECE_LENGTH = 12_000;
const LABEL = /\[((?:\\.|[^[\]\\]){1,999})\]/g;
const DEFINITION = /^[ \t>]*\[((?:\\.|[^[\]\\\n]){1,999})\]:/gm;

function identifier(label = ''): string {
  return label
    .replace(/[\t\n ]+/g, ' ')
    .trim()
    .toLowerCase()
    .toUpperCase()
    .toLowerCase();
}

function moveNode(node: Nodes, offset: number, lines: number, defined: Set<string>): void {
  for (const point of node.position ? [node.position.start, node.position.end] : []) {
    point.line += lines;
    point.offset = (point.offset ?? 0) + offset;
  }
  if (node.type === 'definition') defined.add(node.identifier);
  if (node.type === 'footnoteDefinition') defined.add(`^${node.identifier}`);
  if ('children' in node) for (const child of node.children) moveNode(child, offset, lines, defined);
}

/** Brackets are a reference only if their label is defined, which may be in another piece. */
function standIns(piece: string, labels: Set<string>): string {
  if (labels.size === 0) return '';
  const used = new Set([...piece.matchAll(LABEL)].map(([, label]) => identifier(label)));
  return [...used].map((label) => (labels.has(label) ? `[${label}]: x\n\n` : '')).join('');
}

/** The nodes of `piece`, or undefined if something in it is still open at its end, such as a code fence. */
function closedNodes(parse: Parse, before: string, piece: string, after: string): RootContent[] | undefined {
  try {
    const { children } = parse(`${before}${piece}# end\n\n${after}`);
    const end = children.findIndex(({ position }) => position?.start.offset === before.length + piece.length);
    return children[end]?.type === 'heading' ? children.slice(0, end) : undefined;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return undefined;
  }
}

function parseAssuming(
  text: string,
  parse: Parse,
  labels: Set<string>,
  pieceLength: number,
): { tree: Root; defined: Set<string> } {
  const tree: Root = { type: 'root', children: [] };
  const defined = new Set<string>();
  const frontMatter = /^(---|\+\+\+)[ \t]*\n[\s\S]*?\n\1[ \t]*\n/.exec(text)?.[0].length ?? 0;
  const cut = /\n\n(?=[#\p{L}])/gu;
  for (let start = 0, line = 0, length = pieceLength + frontMatter; start < text.length; ) {
    cut.lastIndex = start + length;
    const end = cut.test(text) ? cut.lastIndex : text.length;
    if (start === 0 && end === text.length) return { tree: parse(text), defined: labels };
    const piece = text.slice(start, end);
    // Front matter must come first, and the last piece may end inside a fence.
    const [before, after] = start === 0 ? ['', standIns(piece, labels)] : [standIns(piece, labels), ''];
    const nodes = end === text.length ? parse(before + piece).children : closedNodes(parse, before, piece, after);
    if (!nodes) {
      length = 2 * piece.length;
      continue;
    }
    for (const node of nodes.filter(({ position }) => (position?.start.offset ?? 0) >= before.length)) {
      moveNode(node, start - before.length, line - countBreaks(before), defined);
      tree.children.push(node);
    }
    [start, line, length] = [end, line + countBreaks(piece), pieceLength];
  }
  return { tree, defined };
}

/** The tree that `parse` gives for the whole text, or the error that it throws. A `Refusal` ends it at once. */
export function parseInPieces(text: string, parse: Parse, pieceLength = PIECE_LENGTH): Root {
  if (text.length < 2 * pieceLength) return parse(text);
  const guessed = new Set([...text.matchAll(DEFINITION)].map(([, label]) => identifier(label)));
  try {
    const { tree, defined } = parseAssuming(text, parse, guessed, pieceLength);
    const right = defined.size === guessed.size && [...defined].every((label) => guessed.has(label));
    return right ? tree : parseAssuming(text, parse, defined, pieceLength).tree;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return parse(text);
  }
}
