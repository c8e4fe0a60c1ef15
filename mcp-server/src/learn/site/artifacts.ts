// What was written for a file or a folder, read from disk and rendered.
import { statSync } from 'node:fs';
import { readText } from '../../platform/files.ts';
import { type HtmlValue, html } from '../../platform/html.ts';
import { resolveInside } from '../../platform/paths.ts';
import type { DrawDiagram } from '../../view/diagram/svg.ts';
import type { Run } from '../model/run.ts';
import { ArrowChecker } from '../modes/understand/system/arrows.ts';
import type { Places } from '../modes/understand/system/places.ts';
import { diagramFigure } from './diagrams.ts';
import type { SectionRenderer } from './home.ts';
import type { SiteLinks } from './links.ts';
import { isFolderNode, type Node } from './model.ts';
import { type Links, type Note, renderNote } from './note.ts';

const MAX_ARTIFACT_MB = 16;

export class Artifacts {
  /** With `places`, the artifacts are notes on code: their citations are linked and their diagrams checked. */
  constructor(
    private readonly run: Run,
    private readonly links: SiteLinks,
    private readonly draw: DrawDiagram,
    private readonly places?: Places,
  ) {}

  private linksFor(node: Node): Links {
    const { links, places, draw } = this;
    return {
      page: links.page,
      file: links.file,
      diagram: (source) => diagramFigure(source, draw, links, places && new ArrowChecker(places, node.path)),
      citation: places && ((text) => links.cited(places, node.path, text)),
      ownLine: places && !isFolderNode(node) ? (line) => links.line(node.path, line) : undefined,
    };
  }

  private notesOf(node: Node, isWanted?: (heading: string) => boolean): (Note & { target: string })[] {
    return (node.item?.targets ?? []).flatMap((target) => {
      const path = resolveInside(this.run.project.root, target);
      const found = statSync(path, { throwIfNoEntry: false });
      if (!found?.isFile()) return [];
      if (found.size <= MAX_ARTIFACT_MB * 2 ** 20) {
        return { target, ...renderNote(readText(path) ?? '', target, node.path, this.linksFor(node), isWanted) };
      }
      const body = html`<p><a href="${this.links.file(target)}">${target}</a> is over ${MAX_ARTIFACT_MB} MB, so it is not shown or searched.</p>`;
      return isWanted?.('') === false ? [] : { target, body, summary: '', words: '' };
    });
  }

  renderSections: SectionRenderer = (node, isWanted) => {
    const [note] = this.notesOf(node, isWanted);
    return Boolean(note?.body.markup.trim()) && note?.body;
  };

  render(node: Node): Note {
    const notes = this.notesOf(node);
    const { item } = node;
    const content: HtmlValue =
      item && notes.length === 0
        ? html`<p class="muted">Nothing has been written for it yet.</p>`
        : [
            item?.state === 'open' && html`<p class="remark open">This is an earlier or a rejected draft.</p>`,
            notes.map(({ target, body }) => [this.run.config.mode === 'transform' && html`<h2>${target}</h2>`, body]),
          ];
    return {
      body: html`<div class="note" dir="auto">${content}</div>`,
      summary: notes[0]?.summary ?? '',
      words: notes.map(({ words }) => words).join('\n'),
    };
  }
}
