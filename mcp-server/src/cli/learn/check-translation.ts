import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import type { CheckRequest, CheckResult } from '../../learn/modes/translate/check-paths.ts';
import { realPath } from '../../platform/paths.ts';
import { plural, printable } from '../../platform/text.ts';
import { withContext } from '../context.ts';
import { paint, print, printJson } from '../output.ts';

type Flags = Omit<CheckRequest, 'source' | 'target'> & { json?: boolean; github?: boolean };

function printProblems({ problems }: CheckResult): void {
  const kindWidth = problems.reduce((widest, { kind }) => Math.max(widest, kind.length), 0);
  let shown: string | undefined;
  for (const { path, line, kind, severity, message, sourceLine } of problems) {
    if (path !== shown) print(`${shown ? '\n' : ''}${paint('bold', printable(path))}`);
    shown = path;
    const origin = sourceLine ? paint('dim', ` (source line ${sourceLine})`) : '';
    print(
      `${String(line).padStart(6)}  ${kind.padEnd(kindWidth)}  ${paint(severity === 'error' ? 'red' : 'yellow', severity.padEnd(7))}  ${printable(message)}${origin}`,
    );
  }
  if (shown) print();
}

function printAnnotations({ problems }: CheckResult): void {
  const encode = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent);
  for (const { path, line, kind, severity, message } of problems) {
    print(
      `::${severity} file=${encode(path, /[%\r\n:,]/g)},line=${line},title=${kind}::${encode(message, /[%\r\n]/g)}`,
    );
  }
}

function printSummary(result: CheckResult, flags: Flags): void {
  const { ok, files, passed, problems, excused, known, missing, extra, staleBaseline } = result;
  if (staleBaseline) print(paint('yellow', printable(staleBaseline)));
  for (const path of flags.allowMissing ? missing : []) print(paint('dim', `Not translated yet: ${printable(path)}`));
  for (const path of extra) print(paint('yellow', `Has no source: ${printable(path)}`));
  const parts = [`${passed} of ${plural(files, 'file')} passed`];
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  const split = `${plural(errors, 'error')}, ${plural(problems.length - errors, 'warning')}`;
  if (problems.length > 0) parts.push(`${plural(problems.length, 'problem')} (${split})`);
  if (known > 0) parts.push(`${plural(known, 'problem')} in the baseline`);
  if (excused > 0) parts.push(`${plural(excused, 'difference')} explained by the ledger`);
  print(paint(ok ? 'green' : 'red', `${parts.join('; ')}.`));
}

export function registerCheckTranslation(learn: Command): void {
  learn
    .command('check-translation')
    .description('compare Markdown or MDX with its translation; exits 1 on any problem, and needs no run or model')
    .argument('<source>', 'the original: a file or a folder')
    .argument(
      '<target>',
      'its translation: a file, a folder with the same tree, or a pattern such as docs/@stem.@lang.md',
    )
    .option('--to <languages>', 'the languages that @lang stands for, as fr,de')
    .addOption(
      new Option('--code <policy>', 'loose lets the inside of code blocks change')
        .choices(['exact', 'loose'])
        .default('exact'),
    )
    .addOption(
      new Option('--links <policy>', 'localized lets an address name another language')
        .choices(['exact', 'localized'])
        .default('exact'),
    )
    .option('--glossary <file>', 'a TSV file with the columns term and translation')
    .option('--ledger <path>', 'a TSV file of deliberate changes, or a folder of them')
    .option('--allow-missing', 'a source with no translation yet is no problem')
    .addOption(
      new Option('--fail-on <severity>', 'the least severity that fails')
        .choices(['error', 'warning'])
        .default('warning'),
    )
    .option('--baseline <file>', 'pass over the problems that this file holds')
    .addOption(
      new Option('--write-baseline <file>', 'record the problems as they are now, and exit 0').conflicts('baseline'),
    )
    .addOption(new Option('--github', 'print GitHub Actions annotations').conflicts('json'))
    .option('--json', 'print JSON')
    .action(async (source: string, target: string, flags: Flags) => {
      const { checkPaths } = await import('../../learn/modes/translate/check-paths.ts');
      const { looseCodeHint } = await import('../../learn/modes/translate/check/code-blocks.ts');
      const request = {
        ...flags,
        source: resolve(source),
        target: resolve(target),
        glossary: flags.glossary && resolve(flags.glossary),
        ledger: flags.ledger && resolve(flags.ledger),
        baseline: flags.baseline && resolve(flags.baseline),
        writeBaseline: flags.writeBaseline && realPath(resolve(flags.writeBaseline)),
      };
      const result = await withContext((context) => checkPaths(request, context));
      if (!result.ok) process.exitCode = 1;
      if (flags.json) return printJson(result);
      if (flags.writeBaseline) {
        return print(
          `Wrote ${plural(result.known, 'problem')} of ${plural(result.files, 'file')} to ${flags.writeBaseline}.`,
        );
      }
      (flags.github ? printAnnotations : printProblems)(result);
      printSummary(result, flags);
      const hint = looseCodeHint(result.problems);
      if (hint) print(hint);
    });
}
