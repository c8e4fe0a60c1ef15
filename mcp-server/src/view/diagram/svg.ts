// A diagram as SVG that needs no script and loads nothing. The layout is beautiful-mermaid's.
import { groupBy } from '../../platform/collections.ts';
import { DeadlineExceeded, withDeadline } from '../../platform/deadline.ts';
import { escapeHtml, Html, html } from '../../platform/html.ts';
import { type Arrow, type Diagram, DiagramError, type Flowchart } from './model.ts';

export interface Decorations {
  /** What a screen reader says. */
  title: string;
  linkOf?(boxId: string): string | undefined;
  /** A CSS class for an arrow. */
  classOf?(arrow: Arrow): string | undefined;
}

export type DrawDiagram = (diagram: Diagram, decorations: Decorations) => Html;

/** The renderer's colours, from those of the page. A wide diagram shrinks a little, and then scrolls. */
export const DIAGRAM_STYLE = `
.diagram{overflow-x:auto}.diagram svg{display:block;margin:auto;height:auto;width:100%;--bg:var(--page);--fg:var(--text);
--_text:var(--text);--_text-sec:var(--muted);--_text-muted:var(--muted);--_text-faint:var(--muted);--_line:var(--muted);
--_arrow:var(--muted);--_node-fill:var(--panel);--_node-stroke:var(--muted);--_group-fill:var(--page);
--_group-hdr:var(--panel);--_inner-stroke:var(--line);--_key-badge:var(--line)}
.diagram .mono{font-family:ui-monospace,monospace}.diagram a g{--_text:var(--accent)}
.diagram a:hover g,.diagram a:focus-visible g{--_node-stroke:var(--accent);--_node-fill:var(--page)}
`;

const SMALLEST_SCALE = 0.72;
const PRIVATE_USE = 0xe000;
/** The renderer merges arrows that have no label, and then runs them behind boxes, which shows links that are not there. */
const NO_LABEL = '\u200b';
const EMPTY_LABEL_ELEMENT = /<g class="edge-label"[^>]* data-label="\u200b">.*?<\/g>/gs;
const DRAWN_KINDS = /^(?:sequenceDiagram|classDiagram|erDiagram|stateDiagram(?:-v2)?)$/;
const BOX_ELEMENT = /<g class="(?:node|actor|class-node)" data-id="([^"]*)".*?\n<\/g>/gs;
const ARROW_ELEMENT = /class="(edge|message|class-relationship)" data-from="([^"]*)" data-to="([^"]*)"/g;

/** The renderer has no escapes, so each sign that it would act on goes through it as a private-use character. */
function hideSigns(label: string): string {
  const hidden = label.replace(/[[\](){}|*~"&<>\\]/g, (sign) => String.fromCharCode(PRIVATE_USE + sign.charCodeAt(0)));
  return `"${hidden.replace(/\r\n?|[\n\u2028\u2029]/g, '<br>')}"`;
}

function showSigns(svg: string): string {
  return svg.replace(/[\ue020-\ue07e]/g, (hidden) =>
    escapeHtml(String.fromCharCode(hidden.charCodeAt(0) - PRIVATE_USE)),
  );
}

function writeFlowchart({ direction, boxes, arrows }: Flowchart, nameOf: (id: string) => string): string {
  const members = groupBy(boxes, ([, { group }]) => group ?? '');
  const declare = (group: string): string[] =>
    (members.get(group) ?? []).flatMap(([id, { label, isGroup, brackets = ['(', ')'] }]) =>
      isGroup
        ? [`subgraph ${nameOf(id)} [${hideSigns(label)}]`, ...declare(id), 'end']
        : `${nameOf(id)}${brackets[0]}${hideSigns(label)}${brackets[1]}`,
    );
  const lines = arrows.map(({ from, to, heads, isDotted, label }) => {
    const shaft = heads === 'none' ? (isDotted ? '-.-' : '---') : isDotted ? '-.->' : '-->';
    return `${nameOf(from)} ${heads === 'both' ? '<' : ''}${shaft}|${hideSigns(label || NO_LABEL)}| ${nameOf(to)}`;
  });
  return [`flowchart ${direction}`, ...declare(''), ...lines].join('\n');
}

function decorate(svg: string, diagram: Diagram, nameOf: (id: string) => string, decorations: Decorations): string {
  const ids = new Map([...diagram.boxes.keys()].map((id) => [nameOf(id), id]));
  const pairOf = (a: string, b: string): string => (diagram.kind === 'class' ? [a, b].sort() : [a, b]).join(' ');
  const waiting = groupBy(diagram.arrows, ({ from, to }) => pairOf(nameOf(from), nameOf(to)));
  return svg
    .replace(BOX_ELEMENT, (element, name: string) => {
      const link = decorations.linkOf?.(ids.get(name) ?? '');
      return link ? `<a href="${escapeHtml(link)}">${element}</a>` : element;
    })
    .replace(ARROW_ELEMENT, (attributes, kind: string, from: string, to: string) => {
      const arrow = waiting.get(pairOf(from, to))?.shift();
      const added = arrow && decorations.classOf?.(arrow);
      return added ? attributes.replace(kind, `${kind} ${added}`) : attributes;
    });
}

/** The renderer takes a while to load. The function that this gives throws a `DiagramError`. */
export async function loadDiagramRenderer(): Promise<DrawDiagram> {
  const { renderMermaidSVG } = await import('beautiful-mermaid');
  const layOut = (source: string): string => {
    const options = { padding: 8, nodeSpacing: 22, layerSpacing: 40 };
    try {
      return withDeadline('laying it out', () => renderMermaidSVG(source, options), { ms: 30_000 });
    } catch (error) {
      throw new DiagramError(error instanceof DeadlineExceeded ? 'laying it out took too long' : 'its layout failed');
    }
  };
  return (diagram, decorations) => {
    const numbers = new Map([...diagram.boxes.keys()].map((id, at) => [id, `n${at}`]));
    const nameOf = (id: string): string => (diagram.kind === 'flowchart' && numbers.get(id)) || id;
    const source = diagram.kind === 'flowchart' ? writeFlowchart(diagram, nameOf) : diagram.source;
    if (diagram.kind !== 'flowchart' && !DRAWN_KINDS.test(source.split('\n', 1)[0] ?? '')) {
      throw new DiagramError('only flowcharts and sequence, class, state and entity diagrams are drawn');
    }
    const svg = layOut(source);
    const [, viewBox = '', width = '0'] = /viewBox="(\S+ \S+ ([\d.]+) [\d.]+)"/.exec(svg) ?? [];
    if (!(Number(width) > 0)) throw new DiagramError('it holds nothing to draw');
    // Its own style sheet would fetch a font.
    const body = svg.slice(svg.indexOf('</style>') + '</style>'.length).replace(EMPTY_LABEL_ELEMENT, '');
    const size = `max-width:${Math.ceil(Number(width))}px;min-width:${Math.ceil(Number(width) * SMALLEST_SCALE)}px`;
    const drawing = new Html(showSigns(decorate(body, diagram, nameOf, decorations)));
    return html`<div class="diagram" tabindex="0"><svg viewBox="${viewBox}" style="${size}" role="group" aria-label="${decorations.title}">${drawing}</div>`;
  };
}
