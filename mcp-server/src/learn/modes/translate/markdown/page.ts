import type { Dialect } from './dialect.ts';

/** What a translation must carry over from inside a block, wherever in the block its grammar puts it. */
export interface Mark {
  kind:
    | 'link'
    | 'image'
    | 'code'
    | 'tag'
    | 'expression'
    | 'formula'
    | 'script'
    | 'footnote'
    | 'strong'
    | 'emphasis'
    | 'delete';
  value: string;
  line: number;
  /** For a link or image: offsets between which its address is written. */
  range?: [start: number, end: number];
}

export type BlockKind =
  | 'heading'
  | 'paragraph'
  | 'code'
  | 'list'
  | 'item'
  | 'table'
  | 'row'
  | 'cell'
  | 'quote'
  | 'admonition'
  | 'html'
  | 'rule'
  | 'footnote';

export interface Block {
  kind: BlockKind;
  /** What may not change about it, in words: `level 2`, `numbered from 1`, `:::tip`. */
  shape: string;
  line: number;
  /** Its own words. Code, addresses and expressions stand in it as `OPAQUE`. */
  prose: string;
  marks: Mark[];
  children: Block[];
  inList?: boolean;
  code?: { text: string; info: string; closed: boolean };
  /** `braced` says that its id is written as a bare `{#id}`. */
  heading?: { title: string; id: string; explicit: boolean; braced?: boolean; aliases: string[] };
}

/** A heading and, as its children, all up to the next heading. The first section is what precedes any heading. */
export interface Section extends Block {
  start: number;
}

export interface FrontMatterData {
  data: Record<string, unknown>;
  end: number;
  lineOf(path: (string | number)[]): number;
}

export interface Page {
  text: string;
  dialect: Dialect;
  frontMatter: FrontMatterData | null;
  sections: Section[];
  /** Each id that a link can name, with the heading that it belongs to, if any. */
  anchors: Map<string, Block | null>;
  links: Mark[];
}

export const OPAQUE = '\uFFFC';
/** Around the words of a link to another site, which are often a title or a name. */
export const LINK_START = '\uFFF9';
export const LINK_END = '\uFFFB';

export function newBlock(kind: BlockKind, line: number, shape = ''): Block {
  return { kind, shape, line, prose: '', marks: [], children: [] };
}

export function readable(prose: string): string {
  return prose
    .replace(/[\uFFF9\uFFFB]/g, '')
    .replaceAll(OPAQUE, '…')
    .replace(/\s+/g, ' ')
    .trim();
}

/** How a section is named in a message, a brief and the ledger. */
export function sectionName(section: Block): string {
  return section.heading?.title ?? '(top)';
}

/** The block and all blocks inside it. */
export function flatten(block: Block): Block[] {
  return [block, ...block.children.flatMap(flatten)];
}
