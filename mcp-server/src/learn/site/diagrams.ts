// A note's Mermaid diagram, drawn, with what the code says of each arrow today.
import { type Html, type HtmlValue, html } from '../../platform/html.ts';
import { plural } from '../../platform/text.ts';
import { DiagramError } from '../../view/diagram/model.ts';
import { readMermaid } from '../../view/diagram/read.ts';
import type { DrawDiagram } from '../../view/diagram/svg.ts';
import type { ArrowChecker, CheckedArrow } from '../modes/understand/system/arrows.ts';
import { arrowName } from '../modes/understand/system/diagrams.ts';
import type { SiteLinks } from './links.ts';

const STATUS_WORDS = { confirmed: 'confirmed in the code', refuted: 'not in the code', unchecked: 'not checked' };

function findings(arrows: CheckedArrow[], links: SiteLinks): HtmlValue {
  if (arrows.length === 0) return html`<figcaption>Code has checked nothing in this diagram.</figcaption>`;
  const counts = Object.entries(STATUS_WORDS).map(([status, words]) => {
    const { length } = arrows.filter((each) => each.status === status);
    return length > 0 && html` <span class="key ${status}">${length} ${words}</span>`;
  });
  const rows = arrows.map((each) => {
    const finding =
      each.status === 'confirmed'
        ? html`<a href="${links.line(each.evidence.path, each.evidence.line)}">${each.evidence.path}:${each.evidence.line}</a>`
        : `${each.status === 'refuted' ? 'Not in the code' : 'Not checked'}: ${each.reason}.`;
    return html`<li><span class="key ${each.status}">${arrowName(each)}</span> ${finding}</li>`;
  });
  const open = arrows.some(({ status }) => status === 'refuted') && html` open`;
  return html`<figcaption><details${open}><summary>${plural(arrows.length, 'arrow')}:${counts}</summary><ul>${rows}</ul></details></figcaption>`;
}

/** Without a `checker`, as in a translation, it is only drawn. One that cannot be drawn is shown as written. */
export function diagramFigure(source: string, draw: DrawDiagram, links: SiteLinks, checker?: ArrowChecker): Html {
  try {
    const diagram = readMermaid(source);
    const checked = checker?.check(diagram);
    const drawing = draw(diagram, {
      title: 'A diagram from the note',
      linkOf(id) {
        const [place, other] = checked?.ends.get(id)?.places ?? [];
        return place && !other ? links.place(place) : undefined;
      },
      classOf: (arrow) => checked?.arrows.find((each) => each.arrow === arrow)?.status,
    });
    return html`<figure>${drawing}${checked && findings(checked.arrows, links)}</figure>`;
  } catch (error) {
    if (!(error instanceof DiagramError)) throw error;
    return html`<figure><pre><code>${source}</code></pre><figcaption>This diagram is shown as written, because ${error.message}.</figcaption></figure>`;
  }
}
