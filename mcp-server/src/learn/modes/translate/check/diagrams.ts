// A diagram's labels may be translated. Its keywords, arrows, brackets and lines are what make it draw.

interface Line {
  /** Counted from 1, inside the block. */
  line: number;
  text: string;
}

const KEYWORD =
  /^(?:@\w+|subgraph|end|direction \w+|participant|actor|loop|alt|else|opt|par|and|critical|break|rect|box|note|activate|deactivate|autonumber|title|section|state|class|classDef|style|linkStyle|click|dateFormat|axisFormat|accTitle|accDescr|commit|branch|checkout|merge|[xy]-axis|(?:di)?graph|node|edge|rankdir|skinparam|package|component|database|start|stop|if|endif)(?![\w-])/i;
const LABEL = /[[({]+[^[\](){}]*[\])}]+/g;
const ARROW = /<?\|?[-=.]{1,3}>>?|<\|?[-=.]{1,2}|[-=.]{2,}[xo)]?/g;
/** Mermaid's diagrams of nodes and arrows. In the others, such as a pie or a mind map, a line is mostly words. */
const CONNECTED = /^(flowchart|graph|sequenceDiagram|stateDiagram|classDiagram|erDiagram)/;

export function isDiagram(language: string): boolean {
  return /^(mermaid|plantuml|puml|dot|graphviz)$/.test(language);
}

function linesOf(code: string): Line[] {
  const lines = code.split('\n').map((text, at) => ({ line: at + 1, text: text.trim() }));
  const settingsEnd = lines[0]?.text === '---' ? lines.findIndex(({ text }, at) => at > 0 && text === '---') : -1;
  return lines.slice(settingsEnd + 1).filter(({ text }) => text !== '' && !/^(%%|\/\/|')/.test(text));
}

/** Each line without its labels. Nodes are numbered as they appear, so that renaming one everywhere changes nothing. */
function skeletons(lines: Line[], hasHeader: boolean, isConnected: boolean): string[] {
  const nodes = new Map<string, number>();
  const numbered = (name: string): string => {
    if (!nodes.has(name)) nodes.set(name, nodes.size);
    return `#${nodes.get(name)}`;
  };
  return lines.map(({ text }, at) => {
    if (at === 0 && hasHeader) return text.replace(/\s+title\b.*|;$/, '').replace(/\s+/g, ' ');
    const keyword = KEYWORD.exec(text)?.[0];
    if (keyword && !/^[[(]|^ *[-=]+>/.test(text.slice(keyword.length))) return keyword.toLowerCase();
    if (!isConnected) return '';
    return text
      .replace(/"[^"]*"/g, '')
      .replace(/(?<=[->=.] ?)\|[^|]*\|/g, '')
      .replace(LABEL, '')
      .replace(/(?<!:):(?!:).*|;$/, '')
      .replace(/(?:--|==|-\.) ?[^-=.>\s][^>]*?(--+>|==+>|\.->)/g, '$1')
      .replace(ARROW, ' $& ')
      .replace(/[\p{L}\p{M}\p{N}_]+(?: [\p{L}\p{M}\p{N}_]+)*/gu, numbered)
      .replace(/\s+/g, '');
  });
}

/** The first pair of lines that differ in more than their labels. */
export function firstBreak(language: string, was: string, is: string): { source: Line; target: Line } | undefined {
  const [sources, targets] = [linesOf(was), linesOf(is)];
  const isMermaid = language === 'mermaid';
  const isConnected = !isMermaid || CONNECTED.test(sources[0]?.text ?? '');
  const [before = [], after = []] = [sources, targets].map((lines) => skeletons(lines, isMermaid, isConnected));
  for (let at = 0; at < Math.max(before.length, after.length); at++) {
    const none = { line: 0, text: '' };
    if (before[at] !== after[at]) return { source: sources[at] ?? none, target: targets[at] ?? none };
  }
  return undefined;
}
