// The three files that show the frozen contract. They are rendered from learn_run.json, and never read back.

import { posix } from 'node:path';
import { Refusal } from '../../../platform/errors.ts';
import { readText, writeAtomic } from '../../../platform/files.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { stoaCommand } from '../../../platform/plugin-root.ts';
import { oneLine, plural } from '../../../platform/text.ts';
import { codeBlock, inlineCode } from '../../../view/markdown/escape.ts';
import type { RunView } from '../../model/mode.ts';
import { MAIN_RUN } from '../../model/paths.ts';
import type { Problem, Run } from '../../model/run.ts';
import { retire } from '../../queue/store/retired.ts';
import { contractOf } from './contract.ts';
import * as names from './paths.ts';
import { formatRules, parseRules, type Rule } from './rules.ts';
import { canParse } from './syntax.ts';

const codes = (items: string[]): string => items.map(inlineCode).join(', ');
const paragraphs = (...parts: (string | false | undefined)[]): string => `${parts.filter(Boolean).join('\n\n')}\n`;

export function runFlag({ id }: Run): string {
  return id === MAIN_RUN ? '' : ` --run ${id}`;
}

function contractPage(run: Run): string {
  const { source, target, sourceRoot, outputRoot, extension, keep, commands, cases } = contractOf(run);
  const scopes = run.config.subsets.map(({ id, scope, query }) => `- ${id}: ${codes(query ? [query] : scope)}`);
  return paragraphs(
    '# Target contract',
    'Frozen at the lock. This page shows `learn_run.json`; an edit here changes nothing and is reported.',
    '## Source contract',
    codeBlock(source, 'text'),
    '## Target contract',
    codeBlock(target, 'text'),
    '## Scope',
    scopes.join('\n'),
    '## Output root',
    `${inlineCode(outputRoot)}. Sources are only read.`,
    keep.length > 0 && `These files in it need no source: ${codes(keep)}.`,
    '## Mapping',
    `The rules are in [${names.MAPPING_FILE}](${names.MAPPING_FILE}).${sourceRoot && ` Folders count from ${inlineCode(sourceRoot)}.`}`,
    extension
      ? `A source that no rule maps goes \`one_to_one\` to the same path with the extension \`.${extension}\`.`
      : 'A file that no rule maps is left out, and listed in `excluded_sources.tsv`.',
    '## Validation',
    `The checks and ${plural(commands.length, 'command')} are in [${names.VALIDATION_FILE}](${names.VALIDATION_FILE}).`,
    '## Traceability',
    `[${names.TRACE_FILE}](${names.TRACE_FILE}) pairs each source with its targets, and each accepted export with its counterpart or the reason for dropping it.`,
    '## Rollback',
    `\`stoa learn rollback${runFlag(run)}\` moves the targets and this record to \`.retired/\`, and puts back the files that targets replaced.`,
    '## Completion gate',
    [
      '- Every source is `[x]`, with its locked hash.',
      '- Every file in the output root traces to a source.',
      '- Every export is mapped or dropped with a reason.',
      commands.length > 0 && '- Every command passed on the accepted targets.',
      cases && '- Source and target gave the same answer to every input of every case.',
    ]
      .filter(Boolean)
      .join('\n'),
  );
}

function validationPage({ run, manifest }: RunView): string {
  const { commands, commandMinutes, skipParse, cases } = contractOf(run);
  const unparsed = manifest.entries.flatMap(({ targets }) => targets.filter((target) => !canParse(target)));
  const types = [...new Set(unparsed.map((path) => `*${posix.extname(path) || posix.basename(path)}`))].sort();
  return paragraphs(
    '# Validation policy',
    '## Each source, at submission and at acceptance',
    [
      '- The source has its locked hash.',
      '- Each target exists, has content, holds no stub and parses.',
      `- Each export has a namesake among the targets' exports, or a row in \`${names.SYMBOLS_FOLDER}/<source>.tsv\`.`,
    ].join('\n'),
    types.length + skipParse.length > 0 && `These targets are not parsed: ${codes([...types, ...skipParse])}.`,
    '## Commands',
    commands.length === 0
      ? cases
        ? 'None.'
        : 'None. Nothing runs the targets, so their behaviour rests on the review alone.'
      : `They run in order from the project's root once every source is submitted, for at most ${plural(commandMinutes, 'minute')} each, and must exit 0. Each clone needs its user's permission first: \`stoa learn verify --permit${runFlag(run)}\`.`,
    commands.length > 0 && codeBlock(commands.join('\n'), 'sh'),
    cases && '## Cases',
    cases &&
      'After the commands, and under the same permission, each input is given to both commands on standard input. Exit status and standard output must agree.',
    cases && codeBlock(JSON.stringify(cases, null, 2), 'json'),
  );
}

function rulesIn(text: string): Rule[] | undefined {
  try {
    return parseRules(text, names.MAPPING_FILE);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** Those that are absent, or say something else than the contract. Line ends and spacing say nothing. */
function outdated(view: RunView): { path: string; content: string; found: string | null }[] {
  const { run } = view;
  const meaningOfTable = (text: string): string => JSON.stringify(rulesIn(text) ?? text);
  const documents: [string, string, (text: string) => string][] = [
    [names.CONTRACT_FILE, contractPage(run), oneLine],
    [names.MAPPING_FILE, formatRules(contractOf(run).mappings), meaningOfTable],
    [names.VALIDATION_FILE, validationPage(view), oneLine],
  ];
  return documents.flatMap(([name, content, meaning]) => {
    const path = `${run.root}/${name}`;
    const found = readText(resolveInside(run.project.root, path));
    return found !== null && meaning(found) === meaning(content) ? [] : { path, content, found };
  });
}

export function writeDocuments(view: RunView): void {
  for (const { path, content, found } of outdated(view)) {
    if (found !== null) retire(view.run, path);
    writeAtomic(resolveInside(view.run.project.root, path), content);
  }
}

export function checkDocuments(view: RunView): Problem[] {
  return outdated(view).map(({ path, found }) => ({
    kind: 'contract_changed',
    path,
    message: `${path} ${found === null ? 'is missing' : 'differs from the frozen contract'}. A refresh writes it again. To change the contract, run \`${stoaCommand(`learn rollback --keep-targets${runFlag(view.run)}`)}\` and lock the new one.`,
  }));
}
