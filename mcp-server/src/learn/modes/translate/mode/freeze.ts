import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Refusal, UsageError } from '../../../../platform/errors.ts';
import { isInside, realPath, relativeTo, resolveInside } from '../../../../platform/paths.ts';
import { checked } from '../../../../platform/schema.ts';
import type { ModeRequest } from '../../../model/mode.ts';
import type { StoredRun } from '../../../model/run.ts';
import { listRuns } from '../../../queue/store/locate.ts';
import { Glossary } from '../check/glossary.ts';
import { contractSchema, type TranslateOptions } from '../contract.ts';
import { legacyEncodingOf, readTable } from '../saved-table.ts';
import { optionsOf } from './places.ts';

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

/** Two runs in one folder would each take the other's work for a person's edit. */
function requireOwnRoot(runs: StoredRun[], options: TranslateOptions, language?: string): void {
  for (const run of runs.filter(({ config }) => config.mode === 'translate')) {
    const theirs = optionsOf(run);
    const isSame =
      isDeepStrictEqual(theirs, options) && run.config.targetLanguage?.toLowerCase() === language?.toLowerCase();
    const [a, b] = [theirs, options].map(({ outputRoot }) => `${outputRoot.toLowerCase()}/`) as [string, string];
    if (isSame || !(a.startsWith(b) || b.startsWith(a))) continue;
    throw new Refusal(
      `The run in ${run.root} already writes to ${theirs.outputRoot}, under another contract. Leave the contract out to extend that run, edit its options in ${run.root}/learn_run.json, or give another output root.`,
    );
  }
}

export function freeze({ project, base, targetLanguage, contract }: ModeRequest): TranslateOptions {
  const { root } = project;
  const language = languageFolder(targetLanguage);
  const given = checked(contractSchema, contract ?? {}, 'The translation contract');
  const inProject = (path: string): string => relativeTo(root, resolveInside(root, path.replaceAll('\\', '/')));
  const outputRoot = inProject(given.outputRoot ?? `${base}/${language}`);
  const sourceRoot = inProject(given.sourceRoot ?? '.');
  const glossary = inProject(given.glossary ?? `${base}/glossary_${language}.tsv`);
  const [output, sources] = [realPath(join(root, outputRoot)), realPath(join(root, sourceRoot))];

  if (!existsSync(sources) || !statSync(sources).isDirectory())
    throw new Refusal(`The source root ${sourceRoot} is not a folder.`);
  if (existsSync(output) && !statSync(output).isDirectory())
    throw new Refusal(`The output root ${outputRoot} is a file.`);
  if (
    isInside(output, sources) ||
    isInside(output, realPath(join(root, base))) ||
    /(^|\/)\.git(\/|$)/i.test(outputRoot)
  ) {
    throw new Refusal(
      `The output root ${outputRoot || '.'} overlaps the sources or the project's own records. Give a folder of its own, such as ${base}/${language}.`,
    );
  }
  const terms = readTable(join(root, glossary), () => legacyEncodingOf(targetLanguage, []));
  if (terms === null && given.glossary) throw new Refusal(`The glossary ${glossary} does not exist.`);
  new Glossary(terms?.text, glossary, terms?.readAs);
  const options = { code: given.code, links: given.links, outputRoot, sourceRoot, glossary };
  requireOwnRoot(listRuns(project), options, targetLanguage);
  return options;
}
