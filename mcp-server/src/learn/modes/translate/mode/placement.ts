// From a contract and the project's site to the place of each translation.
import { existsSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isWithin } from '../../../../code/files/path-math.ts';
import { isMarkdown } from '../../../../code/markdown/address.ts';
import { Refusal, UsageError } from '../../../../platform/errors.ts';
import { isInside, realPath, relativeTo, resolveInside } from '../../../../platform/paths.ts';
import { someOf } from '../../../../platform/text.ts';
import { findSection, findSites, scopePlaces } from '../../../generators/find.ts';
import { sameLanguage, tagOf } from '../../../generators/languages.ts';
import type { Locking, ModeRequest } from '../../../model/mode.ts';
import type { TranslateContract, TranslateOptions } from '../contract.ts';
import { findClash } from '../layout.ts';
import { fileLinks, hostSiteOf, optionsOf, placingOf } from './places.ts';

export type Placement = Pick<TranslateOptions, 'sourceRoot' | 'outputRoot' | 'targetPattern' | 'language'> &
  Partial<Pick<TranslateOptions, 'links'>>;

export function inProject(root: string, path: string): string {
  return relativeTo(root, resolveInside(root, path.replaceAll('\\', '/')));
}

function inSite({ project: { root }, scope = [] }: ModeRequest, given: TranslateContract, asked: string): Placement {
  const places = given.sourceRoot ? [inProject(root, given.sourceRoot)] : scope;
  const site = findSection(root, places, asked)?.site;
  if (!site) {
    const [other] = findSites(root, scopePlaces(places));
    throw new Refusal(
      other
        ? `The scope lies outside the pages of the ${other.generator} site in ${other.config}. Those are in ${other.sections(asked)[0]?.sourceRoot}.`
        : "No Docusaurus, Starlight, VitePress, MkDocs or Hugo site was found at the project's top or above the scope. Give the contract a sourceRoot and a targetPattern, such as docs/@stem.@lang.md.",
    );
  }
  const tag = tagOf(asked, site.languages);
  if (!tag)
    throw new UsageError(`A site names its languages by their tags. Give one such as fr or pt-BR, not "${asked}".`);
  if (sameLanguage(tag, site.defaultLanguage))
    throw new UsageError(`${tag} is the language that the site is written in.`);
  // Starlight's folders are in lower case, whatever the tag.
  const language = site.generator === 'Starlight' ? tag.toLowerCase() : tag;
  const section = findSection(root, places, language)?.section;
  return { sourceRoot: '', ...section, language, links: site.prefixesLinks ? 'localized' : undefined };
}

function readPattern(root: string, given: string, language: string): string {
  const unknown = /@(?!lang|path|stem)\w*/.exec(given)?.[0];
  if (unknown) throw new Refusal(`The targetPattern ${given} has ${unknown}. It may have @lang, @path and @stem.`);
  const pattern = inProject(root, given);
  if (!pattern.endsWith('@path') && !isMarkdown(pattern)) {
    throw new Refusal(`The targetPattern ${given} must end in @path, or in an extension such as .md.`);
  }
  const example = inProject(root, pattern.replaceAll('@lang', language));
  if (/(^|\/)\.git(\/|$)/i.test(example)) throw new Refusal(`The targetPattern ${given} leads into .git.`);
  return pattern;
}

/** `docs/@stem.@lang.md` for a scope in `docs` means that folder, and not `docs/docs`. */
function impliedSourceRoot(pattern: string, scope: string[] = []): string {
  const folder = /^([^@]+)\/@(stem|path)/.exec(pattern)?.[1];
  const places = scopePlaces(scope);
  return folder &&
    places.some((place) => isWithin(folder, place)) &&
    places.every((place) => place === '' || isWithin(folder, place))
    ? folder
    : '';
}

function requireOwnFolder(
  { project: { root }, base }: ModeRequest,
  { outputRoot = '', sourceRoot }: Placement,
  language: string,
): void {
  const output = realPath(join(root, outputRoot));
  if (existsSync(output) && !statSync(output).isDirectory())
    throw new Refusal(`The output root ${outputRoot} is a file.`);
  if (
    [sourceRoot, base].some((folder) => isInside(output, realPath(join(root, folder)))) ||
    /(^|\/)\.git(\/|$)/i.test(outputRoot)
  ) {
    throw new Refusal(
      `The output root ${outputRoot || '.'} overlaps the sources or the project's own records. Give a folder of its own, such as ${base}/${language}.`,
    );
  }
}

function choose(request: ModeRequest, given: TranslateContract, language: string): Placement {
  const { root } = request.project;
  const sourceRoot = given.sourceRoot === undefined ? undefined : inProject(root, given.sourceRoot);
  if (given.targetPattern) {
    const targetPattern = readPattern(root, given.targetPattern, language);
    return { sourceRoot: sourceRoot ?? impliedSourceRoot(targetPattern, request.scope), targetPattern, language };
  }
  if (given.site) return inSite(request, given, request.targetLanguage?.trim() ?? language);
  const outputRoot = inProject(root, given.outputRoot?.replaceAll('@lang', language) ?? `${request.base}/${language}`);
  return { sourceRoot: sourceRoot ?? '', outputRoot };
}

export function placementOf(request: ModeRequest, given: TranslateContract, language: string): Placement {
  if (given.outputRoot && (given.targetPattern || given.site)) {
    throw new UsageError(`Give either an outputRoot or ${given.site ? 'the site' : 'a targetPattern'}, not both.`);
  }
  const placement = choose(request, given, language);
  const sources = join(request.project.root, placement.sourceRoot);
  if (!existsSync(sources) || !statSync(sources).isDirectory()) {
    throw new Refusal(`The source root ${placement.sourceRoot} is not a folder.`);
  }
  if (placement.outputRoot !== undefined) requireOwnFolder(request, placement, language);
  return placement;
}

/** Docusaurus looks for `./a.md` only beside the page that links to it, where a translated page no longer is. */
function strandedLinkers(run: Locking['run'], entries: Locking['entries'], paths: string[]): string[] {
  const { layout } = placingOf(run);
  const { root } = run.project;
  const translated = new Set(entries.map(({ path }) => path));
  const stranded = paths.filter((path) => {
    const target = isMarkdown(path) && !translated.has(path) ? layout.targetOf(path) : undefined;
    if (!target || existsSync(join(root, target))) return false;
    return fileLinks(run, path).some((file) => translated.has(file));
  });
  if (stranded.length === 0) return [];
  return [
    `Docusaurus cannot follow a link to a file from an untranslated page to a translated one, and may stop its build. Add these pages to the scope: ${someOf(stranded)}.`,
  ];
}

/** Refuses a pattern that would harm a source. Says where the pages go, and what their site still lacks. */
export function checkPlacement({ run, entries, paths, inScope }: Locking): string[] {
  const { targetPattern, sourceRoot } = optionsOf(run);
  const { layout, site } = placingOf(run);
  if (!targetPattern) {
    const isShown =
      !site ||
      !layout.folder?.startsWith(`${run.base}/`) ||
      !entries.some(({ path }) => site.published.some((top) => isWithin(top, path)));
    return isShown
      ? []
      : [
          `The ${site.generator} site in ${site.config} will not show these pages as its translations. For that, lock them with --site.`,
        ];
  }
  const refuse = (fault: string): never => {
    throw new Refusal(`Nothing was locked. ${fault}. Change the targetPattern ${targetPattern}.`);
  };
  const own = paths.find((path) => isMarkdown(path) && inScope(path) && layout.targetOf(path) === path);
  const pairs = entries.map(({ path, targets: [target = ''] }): [string, string] => [path, target]);
  const fault = findClash(own ? [[own, own]] : pairs);
  if (fault) refuse(fault);
  // Without the language in its path, a translation cannot be told from a source.
  const amongSources = pairs.find(
    ([path, target]) =>
      !layout.namesLanguage &&
      (posix.dirname(path) === posix.dirname(target) ||
        (isWithin(sourceRoot, target) && (sourceRoot !== '' || inScope(target)))),
  );
  if (amongSources)
    refuse(
      `The translation of ${amongSources[0]} would be ${amongSources[1]}, among the sources and with no @lang to tell it from them`,
    );
  const host = hostSiteOf(run);
  const { language } = layout.spec;
  const isMissing = host && !host.languages.some((each) => sameLanguage(each, language));
  return [
    ...(isMissing
      ? [`${host.generator} may not build ${language} yet. In ${host.config}, ${host.addLanguage(language)}.`]
      : []),
    ...(host?.generator === 'Docusaurus' ? strandedLinkers(run, entries, paths) : []),
  ];
}
