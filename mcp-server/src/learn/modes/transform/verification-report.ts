// What the status, the master and the closing report are told of the commands and cases. Nothing here runs them.
import { wasNotStarted } from '../../../evidence/output.ts';
import { sum } from '../../../platform/numbers.ts';
import { stoaCommand } from '../../../platform/plugin-root.ts';
import { plural, someOf, truncate } from '../../../platform/text.ts';
import type { RunView } from '../../model/mode.ts';
import { showPath } from '../../model/paths.ts';
import type { Problem, Run } from '../../model/run.ts';
import { commandsOf, contractOf } from './contract.ts';
import { runFlag } from './documents.ts';
import { RESULTS_FILE } from './paths.ts';
import { contractPermit } from './permits.ts';
import { lastFailures, lastResults } from './results.ts';
import { readTrace } from './trace.ts';
import { currentResults, permissionAdvice, problemOf } from './verify.ts';

const SHOWN_EXPORTS = 40;
const MAX_NEWS_CHARACTERS = 6000;

/** The completion gate's part. While work is open, it gives only the cases that failed last. */
export async function checkResults(view: RunView, allAccepted: boolean): Promise<Problem[]> {
  const { run } = view;
  if (commandsOf(contractOf(run)).length === 0) return [];
  if (!allAccepted)
    return lastFailures(run)
      .filter(({ problem }) => problem)
      .map(problemOf);
  const failures = (await currentResults(view))?.filter(({ passed }) => !passed);
  if (failures?.length === 0) return [];
  if (!contractPermit(run).isGranted()) return [{ kind: 'commands_not_permitted', message: permissionAdvice(run) }];
  const again = `runContractCommands, or \`${stoaCommand(`learn verify${runFlag(run)}`)}\``;
  if (!failures)
    return [
      { kind: 'commands_not_run', message: `The commands have not run on these targets. Run them with ${again}.` },
    ];
  return failures.map((result) => {
    const { kind, message } = problemOf(result);
    const isNoWorkersFault = kind === 'case_unusable' || wasNotStarted(result.exitCode, message);
    const remedy = isNoWorkersFault ? 'Then' : 'Reject the source at fault with reviewWork, or mend the cause and';
    return { kind, message: `${message}\n${remedy} run the commands again with ${again}.` };
  });
}

export function reviewNews(run: Run): string {
  const failures = lastFailures(run).map(({ failure }) => failure);
  if (failures.length > 0) {
    return `The build or a comparison failed when it last ran, and the run cannot complete until it passes. Reject an item that causes this:\n${truncate(failures.join('\n'), MAX_NEWS_CHARACTERS)}`;
  }
  return contractOf(run).cases
    ? ''
    : 'Nothing compares the behaviour of these targets with their sources, so your reading is the only check of it.';
}

export function summarise({ run, manifest }: RunView, isComplete: boolean): string[] {
  const { cases, commands } = contractOf(run);
  if (!cases) {
    const passed =
      commands.length > 0 ? ' Its commands show only that the targets pass their own build and tests.' : '';
    return [
      `Behaviour was not checked: the contract has no \`cases\`, so no answer of a target was compared with its source's.${isComplete ? passed : ''}`,
    ];
  }
  if (!isComplete) return [];
  const results = lastResults(run)?.results ?? [];
  const programs = [...new Set(results.flatMap((result) => result.programs ?? []))];
  const exports = readTrace(run).filter(
    (row) => row.source_symbol && row.target_path && manifest.byPath(row.source_path)?.kind !== 'test',
  );
  const isCompared = ({ source_path, source_symbol }: (typeof exports)[number]): boolean =>
    results.some(({ compared }) => compared?.[source_path]?.includes(source_symbol));
  const namesOf = (rows: typeof exports): string[] => [
    ...new Set(rows.map(({ source_symbol }) => `\`${source_symbol}\``)),
  ];
  const compared = namesOf(exports.filter(isCompared));
  // A package's index passes on names that are compared where they are defined.
  const others = namesOf(exports).filter((name) => !compared.includes(name));
  const inputs = sum(results, (result) => result.inputs ?? 0);
  const whole = compared.length > SHOWN_EXPORTS ? ` All are in \`${run.root}/${RESULTS_FILE}\`.` : '';
  return [
    `Source and target gave the same answers on ${plural(inputs, 'input file')}. To compare them again later, commit those files and any drivers.`,
    programs.length > 0 &&
      `Compared as programs: ${someOf(
        programs.map((path) => `\`${showPath(path)}\``),
        SHOWN_EXPORTS,
      )}.`,
    compared.length > 0 &&
      `Exports compared, going by the names in the drivers and inputs: ${someOf(compared, SHOWN_EXPORTS)}.${whole}`,
    others.length > 0 && `Exports not compared, since no case names them: ${someOf(others, SHOWN_EXPORTS)}.`,
  ].filter((paragraph) => paragraph !== false);
}
