// The commands that lock a run, keep it current and end it.

import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import type * as z from 'zod';
import { EXCLUDED_FILE, showPath } from '../../learn/model/paths.ts';
import { ROUTE_POLICIES, type RoutePolicy } from '../../learn/model/run.ts';
import type { Estimate } from '../../learn/queue/lock/estimate.ts';
import { splitMode } from '../../learn/runners/session/arguments.ts';
import { lockManifest, proposeSubset, refreshManifest } from '../../learn/tools/lock.ts';
import { cleanupLearn } from '../../learn/tools/work.ts';
import { parseData } from '../../platform/data.ts';
import { Refusal, UsageError } from '../../platform/errors.ts';
import { readExactText } from '../../platform/files.ts';
import { stoaCommand } from '../../platform/plugin-root.ts';
import { plural, printable, withCommas } from '../../platform/text.ts';
import { dollars } from '../../view/format.ts';
import { runTool } from '../context.ts';
import { note, paint, print, printJson } from '../output.ts';
import { show } from '../show.ts';

export const RUN_FLAG = ['--run <id>', "a run's id or root (default: the one last locked)"] as const;

interface InitFlags {
  to?: string;
  route?: RoutePolicy;
  query?: string;
  top?: number;
  contract?: string;
  site?: boolean;
  failOn?: string;
  baseline?: string;
  words?: number;
  parentLease?: string;
  json?: boolean;
}

const SHOWN_EXCLUDED = 10;
const SHOWN_CANDIDATES = 20;

function printEstimate({ files, folders, tokens, usd, minutes, workers, routes }: Estimate): void {
  if (files + folders === 0) {
    print('Nothing is open.');
    return;
  }
  const price = usd === undefined ? '' : `, ${dollars(Math.max(usd, 0.01))} at API prices`;
  const byRoute = Object.entries(routes).map(([route, count]) => `${withCommas(count)} ${route}`);
  print(
    `To do: ${plural(files, 'file')}${folders > 0 ? ` and ${plural(folders, 'folder')}` : ''} (${byRoute.join(', ')}).`,
  );
  print(
    `Estimate: about ${plural(tokens, 'token')} with cache reads${price}, and ${plural(minutes, 'minute')} with ${plural(workers, 'worker')}.`,
  );
  print(paint('dim', `Next: \`${stoaCommand('learn tick')}\`, or /learn-cron-builder in a session.`));
}

function printOtherRuns(runs: z.output<typeof lockManifest.output>['otherRuns'] = []): void {
  for (const { root, targets, estimate } of runs) {
    const place = targets ? `, for ${printable(targets)}` : '';
    print(
      `After it comes ${root}${place}: ${plural(estimate.files, 'file')} to do, about ${plural(estimate.tokens, 'token')}.`,
    );
  }
}

function readContract(given: string): Record<string, unknown> {
  const isInline = given.trimStart().startsWith('{');
  const text = isInline ? given : readExactText(resolve(given));
  if (text === null) throw new UsageError(`--contract: there is no file ${given}.`);
  const name = isInline ? '--contract' : given;
  const contract = parseData(text, name);
  if (contract instanceof Object && !Array.isArray(contract)) return contract as Record<string, unknown>;
  throw new UsageError(`${name} holds no contract: it needs keys and values.`);
}

/** The contract, with the fields that have flags of their own. */
function contractOf(
  { contract, site, failOn, baseline }: InitFlags,
  mode?: string,
): Record<string, unknown> | undefined {
  const given = contract === undefined ? undefined : readContract(contract);
  if (!site && !failOn && !baseline) return given;
  if (mode !== 'translate') throw new UsageError('--site, --fail-on and --baseline are for translate.');
  return {
    ...given,
    ...(site && { site }),
    ...(failOn && { failOn }),
    ...(baseline && { baseline: resolve(baseline) }),
  };
}

/** The files given, or else the best `top`. With neither, it shows the candidates and decides nothing. */
async function decide(
  query: string,
  paths: string[],
  { top, json }: InitFlags,
): Promise<z.input<typeof lockManifest.input>['subset']> {
  const chosen = (path: string, reason: string): { source_path: string; reason: string } => ({
    source_path: path,
    reason,
  });
  if (paths.length > 0) return { query, files: paths.map((path) => chosen(resolve(path), 'named by the user')) };
  const proposed = await runTool(proposeSubset, { query, limit: top ?? SHOWN_CANDIDATES });
  const { candidates } = proposed;
  if (candidates.length === 0)
    throw new Refusal(`No file matches "${query}". Try the words that the code itself uses.`);
  if (top) return { query, files: candidates.map(({ source_path }) => chosen(source_path, `among the best ${top}`)) };
  if (json) printJson(proposed);
  else {
    const rows = candidates.map((each, at) => [
      at + 1,
      each.confidence.toFixed(2),
      showPath(each.source_path),
      each.matched_signal,
    ]);
    show([
      { table: ['#', 'Score', 'File', 'Signals'], rows },
      { paragraph: 'Nothing is locked yet. Add --top N, or the files that belong.', tone: 'muted' },
    ]);
  }
  return undefined;
}

async function init(words: string[], flags: InitFlags): Promise<void> {
  const first = splitMode(words[0] ?? '');
  const typed = first.rest === '' ? first.mode : undefined;
  const scope = words.slice(typed ? 1 : 0);
  const mode = typed ?? (flags.site ? 'translate' : undefined);
  if (flags.top !== undefined && flags.query === undefined) throw new UsageError('--top needs --query.');
  const subset = flags.query === undefined ? undefined : await decide(flags.query, scope, flags);
  if (flags.query !== undefined && !subset) return;
  const locked = await runTool(lockManifest, {
    mode,
    scope: subset
      ? []
      : /\bthis branch\b/.test(scope.join(' ')) && scope.includes('branch')
        ? [scope.join(' ')]
        : scope,
    subset,
    routePolicy: flags.route,
    targetLanguage: flags.to,
    contract: contractOf(flags, mode),
    targetWords: flags.words,
    parentLease: flags.parentLease,
  });
  if (flags.json) return printJson(locked);
  const { root, files, folders, excluded, excludedCount, warnings, targets } = locked;
  print(
    paint(
      'bold',
      `Locked ${plural(files, 'file')}${folders > 0 ? ` and ${plural(folders, 'folder')}` : ''} in ${root}.`,
    ),
  );
  if (targets) print(`The translations go to ${printable(targets)}.`);
  const leftOut = excluded.filter(({ reason }) => reason !== 'pipeline_output').slice(0, SHOWN_EXCLUDED);
  if (leftOut.length > 0) {
    print();
    show([
      {
        table: ['Left out', 'Reason'],
        rows: leftOut.map(({ source_path, reason }) => [showPath(source_path), reason]),
      },
    ]);
    print(
      excludedCount > SHOWN_EXCLUDED ? paint('dim', `All ${excludedCount} are in ${root}/${EXCLUDED_FILE}.\n`) : '',
    );
  }
  for (const warning of warnings) note(paint('yellow', printable(warning)));
  printOtherRuns(locked.otherRuns);
  printEstimate(locked.estimate);
}

async function refresh({ json, ...input }: { run?: string; retryParked?: boolean; json?: boolean }): Promise<void> {
  const refreshed = await runTool(refreshManifest, input);
  if (json) return printJson(refreshed);
  const kinds = ['added', 'changed', 'renamed', 'retired', 'edited', 'outdated', 'lost', 'received'] as const;
  const rows = kinds.flatMap((kind) => {
    const { count, paths } = refreshed[kind];
    const rest = count > paths.length ? [`and ${count - paths.length} more`] : [];
    return [...paths.map(showPath), ...rest].map((path) => [kind, path]);
  });
  show([rows.length > 0 ? { table: ['Change', 'Source'], rows } : { paragraph: 'No source or artifact has changed.' }]);
  if (rows.length > 0) print();
  printOtherRuns(refreshed.otherRuns);
  printEstimate(refreshed.estimate);
}

export function registerRun(learn: Command): void {
  learn
    .command('init')
    .description('lock a scope into the manifest, and show what the work will take')
    .usage('[understand|transform|translate] <scope...> [options]')
    .argument('[scope...]', "globs or paths, '!glob', language=rust, 'files touched by this branch'; . for all")
    .option('--to <target>', 'the language or target of translate and transform; several languages as fr,de')
    .option('--site', "translate into the project's Docusaurus, Starlight, VitePress, MkDocs or Hugo site")
    .addOption(
      new Option(
        '--fail-on <severity>',
        'what keeps an existing translation from being adopted (default: error)',
      ).choices(['error', 'warning']),
    )
    .option('--baseline <file>', 'known problems of existing translations, from check-translation')
    .addOption(new Option('--route <policy>', 'which models do the work (default: auto)').choices(ROUTE_POLICIES))
    .option('--query <words>', 'rank the files that the words describe; lock those given, or the --top ones')
    .option('--top <n>', 'with --query: lock the n best candidates', Number)
    .option('--contract <file>', "the mode's options: a JSON or YAML file, or JSON")
    .option('--words <n>', 'the length of a full note, within 10%', Number)
    .option('--parent-lease <ref>', "nest the run under a looper's lease")
    .option('--json', 'print JSON')
    .action(init);
  learn
    .command('refresh')
    .description('take in changed, new, renamed and deleted sources; all else keeps its mark')
    .option(...RUN_FLAG)
    .option('--retry-parked', 'give parked items back to the workers')
    .option('--json', 'print JSON')
    .action(refresh);
  learn
    .command('cleanup')
    .description("remove a complete run's schedule and private state, and keep its artifacts")
    .option(...RUN_FLAG)
    .option('--json', 'print JSON')
    .action(async ({ run, json }: { run?: string; json?: boolean }) => {
      const cleaned = await runTool(cleanupLearn, { run });
      if (json) return printJson(cleaned);
      print(
        `${cleaned.root} is complete, with ${plural(cleaned.files, 'file')}. Its schedule and private state are removed.`,
      );
      for (const paragraph of cleaned.summary ?? []) print(printable(paragraph));
    });
}
