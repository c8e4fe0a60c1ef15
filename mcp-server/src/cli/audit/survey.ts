import { resolve } from 'node:path';
import type { Command } from 'commander';
import { Sources } from '../../audit/findings/sources.ts';
import { requireFolder } from '../../audit/model/files.ts';
import { explain, pageOfReachability } from '../../audit/survey/reachability.ts';
import type { Explanation, ReachabilityPage, Survey } from '../../audit/survey/schema.ts';
import { runFolderOf } from '../../audit/survey/specs.ts';
import { skipsOf, takeSurvey, withoutBinaries } from '../../audit/survey/survey.ts';
import { tuneForShortRun } from '../../platform/engine.ts';
import { realPath } from '../../platform/paths.ts';
import { plural, printable, someOf, withCommas, words } from '../../platform/text.ts';
import { withContext } from '../context.ts';
import { paint, print, printJson } from '../output.ts';

interface Options {
  why?: string;
  entry?: string[];
  all?: boolean;
  json?: boolean;
}

const SHOWN = 15;

function field(name: string, value: string): void {
  print(`${paint('dim', name.padEnd(14))}${printable(value) || 'none found'}`);
}

function list(title: string, entries: string[], all: boolean, total = entries.length): void {
  if (total === 0) return;
  const shown = all ? entries : entries.slice(0, SHOWN);
  print(`\n${paint('bold', `${title} (${withCommas(total)})`)}`);
  for (const entry of shown) print(`  ${printable(entry)}`);
  if (shown.length < total) print(paint('dim', `  and ${withCommas(total - shown.length)} more (--all lists them)`));
}

function showSurvey(survey: Survey): void {
  const counted = (counts: Record<string, number>): string[] =>
    Object.entries(counts)
      .sort((a, b) => b[1] - a[1])
      .map(([name, count]) => `${name} ${withCommas(count)}`);
  const commands = (found: Survey['start_commands']): string =>
    someOf(
      found.map(({ command, cwd }) => (cwd === '.' ? command : `${command} (in ${cwd})`)),
      3,
    );
  const { inferred_count, inference_confidence, agent_assignments = [] } = survey.contributors;
  const names = agent_assignments
    .slice(0, 4)
    .map(({ agent_label }) => agent_label)
    .join(', ');
  const { source_files, batches, tokens_to_read, tokens = tokens_to_read } = survey.estimate;
  print(paint('bold', printable(survey.project_name)));
  field('Type', `${survey.project_type} (${survey.type_evidence})`);
  field(
    'Size',
    `${plural(survey.total_files, 'file')}, ${plural(survey.total_loc, 'line')} of code, ${plural(survey.total_commits, 'commit')}`,
  );
  field('Lines', someOf(counted(survey.lines_by_language), 6));
  field('Files', counted(survey.files_by_role).join(', '));
  field(
    'Specs',
    someOf(
      survey.spec_documents.map(({ file }) => file),
      3,
    ),
  );
  field('Start', commands(survey.start_commands));
  field('Test', commands(survey.test_commands));
  field(
    'Contributors',
    inferred_count > 0
      ? `${inferred_count} inferred, ${inference_confidence} confidence: ${names}${inferred_count > 4 ? ', …' : ''}`
      : '',
  );
  if (source_files > 0)
    field(
      'A full audit',
      `reads ${plural(source_files, 'file')} in ${plural(batches, 'batch', 'batches')} (${plural(tokens_to_read, 'token')}), and uses about ${plural(tokens, 'token')} in all`,
    );
}

function showReachability(page: ReachabilityPage, all: boolean): void {
  const statuses = ['reachable', 'orphaned', 'uncertain', 'not_analysed'].map(
    (status) => `${withCommas(page.counts[`${status}_files`] ?? 0)} ${words(status)}`,
  );
  field('Entry points', someOf(page.entry_points, all ? Infinity : 3));
  field('Source files', statuses.join(', '));
  list('Orphaned files', page.orphaned_files, all);
  list(
    'Unused symbols',
    page.unused_symbols.map(
      ({ file, line, name, used_by_tests }) => `${file}:${line}  ${name}${used_by_tests ? ' (only tests use it)' : ''}`,
    ),
    all,
  );
  list(
    'Import cycles',
    page.import_cycles.map((cycle) => [...cycle, cycle[0]].join(' → ')),
    all,
  );
  list(
    'Syntax errors, so nothing in these is called unused',
    page.syntax_errors.map(({ file, line }) => `${file}:${line}`),
    all,
  );
  if (all)
    list(
      'Uncertain files',
      page.uncertain_files.map(({ file, reason }) => `${file}: ${reason}`),
      all,
    );
}

function showWhy({ file, status, reason, chain, importers }: Explanation): void {
  print(
    `${printable(file)} is ${paint(status === 'reachable' ? 'green' : 'yellow', words(status))}: ${printable(reason)}`,
  );
  for (const [index, step] of chain.entries())
    print(`  ${index > 0 ? '→' : ' '} ${printable(step.file)}  ${paint('dim', printable(step.reason))}`);
  if (importers.length > 0) print(`Referred to by ${printable(someOf(importers, 10))}`);
}

export function register(audit: Command): void {
  audit
    .command('survey')
    .description('measure a project, and list the code that no entry point reaches')
    .argument('[path]', 'the project', '.')
    .option('--why <file>', 'only say why this file (relative to the project) is reachable, or is not')
    .option(
      '--entry <file>',
      'add an entry point or a glob of them; may be repeated',
      (file: string, files: string[] = []) => [...files, file],
    )
    .option('--all', `list everything, not the first ${SHOWN} of each kind`)
    .option('--json', 'print JSON, with the whole of each list')
    .action((path: string, { why, entry, all = false, json }: Options) =>
      withContext(async (context) => {
        tuneForShortRun();
        const root = requireFolder(realPath(resolve(path)));
        const { signal } = context;
        const sources = new Sources(root, {
          entryPoints: entry,
          skimTests: true,
          signal,
          onProgress: (done, total) => context.progress('Parsing', done, total),
        });
        if (why !== undefined) {
          const { codebase, reachability } = await sources.analysis();
          (json ? printJson : showWhy)(explain(codebase, reachability, sources.open(why).file));
          return;
        }
        const [{ survey, listing }, { codebase, reachability }] = await Promise.all([
          takeSurvey(root, { runFolder: runFolderOf(root), signal, listing: sources.listing() }),
          sources.analysis(),
        ]);
        const page = pageOfReachability(codebase, reachability);
        if (json) {
          printJson({ ...survey, skipped: skipsOf(listing), reachability: page });
          return;
        }
        showSurvey(survey);
        showReachability(page, all);
        const skips = skipsOf(all ? listing : withoutBinaries(listing));
        list(
          'Skipped',
          skips.map(({ file, reason }) => `${file}: ${reason}`),
          all,
        );
        if (survey.notes.length > 0) print(`\n${paint('yellow', printable(survey.notes.join('\n')))}`);
      }),
    );
}
