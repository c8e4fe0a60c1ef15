import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isWithin } from '../../../../code/files/path-math.ts';
import { Refusal, UsageError } from '../../../../platform/errors.ts';
import { checked } from '../../../../platform/schema.ts';
import { findSection } from '../../../generators/find.ts';
import { sameLanguage } from '../../../generators/languages.ts';
import type { ModeRequest } from '../../../model/mode.ts';
import type { StoredRun } from '../../../model/run.ts';
import { listRuns } from '../../../queue/store/locate.ts';
import { Baseline } from '../check/baseline.ts';
import { Glossary } from '../check/glossary.ts';
import { contractSchema, optionsSchema, type TranslateContract, type TranslateOptions } from '../contract.ts';
import { type LegacyEncoding, legacyEncodingOf, readLedgers, readTable } from '../saved-table.ts';
import { inProject, placementOf } from './placement.ts';
import { layoutFor, optionsOf } from './places.ts';

const TAKEN_FOLDERS = /^(runs|subsets|files|translation)$/i;

function languageFolder(language = ''): string {
  const folder = language
    .trim()
    .replace(/[\s()]+/g, '-')
    .replace(/-$/, '');
  if (!folder) throw new UsageError('Say which language to translate into, as in --to ja or --to pt-BR.');
  if (/^\p{L}[\p{L}\p{M}\p{N}_-]{1,39}$/u.test(folder) && !TAKEN_FOLDERS.test(folder)) return folder;
  throw new UsageError(`${JSON.stringify(language)} is no language. Give a tag or a name, such as ja, pt-BR or Welsh.`);
}

/** Two runs in one place would each take the other's work for a person's edit. */
function requireOwnPlace(runs: StoredRun[], options: TranslateOptions, { project, targetLanguage }: ModeRequest): void {
  const placeOf = (of: TranslateOptions, language?: string): { folder?: string; glob: string } => {
    const { folder, glob } = layoutFor(project.root, of, language);
    return { folder: folder?.toLowerCase(), glob: glob.toLowerCase() };
  };
  const ours = placeOf(options, targetLanguage);
  for (const run of runs) {
    const its = optionsOf(run);
    if (isDeepStrictEqual(its, options) && sameLanguage(run.config.targetLanguage ?? '', targetLanguage ?? ''))
      continue;
    const theirs = placeOf(its, run.config.targetLanguage);
    const isNested =
      ours.folder && theirs.folder && (isWithin(ours.folder, theirs.folder) || isWithin(theirs.folder, ours.folder));
    if (!isNested && ours.glob !== theirs.glob) continue;
    throw new Refusal(
      `The run in ${run.root} already writes to ${its.outputRoot ?? theirs.glob}, under another contract. Leave the contract out to extend that run, edit its options in ${run.root}/learn_run.json, or give another place.`,
    );
  }
}

/** The files that the contract names. Each is read once now, so that a broken one is refused before any work. */
function filesOf(
  request: ModeRequest,
  given: TranslateContract,
  language: string,
): Pick<TranslateOptions, 'glossary' | 'ledger' | 'baseline'> {
  const { root } = request.project;
  const [named, ledger, baseline] = (['glossary', 'ledger', 'baseline'] as const).map((name) => {
    const path = given[name] && inProject(root, given[name].replaceAll('@lang', language));
    if (path && !existsSync(join(root, path))) throw new Refusal(`The ${name} ${path} does not exist.`);
    return path;
  });
  const usual = [request.base, 'docs/learn', 'Docs/learn'].map((folder) => `${folder}/glossary_${language}.tsv`);
  const glossary = named ?? inProject(root, usual.find((path) => existsSync(join(root, path))) ?? usual[0] ?? '');
  const legacy = (): LegacyEncoding => legacyEncodingOf(request.targetLanguage, []);
  const terms = readTable(join(root, glossary), legacy);
  new Glossary(terms?.text, glossary, terms?.readAs);
  if (ledger) readLedgers(join(root, ledger), root, legacy);
  if (baseline) Baseline.read(root, join(root, baseline), baseline);
  return { glossary, ledger, baseline };
}

/** A request that names no contract, or only the site, goes on under the contract that is frozen for those pages. */
function frozenFor(request: ModeRequest, runs: StoredRun[]): TranslateOptions | undefined {
  const { project, scope = [], targetLanguage = '', contract } = request;
  if (contract && !isDeepStrictEqual(contract, { site: true })) return undefined;
  const frozen = runs.filter(({ config }) => sameLanguage(config.targetLanguage ?? '', targetLanguage)).map(optionsOf);
  const sourceRoot = findSection(project.root, scope, targetLanguage)?.section.sourceRoot;
  const inSection = frozen.find((options) => options.targetPattern && options.sourceRoot === sourceRoot);
  if (inSection || contract) return inSection;
  return frozen.find(({ targetPattern }) => !targetPattern) ?? (sourceRoot === undefined ? frozen[0] : undefined);
}

export function freeze(request: ModeRequest): TranslateOptions {
  const language = languageFolder(request.targetLanguage);
  const runs = listRuns(request.project).filter(({ config }) => config.mode === 'translate');
  const frozen = frozenFor(request, runs);
  if (frozen) return frozen;
  const given = checked(contractSchema, request.contract ?? { site: request.isInSite }, 'The translation contract');
  const { links, ...placement } = placementOf(request, given, language);
  const all = {
    code: given.code,
    links: given.links ?? links ?? 'exact',
    ...placement,
    ...filesOf(request, given, language),
    failOn: given.failOn,
  };
  // As it will read back from the file, without the fields that are not set.
  const options = optionsSchema.parse(JSON.parse(JSON.stringify(all)));
  requireOwnPlace(runs, options, request);
  return options;
}
