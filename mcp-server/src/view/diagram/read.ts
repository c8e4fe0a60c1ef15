import {
  type Diagram,
  DiagramError,
  type Graph,
  type OtherDiagram,
  plainLabel,
  type Statement,
  unreadable,
} from './model.ts';
import { readFlowchart } from './read-flowchart.ts';

const MAX_CHARACTERS = 20_000;
const MAX_LINE = 2000;
const MAX_ARROWS = 150;
const FLOWCHART = /^(?:flowchart|graph)(?:\s+(TD|TB|LR|BT|RL))?\s*(?:;\s*|$)/i;
const NAME = String.raw`[\p{L}\p{N}_](?:[\p{L}\p{N}_./]|-(?=[\p{L}\p{N}_])(?!x))*`;
const PARTICIPANT = new RegExp(String.raw`^(?:create\s+)?(participant|actor)\s+(${NAME})(?:\s+as\s+(.+))?$`, 'u');
const MESSAGE = new RegExp(String.raw`^(${NAME})\s*(<<)?(--?)(>>?|[x)])\s*([+-]?)\s*(${NAME})\s*(?::\s*(.*))?$`, 'u');
const SEQUENCE_WORD =
  /^(?:note|loop|alt|else|opt|par|and|critical|option|break|rect|box|end|(?:de)?activate|destroy|autonumber|title|links?|accTitle|accDescr)\b/i;
const RELATION =
  /^([\p{L}\p{N}_]+)(?:~\S*~)?\s*("[^"]*")?\s*(<\|?|\*|o)?(--|\.\.)(\|?>|\*|o(?=\s))?\s*("[^"]*")?\s*([\p{L}\p{N}_]+)(?:~\S*~)?\s*(?::\s*(.*))?$/u;

/** Without front matter, comments and blank lines. */
export function statementsOf(source: string): Statement[] {
  const lines = source.split('\n').map((text, at) => ({ line: at + 1, text: text.trim() }));
  const settingsEnd = lines[0]?.text === '---' ? lines.findIndex(({ text }, at) => at > 0 && text === '---') : -1;
  return lines.slice(settingsEnd + 1).filter(({ text }) => text !== '' && !text.startsWith('%%'));
}

function mention({ boxes }: Graph, ...ids: string[]): void {
  for (const id of ids) if (!boxes.has(id)) boxes.set(id, { label: id });
}

/** Adds what one statement says to the graph, and gives the statement in a form that the renderer knows. */
type StatementReader = (graph: Graph, statement: Statement) => string;

const readSequenceStatement: StatementReader = (graph, statement) => {
  const { line, text } = statement;
  const [, kind, id, label] = PARTICIPANT.exec(text) ?? [];
  if (id) {
    graph.boxes.set(id, { label: plainLabel(label ?? id) });
    return `${kind} ${id} as ${label ?? id}`;
  }
  const [, from, tail, shaft, head, activation, to, words] = MESSAGE.exec(text) ?? [];
  if (from && to) {
    const isReply = shaft === '--';
    mention(graph, from, to);
    graph.arrows.push({ from, to, line, heads: tail ? 'both' : 'one', isDotted: isReply, isReply, label: words });
    return `${from} ${shaft}${head} ${activation}${to}: ${words || '\u200b'}`;
  }
  if (SEQUENCE_WORD.test(text)) return text;
  throw unreadable(statement);
};

const readClassStatement: StatementReader = (graph, statement) => {
  const { line, text } = statement;
  const [, left, leftCount, tail = '', shaft, head = '', rightCount, right, label] = RELATION.exec(text) ?? [];
  if (!left || !right) {
    if (/^[^:(]*[\p{L}\p{N}\s|*"](?:--|(?<!\.)\.\.(?!\.))/u.test(text)) throw unreadable(statement);
    mention(graph, ...(/^class\s+([\p{L}\p{N}_]+)/u.exec(text)?.slice(1) ?? []));
    return text;
  }
  mention(graph, left, right);
  // An arrow's head is at the class that is used, and a diamond is at the class that holds the other.
  const [from, to] = tail.startsWith('<') || /[*o]/.test(head) ? [right, left] : [left, right];
  const heads = Boolean(tail) === Boolean(head) ? 'none' : 'one';
  graph.arrows.push({ from, to, line, heads, isDotted: shaft === '..', label });
  const marks = heads === 'none' ? '--' : `${tail}${shaft}${head}`;
  return [left, leftCount, marks, rightCount, right, label && `: ${label}`].filter(Boolean).join(' ');
};

function readOther(header: string, body: Statement[]): OtherDiagram {
  const kind = /^sequenceDiagram\b/.test(header) ? 'sequence' : /^classDiagram\b/.test(header) ? 'class' : 'other';
  const graph: Graph = { boxes: new Map(), arrows: [] };
  const read = { sequence: readSequenceStatement, class: readClassStatement, other: undefined }[kind];
  const lines = body.map((statement) =>
    read ? read(graph, { ...statement, text: statement.text.replace(/;$/, '') }) : statement.text,
  );
  return { kind, ...graph, source: [read ? `${kind}Diagram` : header, ...lines].join('\n') };
}

/** Throws a `DiagramError` unless every arrow of a flowchart, a sequence diagram or a class diagram was read. */
export function readMermaid(source: string): Diagram {
  const [header, ...body] = statementsOf(source);
  if (!header) throw new DiagramError('it is empty');
  if (source.length > MAX_CHARACTERS || [header, ...body].some(({ text }) => text.length > MAX_LINE)) {
    throw new DiagramError(`it has more than ${MAX_CHARACTERS} characters, or ${MAX_LINE} on one line`);
  }
  const [opening, direction = 'TD'] = FLOWCHART.exec(header.text) ?? [];
  if (!opening && /^(?:flowchart|graph)\b/i.test(header.text)) throw unreadable(header);
  const diagram = opening
    ? readFlowchart(direction.toUpperCase(), [{ ...header, text: header.text.slice(opening.length) }, ...body])
    : readOther(header.text, body);
  if (diagram.arrows.length > MAX_ARROWS) throw new DiagramError(`it has more than ${MAX_ARROWS} arrows`);
  return diagram;
}
