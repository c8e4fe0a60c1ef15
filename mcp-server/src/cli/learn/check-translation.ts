import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import type { CheckRequest, CheckResult } from '../../learn/modes/translate/check-paths.ts';
import { plural, printable } from '../../platform/text.ts';
import { withContext } from '../context.ts';
import { paint, print, printJson } from '../output.ts';

type Flags = Omit<CheckRequest, 'source' | 'target'> & { json?: boolean; github?: boolean };

function printProblems({ problems }: CheckResult): void {
  const kindWidth = problems.reduce((widest, { kind }) => Math.max(widest, kind.length), 0);
  let shown: string | undefined;
  for (const { path, line, kind, message, sourceLine } of problems) {
    if (path !== shown) print(`${shown ? '\n' : ''}${paint('bold', printable(path))}`);
    shown = path;
    const origin = sourceLine ? paint('dim', ` (source line ${sourceLine})`) : '';
    print(`${String(line).padStart(6)}  ${paint('red', kind.padEnd(kindWidth))}  ${printable(message)}${origin}`);
  }
  if (shown) print();
}

function printAnnotations({ problems }: CheckResult): void {
  const encode = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent);
  for (const { path, line, kind, message } of problems) {
    print(`::error file=${encode(path, /[%\r\n:,]/g)},line=${line},title=${kind}::${encode(message, /[%\r\n]/g)}`);
  }
}

function printSummary({ ok, files, passed, problems, excused, missing, extra }: CheckResult, flags: Flags): void {
  for (const path of flags.allowMissing ? missing : []) print(paint('dim', `Not translated yet: ${printable(path)}`));
  for (const path of extra) print(paint('yellow', `Has no source: ${printable(path)}`));
  const parts = [`${passed} of ${plural(files, 'file')} passed`];
  if (!ok) parts.push(plural(problems.length, 'problem'));
  if (excused > 0) parts.push(`${plural(excused, 'difference')} explained by the ledger`);
  print(paint(ok ? 'green' : 'red', `${parts.join('; ')}.`));
  if (problems.some(({ message }) => message.includes('Copy code exactly'))) {
    print('If comments and strings inside code blocks are meant to be translated, add --code loose.');
  }
}

export function registerCheckTranslation(learn: Command): void {
  learn
    .command('check-translation')
    .description('compare Markdown or MDX with its translation; exits 1 on any problem, and needs no run or model')
    .argument('<source>', 'the original: a file or a folder')
    .argument('<target>', 'its translation: a file, or a folder with the same tree')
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
    .addOption(new Option('--github', 'print GitHub Actions annotations').conflicts('json'))
    .option('--json', 'print JSON')
    .action(async (source: string, target: string, flags: Flags) => {
      const { checkPaths } = await import('../../learn/modes/translate/check-paths.ts');
      const request = {
        ...flags,
        source: resolve(source),
        target: resolve(target),
        glossary: flags.glossary && resolve(flags.glossary),
        ledger: flags.ledger && resolve(flags.ledger),
      };
      const result = await withContext((context) => checkPaths(request, context));
      if (!result.ok) process.exitCode = 1;
      if (flags.json) return printJson(result);
      (flags.github ? printAnnotations : printProblems)(result);
      printSummary(result, flags);
    });
}
