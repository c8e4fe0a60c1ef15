import { posix } from 'node:path';
import { readText, writeAtomic } from '../../../platform/files.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { plural } from '../../../platform/text.ts';
import { markdownText } from '../../../view/markdown/escape.ts';
import type { Work } from '../../model/mode.ts';
import { nameOf } from '../../model/paths.ts';
import type { Entry, Problem } from '../../model/run.ts';
import { LINK } from './citations.ts';
import { linkedPath } from './verify.ts';

/** Past this many children, code lists them, and the worker writes about the whole. */
export const MAX_DESCRIBED = 60;
const LISTING = '\n## All contents\n';

export function linkTo(from: Entry, to: Entry): string {
  const path = posix.relative(posix.dirname(`/${from.targets[0]}`), `/${to.targets[0]}`);
  const escaped = path.replace(/[\s\p{Cc}%#?()<>[\]\\"`&:]/gu, (character) =>
    /[()]/.test(character) ? `%${character.charCodeAt(0).toString(16)}` : encodeURIComponent(character),
  );
  return `[${markdownText(nameOf(to.path))}](${escaped})`;
}

function unlinked({ entry, manifest }: Work, text: string): Entry[] {
  const links = [...text.matchAll(LINK)].map(([, angled, plain = '']) => (angled ?? plain).replace(/#.*/, ''));
  const linked = new Set(links.map((link) => linkedPath(entry.targets[0] ?? '', link)));
  return manifest.childrenOf(entry).filter((child) => !linked.has(child.targets[0] ?? ''));
}

export function checkChildren(work: Work, text: string): Problem[] {
  const missing = unlinked(work, text);
  if (missing.length === 0) return [];
  const links = missing.slice(0, MAX_DESCRIBED).map((child) => linkTo(work.entry, child));
  const message = `${plural(missing.length, 'child is', 'children are')} not linked. Add, each with what it is for: ${links.join(' ')}`;
  return [{ kind: 'missing_child', message }];
}

export function listWideFolder(work: Work): void {
  const { run, entry, manifest } = work;
  if (manifest.childrenOf(entry).length <= MAX_DESCRIBED) return;
  const path = resolveInside(run.project.root, entry.targets[0] ?? '');
  const [own = ''] = (readText(path) ?? '').split(LISTING);
  const links = unlinked(work, own).map((child) => `- ${linkTo(entry, child)}\n`);
  writeAtomic(path, `${own.trimEnd()}\n${links.length > 0 ? `${LISTING}\n${links.join('')}` : ''}`);
}

/** A folder note without the list that code added. */
export function ownPart(text: string): string {
  return text.split(LISTING)[0] ?? '';
}
