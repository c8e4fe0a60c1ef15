// The renderer's own parser skips what it does not know, such as `a-->b`. This one reads every arrow, or throws.
import { type Arrow, type Box, DiagramError, type Flowchart, plainLabel, type Statement, unreadable } from './model.ts';

const BRACKETS: [open: string, close: string][] = [
  ['(((', ')))'],
  ['([', '])'],
  ['((', '))'],
  ['[[', ']]'],
  ['[(', ')]'],
  ['{{', '}}'],
  ['[', ']'],
  ['(', ')'],
  ['{', '}'],
  ['>', ']'],
];
const ID = /^[\p{L}\p{N}_.](?:[\p{L}\p{N}_/]|[.-](?=[\p{L}\p{N}_]))*/u;
const PLAIN_ARROW = /^([<xo])?(-{2,}[>xo]|-{3,}|={2,}[>xo]|={3,}|-\.+-[>xo]?|~{3,})(?:\s*\|("[^"]*"|[^|]*)\|)?/;
const ARROW_AROUND_TEXT = /^([<xo])?(?:--|==|-\.)\s*("[^"]*"|.+?)\s*(-{2,}[>xo]|-{3,}|={2,}[>xo]|={3,}|\.+-[>xo]?)/;
/** Colours are dropped, since the page has a light and a dark look of its own. */
const ONLY_LOOKS = /^(?:(?:classDef|class|style|linkStyle|click|direction) +[^\s&=-]|acc(?:Title|Descr)\b)[^;]*/;

class FlowchartReader {
  readonly boxes = new Map<string, Box>();
  readonly arrows: Arrow[] = [];
  private readonly openGroups: string[] = [];
  private statement: Statement = { line: 1, text: '' };
  private rest = '';

  readLine(statement: Statement): void {
    this.statement = statement;
    this.rest = statement.text;
    while (this.rest) {
      if (this.take(/^subgraph\s/)) this.openGroup();
      else if (this.take(/^end(?=\s*(?:;|$))/)) this.openGroups.pop();
      else if (!this.take(ONLY_LOOKS)) this.readChain();
      if (!this.take(/^(?:%%.*|;+(?:\s*%%.*)?|$)/)) throw unreadable(statement);
    }
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    const found = pattern.exec(this.rest);
    if (found) this.rest = this.rest.slice(found[0].length).trimStart();
    return found;
  }

  private openGroup(): void {
    const title = this.take(/^[^;]*/)?.[0].trim() ?? '';
    const [, id = title, label = title] = /^(\S+?)\s*\[(.*)\]$/.exec(title) ?? [];
    if (this.boxes.get(id)?.isGroup) throw new DiagramError(`two subgraphs are called ${id}`, this.statement.line);
    this.boxes.set(id, { label: plainLabel(label), isGroup: true, group: this.openGroups.at(-1) });
    this.openGroups.push(id);
  }

  private readChain(): void {
    let sources = this.readBoxes();
    for (let arrow = this.readArrow(); arrow; arrow = this.readArrow()) {
      const targets = this.readBoxes();
      if (arrow !== 'invisible') {
        for (const from of sources) for (const to of targets) this.arrows.push({ ...arrow, from, to });
      }
      sources = targets;
    }
  }

  private readArrow(): Omit<Arrow, 'from' | 'to'> | 'invisible' | undefined {
    const plain = this.take(PLAIN_ARROW);
    const around = plain ? null : this.take(ARROW_AROUND_TEXT);
    const [tail, shaft, label] = plain ? [plain[1], plain[2], plain[3]] : [around?.[1], around?.[3], around?.[2]];
    if (!shaft) return undefined;
    if (shaft.startsWith('~')) return 'invisible';
    const heads = !/[>xo]$/.test(shaft) ? 'none' : tail ? 'both' : 'one';
    return { heads, isDotted: shaft.includes('.'), label: label && plainLabel(label), line: this.statement.line };
  }

  private readBoxes(): string[] {
    const ids = [this.readBox()];
    while (this.take(/^&/)) ids.push(this.readBox());
    return ids;
  }

  private readBox(): string {
    const id = this.take(ID)?.[0];
    if (!id) throw unreadable(this.statement);
    const box = this.boxes.get(id) ?? { label: id };
    this.boxes.set(id, box);
    if (!box.isGroup) box.group ??= this.openGroups.at(-1);
    const brackets = BRACKETS.find(([open]) => this.rest.startsWith(open));
    if (brackets) {
      const [open, close] = brackets;
      const inside = this.rest.slice(open.length);
      const end = inside.indexOf(close, /^\s*"[^"]*"/.exec(inside)?.[0].length);
      if (end < 0) throw unreadable(this.statement);
      Object.assign(box, { label: plainLabel(inside.slice(0, end)), brackets });
      this.rest = inside.slice(end + close.length).trimStart();
    }
    this.take(/^:::\w+(?:-\w+)*/);
    return id;
  }
}

export function readFlowchart(direction: string, statements: Statement[]): Flowchart {
  const reader = new FlowchartReader();
  for (const statement of statements) reader.readLine(statement);
  return { kind: 'flowchart', direction, boxes: reader.boxes, arrows: reader.arrows };
}
