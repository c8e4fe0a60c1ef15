// What code can teach of a system from its imports: its parts, its flows and an order in which to read it.
import { type Html, type HtmlValue, html } from '../../platform/html.ts';
import { plural, someOf } from '../../platform/text.ts';
import { type Arrow, DiagramError } from '../../view/diagram/model.ts';
import type { DrawDiagram } from '../../view/diagram/svg.ts';
import { nameOf, ROOT_FOLDER } from '../model/paths.ts';
import { type Flow, flowsOf, readingOrder, type Step } from '../modes/understand/system/flows.ts';
import type { SystemMap } from '../modes/understand/system/map.ts';
import { mainDependencies, type Part, type Parts, partName, partsOf } from '../modes/understand/system/parts.ts';
import { hrefOf } from './layout.ts';
import type { SiteLinks } from './links.ts';
import type { Node, Site } from './model.ts';

export const FLOWS_PAGE = 'flows';
const FLOWS_ON_HOME = 6;

/** The folder that all the paths lie in, with its slash; empty for the root. */
function sharedFolder([first = '', ...others]: string[]): string {
  const steps = first.split('/').slice(0, -1);
  while (steps.length > 0 && !others.every((path) => path.startsWith(`${steps.join('/')}/`))) steps.pop();
  return steps.map((step) => `${step}/`).join('');
}

/** Its sections show the first words of notes, so they are rendered after those. */
export class Overview {
  readonly flows: Flow[];
  private readonly whole: Parts;
  /** A long start that all the code's paths share, as in Java, which links leave out. */
  private readonly prefix: string;

  constructor(
    private readonly site: Site,
    private readonly map: SystemMap,
    private readonly links: SiteLinks,
    private readonly draw: DrawDiagram,
  ) {
    this.flows = flowsOf(map);
    this.whole = partsOf(map, ROOT_FOLDER);
    const shared = sharedFolder([...map.lines.keys()]);
    this.prefix = shared.split('/').length > 3 ? shared : '';
  }

  get hasFlowsPage(): boolean {
    return this.flows.length > FLOWS_ON_HOME;
  }

  private summaryOf(path: string): string {
    return this.site.bySource.get(path)?.summary ?? '';
  }

  private pageLink(path: string, words = path.startsWith(this.prefix) ? path.slice(this.prefix.length) : path): Html {
    return html`<a href="${this.links.page(path)}">${words}</a>`;
  }

  private figure(division: Parts, shortName: (part: Part) => string): HtmlValue {
    const { parts, dependencies, leftOut } = division;
    const drawn = mainDependencies(division);
    const labelOf = (part: Part): string =>
      shortName(part) + (part.path.endsWith('/') ? `\n${plural(part.files.length, 'file')}` : '');
    const boxes = new Map(parts.map((part) => [partName(part), { label: labelOf(part) }]));
    const arrows = drawn.map(
      ({ from, to, imports }): Arrow => ({
        from: partName(from),
        to: partName(to),
        heads: 'one',
        label: imports.length > 1 ? String(imports.length) : undefined,
      }),
    );
    const linkOf = (id: string): string | undefined =>
      this.links.page(parts.find((part) => partName(part) === id)?.path ?? '');
    const lighter = dependencies.length - drawn.length;
    const caption = [
      'Drawn by code. An arrow leads to what a part uses, and a number counts the imports. ',
      lighter > 0 && `The table has ${plural(lighter, 'more arrow')}. `,
      leftOut > 0 && `Minor parts, with ${plural(leftOut, 'file')}, are not shown.`,
    ];
    try {
      const drawing = this.draw(
        { kind: 'flowchart', direction: 'TD', boxes, arrows },
        { title: 'The parts and what each uses', linkOf },
      );
      return html`<figure>${drawing}<figcaption>${caption}</figcaption></figure>`;
    } catch (error) {
      if (!(error instanceof DiagramError)) throw error;
      return html`<p class="remark open">There is no diagram, because ${error.message}.</p>`;
    }
  }

  /** For the root, and for each folder that is one of the system's parts. */
  parts({ path }: Node): HtmlValue {
    const isRoot = path === ROOT_FOLDER;
    if (!isRoot && !this.whole.parts.some((part) => part.path === path)) return false;
    const division = isRoot ? this.whole : partsOf(this.map, path);
    const { parts, dependencies } = division;
    if (parts.length < 2 || (!isRoot && dependencies.length === 0)) return false;
    const shared = sharedFolder(parts.map(partName));
    const shortName = (part: Part): string =>
      part.path === shared && part.isLoose ? `${part.path.split('/').at(-2)}/*` : partName(part).slice(shared.length);
    const rows = parts.map((part) => {
      const used = dependencies
        .filter(({ from }) => from === part)
        .map(({ to, imports: [first, ...rest] }) => {
          const title = `${plural(rest.length + 1, 'import')}, the first at ${first?.path}:${first?.line}`;
          return html`<a href="${first && this.links.line(first.path, first.line)}" title="${title}">${shortName(to)}</a> `;
        });
      const summary = part.isLoose
        ? `The folder's own files: ${someOf(part.files.map(nameOf), 4)}.`
        : this.summaryOf(part.path);
      return html`<tr><td>${this.pageLink(part.path, shortName(part))}</td><td>${summary}</td><td>${used}</td></tr>`;
    });
    const title = shared && isRoot ? html`Parts of <code>${shared}</code>` : 'Parts';
    return html`<section id="site-parts"><h2>${title}</h2>${this.figure(division, shortName)}<table class="parts"><tr><th>Part</th><th>What it is</th><th>Uses (links to the import)</th></tr>${rows}</table></section>`;
  }

  private steps({ path: from, next }: Step): HtmlValue {
    const items = next.map((step) => {
      const line =
        step.line &&
        html` <a class="at" href="${this.links.line(from, step.line)}" title="${from}:${step.line}">from line ${step.line}</a>`;
      return html`<li>${this.pageLink(step.path)}${line}<p>${this.summaryOf(step.path)}</p>${this.steps(step)}</li>`;
    });
    return items.length > 0 && html`<ul>${items}</ul>`;
  }

  flow({ file, reason, start }: Flow, isOpen: boolean): Html {
    const onward = this.steps(start) || html`<p>It imports no other source in the scope.</p>`;
    return html`<details class="flow"${isOpen && html` open`}><summary>${this.pageLink(file)} <span class="muted">${reason}</span></summary><p>${this.summaryOf(file)}</p>${onward}</details>`;
  }

  /** `hasHeading` if the note's own account of the flows stands just above. */
  entryPoints(hasHeading: boolean): HtmlValue {
    const shown = this.flows.slice(0, FLOWS_ON_HOME).map((flow, at) => this.flow(flow, at === 0));
    const heading = hasHeading ? html`<h3>From each entry point</h3>` : html`<h2>Main flows</h2>`;
    const more =
      this.hasFlowsPage &&
      html`<p><a href="${hrefOf(FLOWS_PAGE)}">All ${plural(this.flows.length, 'entry point')}</a></p>`;
    return (
      shown.length > 0 &&
      html`${heading}<p class="muted">Traced by code: from each entry point, the imports that lead to the most code.</p>${shown}${more}`
    );
  }

  readingOrder(): HtmlValue {
    const readme = this.site.root.children.find(({ name }) => /^readme(\.\w+)?$/i.test(name));
    const order = [
      ...(readme ? [{ path: readme.path, why: "The project's own introduction" }] : []),
      ...readingOrder(this.map, this.flows),
    ];
    const items = order.map(
      ({ path, why }) =>
        html`<li>${this.pageLink(path)} <span class="at">${why}</span><p>${this.summaryOf(path)}</p></li>`,
    );
    return (
      items.length > 1 &&
      html`<section id="site-reading"><h2>Reading order</h2><p class="muted">After the entry point come the files that the rest is built on, each before those that use it.</p><ol class="reading">${items}</ol></section>`
    );
  }
}
