import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Command } from 'commander';
import { UsageError } from '../../platform/errors.ts';
import { plural } from '../../platform/text.ts';
import { withContext } from '../context.ts';
import { print, printJson } from '../output.ts';

interface Flags {
  run?: string;
  out?: string;
  sourceUrl?: string;
  json?: boolean;
}

export function registerSite(learn: Command): void {
  learn
    .command('site')
    .description('render the notes as a static site, with an overview of the system, search and coverage')
    .option('--run <id>', 'the run, if the project has several')
    .option('--out <folder>', "where to write it (default: .site in the run's folder, which git ignores)")
    .option('--source-url <url>', 'link to sources under this address, for a site that is published')
    .option('--json', 'print JSON')
    .action(async ({ run, out, sourceUrl, json }: Flags) => {
      if (sourceUrl !== undefined && !(/^https?:\/\//i.test(sourceUrl) && URL.canParse(sourceUrl))) {
        throw new UsageError(
          '--source-url takes an http or https address, such as https://example.com/project/blob/main.',
        );
      }
      const { findRun } = await import('../../learn/runners/runs.ts');
      const { buildSite } = await import('../../learn/site/build.ts');
      const request = { out: out && resolve(out), sourceUrl };
      const built = await withContext((context) => buildSite(findRun(context.project, run), request, context));
      if (json) return printJson(built);
      const { pages, accepted, provisional, stale, open, index, listings } = built;
      print(
        `Wrote ${plural(pages, 'page')}. Files: ${accepted} accepted, ${provisional} awaiting review, ${stale} stale, ${open} open.`,
      );
      if (out && listings > 0) {
        print(
          `It holds a copy of ${plural(listings, 'source')}, for citations to lead to. With --source-url it links to them instead.`,
        );
      }
      print(`Open ${pathToFileURL(index)}`);
    });
}
