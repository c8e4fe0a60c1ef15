// A diagram of boxes and arrows, whether code made it or it was read from Mermaid.

export interface Box {
  /** Plain text, in one or more lines. */
  label: string;
  /** Mermaid's brackets around the label, which give the box its shape. */
  brackets?: [open: string, close: string];
  /** The id of the group that it lies in. */
  group?: string;
  /** It holds other boxes. */
  isGroup?: boolean;
}

export interface Arrow {
  from: string;
  to: string;
  /** Which ends have a head: `to`, both or neither. */
  heads: 'one' | 'both' | 'none';
  isDotted?: boolean;
  /** It answers a message that went the other way. */
  isReply?: boolean;
  label?: string;
  /** Counted from 1, inside the Mermaid source. */
  line?: number;
}

export interface Graph {
  /** By id. */
  boxes: Map<string, Box>;
  arrows: Arrow[];
}

export interface Flowchart extends Graph {
  kind: 'flowchart';
  direction: string;
}

/** Any other kind is drawn from its Mermaid `source`. Only sequence and class diagrams have their arrows read. */
export interface OtherDiagram extends Graph {
  kind: 'sequence' | 'class' | 'other';
  source: string;
}

export type Diagram = Flowchart | OtherDiagram;

export interface Statement {
  line: number;
  text: string;
}

/** A diagram that cannot be read or drawn. The message completes "because". */
export class DiagramError extends Error {
  constructor(
    message: string,
    readonly line = 1,
  ) {
    super(message);
  }
}

export function unreadable({ line, text }: Statement): DiagramError {
  return new DiagramError(`${JSON.stringify(text.slice(0, 80))} is not understood`, line);
}

/** A label without Mermaid's quotes and formatting. */
export function plainLabel(written: string): string {
  return written
    .replace(/^\s*"(.*)"\s*$/s, '$1')
    .replace(/<br\s*\/?>|\\n/gi, '\n')
    .replace(/<\/?(?:b|i|em|strong|code|small)>|\*\*|`/gi, '')
    .replaceAll('#quot;', '"')
    .trim();
}
