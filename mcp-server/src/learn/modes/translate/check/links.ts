import { posix } from 'node:path';
import {
  isExternal,
  isRelative,
  resolveFrom,
  splitAddress,
  withoutLanguage,
} from '../../../../code/markdown/address.ts';
import { relativeTo } from '../../../../platform/paths.ts';
import { isUsualLanguage } from '../../../generators/languages.ts';
import { anchorFor, type IdRules } from '../markdown/heading-ids.ts';
import { type Block, type Mark, type Page, type Section, sectionName } from '../markdown/page.ts';
import { isLocalized, isOtherChoice, routeOf } from './localized.ts';
import { reportMarks, unmatched } from './marks.ts';
import { isSlip } from './overlap.ts';
import { quote, type Report } from './problem.ts';
import type { Match } from './structure.ts';

export type LinkPolicy = 'exact' | 'localized';

const BARE_HOST = /^(https?:\/\/[^/]+)\/$/i;

/** Where a page and its translation stand among other pages. Paths are absolute. */
export interface Surroundings {
  sourcePath: string;
  targetPath: string;
  sourceRoot: string;
  /** Where the translation of a file belongs, if it has a place. */
  counterpart(sourcePath: string): string | undefined;
  /** The other page that an address in the source leads to, if it has been translated. */
  linked(path: string): { source: Page; target: Page } | undefined;
  /** Whether an address in the translation leads to a page, of either language. */
  leadsToPage(path: string): boolean;
  /** Another page whose link needs this id, as `path:line`. One that is not translated yet breaks nothing so far. */
  linkerOf(id: string): { where: string; isUntranslated?: boolean } | undefined;
  /** False when the other pages are checked too, and so answer for their own ids. */
  checksLinkedPages: boolean;
  site?: IdRules;
}

function anyLanguage(query: string): string {
  return query.replace(/[?&](?:lang\w*|locale|hl)=[\w-]*/, '');
}

function isWritten(id: string, section: Block | null): boolean {
  return !section?.heading || section.heading.explicit || section.heading.id !== id;
}

/** Whether some way of making ids from words would give one of the page's headings this one. */
function mayBeIdOf({ sections }: Page, id: string): boolean {
  const letters = (text: string): string =>
    text
      .normalize('NFD')
      .replace(/[^\p{L}\p{N}]/gu, '')
      .toLowerCase();
  return sections.some(({ heading }) => heading?.explicit === false && letters(heading.title) === letters(id));
}

export class LinkCheck {
  private readonly partners: Map<Block, Block>;
  /** How many headings have their source's id written out. */
  private readonly keptIds: number;

  constructor(
    private readonly source: Page,
    private readonly target: Page,
    private readonly matches: Match[],
    private readonly around: Surroundings,
    private readonly policy: LinkPolicy,
  ) {
    this.partners = new Map(matches.filter(([block]) => block.heading));
    this.keptIds = [...this.partners].filter(
      ([was, is]) => is.heading?.explicit && is.heading.id === was.heading?.id,
    ).length;
  }

  /** The source's address, or the same target rebased, or that target's translation. */
  sameAddress(sourceUrl: string, targetUrl: string): boolean {
    const [was, is] = [splitAddress(sourceUrl), splitAddress(targetUrl)];
    if (was.query !== is.query || !this.samePath(was.path, is.path)) return false;
    if (was.fragment === is.fragment) return true;
    if (was.path === '') return this.leadsToPartner(was.fragment, is.fragment);
    const other = this.around.linked(was.path);
    // Another site's translated ids cannot be looked up.
    if (!other)
      return (
        was.path !== is.path && was.fragment !== '' && is.fragment !== '' && this.isOtherId(was.fragment, is.fragment)
      );
    const position = (page: Page, id: string): number => page.sections.indexOf(page.anchors.get(id) as Section);
    const at = position(other.source, was.fragment);
    return at >= 0 && at === position(other.target, is.fragment);
  }

  /** Whether an id that cannot be looked up may have been chosen, and is not just mistyped. */
  private isOtherId(was: string, is: string): boolean {
    return this.policy === 'localized' && !(isSlip(was, is) && /^\p{ASCII}*$/u.test(is));
  }

  private samePath(was: string, is: string): boolean {
    if (was.replace(BARE_HOST, '$1') === is.replace(BARE_HOST, '$1')) return true;
    if (isRelative(was) && /^\/(?!\/)/.test(is)) return this.isFromRoot(was, is);
    if (isRelative(is) && /^\/(?!\/)/.test(was)) return this.isFromRoot(is, was);
    if (!isRelative(was) || !isRelative(is)) {
      return this.policy === 'localized' && was !== '' && withoutLanguage(was) === withoutLanguage(is);
    }
    const file = resolveFrom(this.around.sourcePath, was);
    return [file, this.around.counterpart(file)].includes(resolveFrom(this.around.targetPath, is));
  }

  /** Whether `rooted` names from the site's root what `relative` names from the page, as a file or as the folder that it is served as. */
  private isFromRoot(relative: string, rooted: string): boolean {
    const { sourcePath, sourceRoot } = this.around;
    const page = `/${relativeTo(sourceRoot, sourcePath)}`;
    return [posix.dirname(page), routeOf(page)].some(
      (folder) => routeOf(posix.join('/', folder, relative)) === routeOf(rooted),
    );
  }

  private leadsToPartner(sourceId: string, targetId: string): boolean {
    const heading = this.source.anchors.get(sourceId);
    const reached = this.target.anchors.get(targetId);
    if (!heading) return reached !== undefined && sourceId === targetId;
    // An anchor that is not attached to a heading is trusted to stand in the right place.
    return reached === null ? sourceId === targetId : reached !== undefined && reached === this.partners.get(heading);
  }

  check(report: Report): void {
    for (const match of this.matches) {
      if (match[0].marks.length + match[1].marks.length === 0) continue;
      for (const kind of ['link', 'image'] as const) this.checkAddresses(match, kind, report);
    }
    this.checkIds(report);
    this.checkBraces(report);
    if (this.around.checksLinkedPages) this.checkLinkedPages(report);
  }

  /** Where the ids of two pages cannot be paired up, a translated one that exists or cannot be looked up is trusted. */
  private isHarmless(sourceUrl: string, targetUrl: string, kind: Mark['kind']): boolean {
    const [was, is] = [splitAddress(sourceUrl), splitAddress(targetUrl)];
    const isHere =
      is.path === '' && (was.path === '' || this.around.linked(was.path)?.source.text === this.source.text);
    if (this.policy === 'localized' && is.path === '' && was.path !== '') return this.target.anchors.has(is.fragment);
    if (!isHere && isLocalized(sourceUrl, targetUrl) && (was.path === is.path || !this.samePath(was.path, is.path)))
      return true;
    if (!isHere && !this.samePath(was.path, is.path))
      return this.policy === 'localized' && this.isReplaced(was.path, is.path, kind);
    // A query may name the language, or hold a sentence, as in a link that shares the page.
    if (was.query !== is.query)
      return (
        !isHere &&
        (/%20|\+/.test(was.query) ||
          (this.policy === 'localized' && isExternal(is.path)) ||
          anyLanguage(was.query) === anyLanguage(is.query)) &&
        was.fragment === is.fragment
      );
    if (!isHere && (was.fragment === '' || (is.fragment === '' && this.policy === 'localized'))) return true;
    const other = isHere ? { source: this.source, target: this.target } : this.around.linked(was.path);
    if (!other) return /[^\p{ASCII}]/u.test(is.fragment) || this.isOtherId(was.fragment, is.fragment);
    // If the source's own link reaches nothing, the site makes its ids by rules that are not known here.
    if (!other.source.anchors.has(was.fragment)) return true;
    if (!other.target.anchors.has(is.fragment)) return !this.around.site && mayBeIdOf(other.target, is.fragment);
    return isHere
      ? this.leadsToPartner(was.fragment, is.fragment)
      : other.source.sections.length !== other.target.sections.length;
  }

  /**
   * Whether the new address seems chosen and sound. One inside the site is sound if it leads to a page. If the source's
   * own page is not among those being checked, it is enough that the new address names a language.
   */
  private isReplaced(was: string, is: string, kind: Mark['kind']): boolean {
    if (kind === 'image' || isExternal(is)) return isOtherChoice(was, is);
    const namesLanguage = isUsualLanguage(is.split('/')[1] ?? '');
    return this.around.leadsToPage(is) || (namesLanguage && !this.around.leadsToPage(was) && isOtherChoice(was, is));
  }

  private checkAddresses(match: Match, kind: 'link' | 'image', report: Report): void {
    const [sources, targets] = match.map((block) => block.marks.filter((mark) => mark.kind === kind)) as [
      Mark[],
      Mark[],
    ];
    if (sources.length + targets.length === 0) return;
    const { missing, added } = unmatched(sources, targets);
    const lost = missing.filter((was) => {
      const at = added.findIndex((is) => this.sameAddress(was.value, is.value));
      return at < 0 || added.splice(at, 1).length === 0;
    });
    const advice = /[\]］]\s*[(（]|[［【]/.test(match[1].prose)
      ? ' Write it as [words](address), with ASCII brackets and nothing between them.'
      : '';
    reportMarks(
      match,
      { missing: lost, added },
      {
        kind,
        name: `${kind} to`,
        advice,
        fixFor: (is) => this.fixFor(is),
        isHarmless: (was, is) => is !== undefined && this.isHarmless(was, is, kind),
      },
      report,
    );
  }

  /** The source's address is no remedy for a link to an id that the translated heading does not have either. */
  private fixFor(url: string): string | undefined {
    const { path, fragment } = splitAddress(url);
    const page = path === '' ? this.target : this.around.linked(path)?.target;
    return fragment && page && !page.anchors.has(fragment)
      ? 'No heading has that id. Use the id of the translated heading.'
      : undefined;
  }

  /** Every id that was written out, or that a link needs, must still lead to its heading. */
  private checkIds(report: Report): void {
    const linkedHere = new Map<string, string>();
    for (const { value, line } of this.target.links) {
      const { path, fragment } = splitAddress(value);
      const self =
        path === '' || (isRelative(path) && resolveFrom(this.around.targetPath, path) === this.around.targetPath);
      if (self && !linkedHere.has(fragment)) linkedHere.set(fragment, `line ${line}`);
    }
    const gone = [...this.source.anchors].filter(
      ([id, heading]) => (!heading || this.partners.has(heading)) && !this.leadsToPartner(id, id),
    );
    // On a page that follows its source in all else, one id that differs is a slip. Several are the translator's way,
    // and where addresses may be localized, so may the only one.
    const isOnlySlip =
      gone.filter(([id, heading]) => isWritten(id, heading)).length === 1 &&
      (this.policy === 'exact' || this.keptIds > 0) &&
      this.source.sections.length === this.target.sections.length;
    for (const [id, heading] of gone) {
      const lines = { line: (heading && this.partners.get(heading)?.line) ?? 1, sourceLine: heading?.line ?? 1 };
      const here = linkedHere.get(id);
      const linker = here ? { where: here } : this.around.linkerOf(id);
      const breaksLink = linker !== undefined && !linker.isUntranslated && !this.target.anchors.has(id);
      if (!heading || isWritten(id, heading)) {
        const message = `The id ${quote(id)} is gone or has moved. Keep it as the source writes it.`;
        report(
          'anchor',
          lines,
          message,
          (isOnlySlip && heading?.heading?.id === id) || breaksLink ? 'error' : 'warning',
        );
        continue;
      }
      if (!linker) {
        if (this.isOddOneOut(heading, gone.length))
          report(
            'anchor',
            lines,
            `Other headings keep their source's id. End this one with ${anchorFor(id, this.around.site)}`,
            'warning',
          );
        continue;
      }
      const fix = `Keep the old id: end the heading with ${anchorFor(id, this.around.site)}`;
      report(
        'anchor',
        lines,
        `The link to #${id} (${linker.where}) no longer reaches ${quote(sectionName(heading))}. ${fix}`,
        breaksLink ? 'error' : 'warning',
      );
    }
  }

  /** Whether the translation writes out the source's ids as a rule, which this heading does not follow. */
  private isOddOneOut(section: Block, differing: number): boolean {
    if (this.partners.get(section)?.heading?.explicit) return this.keptIds > 0;
    return differing === 1 && this.keptIds >= 3;
  }

  /** Where the site does not read `{#id}`, one that a translator adds shows as text, or stops the build. */
  private checkBraces(report: Report): void {
    const { site } = this.around;
    if (!site || site.bracedIds === true || site.bracedIds === undefined) return;
    const form = site.bracedIds === 'escaped' ? 'braced' : 'explicit';
    for (const [source, { heading, line }] of this.partners) {
      if (!heading?.[form] || source.heading?.[form]) continue;
      const fault = form === 'braced' ? `reads {#${heading.id}} as code` : `shows {#${heading.id}} as text`;
      const message = `This ${site.generator} site ${fault}. Write ${anchorFor(heading.id, site)} instead.`;
      // Before version 3.10 the same settings still let it pass.
      report('anchor', { line, sourceLine: source.line }, message, form === 'braced' ? 'warning' : 'error');
    }
  }

  private checkLinkedPages(report: Report): void {
    for (const [source, target] of this.matches) {
      for (const { value, line, range } of target.marks) {
        if (!range || !value.includes('#') || !source.marks.some((mark) => mark.value === value)) continue;
        const { path, fragment } = splitAddress(value);
        const other = isRelative(path) ? this.around.linked(path) : undefined;
        if (!other?.source.anchors.has(fragment) || other.target.anchors.has(fragment)) continue;
        const fix = `End that heading with ${anchorFor(fragment, this.around.site)}, or link to its new id.`;
        const message = `The link to ${quote(value)} reaches no heading in that page's translation. ${fix}`;
        report('anchor', { line, sourceLine: source.line }, message);
      }
    }
  }
}
