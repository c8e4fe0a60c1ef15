import type { Command } from 'commander';
import type { Reproducible } from '../../audit/findings/repro.ts';
import { permittedSettings, requirePermits } from '../../audit/runtime/reproduce/permit.ts';
import { withReproducer } from '../../audit/runtime/reproduce/run.ts';
import { selectReproductions } from '../../audit/tools/reproductions.ts';
import { requirePerson } from '../../client/caller.ts';
import { UsageError } from '../../platform/errors.ts';
import { oneLine, printable } from '../../platform/text.ts';
import { withContext } from '../context.ts';
import { paint, print } from '../output.ts';

interface Options {
  report?: string;
  path?: string;
  list?: boolean;
  allow?: boolean;
}

function describe({ id, file, line, description }: Reproducible): string {
  return oneLine(printable(`${id} ${file}:${line} ${description}`));
}

function list(root: string, findings: Reproducible[]): void {
  for (const finding of findings) {
    const { probe, shows, files = {} } = finding.repro;
    print(
      `${paint('bold', describe(finding))} (${permittedSettings(root, finding.repro) ? 'permitted' : 'not permitted'})`,
    );
    // JSON shows the control characters with which a command could hide a part of itself.
    print(`${JSON.stringify({ probe, shows }, null, 2)}`);
    for (const [path, text] of Object.entries(files)) print(`${paint('dim', printable(path))}\n${printable(text)}`);
    print('');
  }
}

async function reproduce(ids: string[], { report, path, ...options }: Options): Promise<void> {
  if (options.list && options.allow) throw new UsageError('Give --list or --allow, not both.');
  await withContext(async (context) => {
    const { root, type, findings } = selectReproductions(context, {
      ids: ids.length > 0 ? ids : undefined,
      path,
      reportPath: report,
    });
    if (findings.length === 0) return print('No open finding has a reproduction.');
    if (options.list) return list(root, findings);
    if (options.allow) requirePerson('permits a reproduction');
    const planned = requirePermits(root, findings, options);
    for (const { finding, settings } of planned) {
      const result = await withReproducer({ root, type, settings }, context, ({ probe }) => probe(finding.repro));
      const passes = result.outcome === 'passed';
      print(`${paint(passes ? 'green' : 'red', passes ? 'passes' : 'fails')}  ${describe(finding)}`);
      if (passes) continue;
      process.exitCode = 1;
      print(
        printable(
          [result.detail, result.output, finding.fix && `Suggested fix: ${finding.fix}`].filter(Boolean).join('\n'),
        ),
      );
    }
  });
}

export function register(audit: Command): void {
  audit
    .command('reproduce')
    .description("run findings' permitted reproductions in a scratch copy; exits 1 unless each passes")
    .argument('[ids...]', 'such as F3 (default: every open finding that has one)')
    .option('--report <file>', "a JSON report (default: this project's newest)")
    .option('--path <folder>', 'the audited folder (default: this one)')
    .option('--list', 'show each probe, and run nothing')
    .option('--allow', 'permit them in this clone, and run them')
    .action(reproduce);
}
