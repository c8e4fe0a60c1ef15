import { escapeRegExp, truncate } from '../../platform/text.ts';
import type { ProjectType } from '../model/schema/common.ts';
import { OPENS_PORT, type StartCommand } from '../runtime/commands/command.ts';
import { filesNamed, isProductFile, type Sources } from '../runtime/commands/sources.ts';

const MANIFEST =
  /^(package\.json|pyproject\.toml|requirements\.txt|setup\.py|Pipfile|Cargo\.toml|go\.mod|pom\.xml|build\.gradle(\.kts)?|Gemfile|composer\.json)$/;
const GAME = /\b(phaser|pygame|pyglet|pixi\.js|kaboom|kaplay|excalibur|bevy|macroquad|ggez|ebiten|libgdx|raylib)\b/i;
const PIPELINE = /\b(apache-airflow|dagster|prefect|luigi|dbt-core|pyspark|apache-beam|kedro|snakemake)\b/i;
const ARGUMENTS = /\b(clap|structopt|spf13\/cobra|urfave\/cli|picocli|argparse|commander|yargs)\b/;
const SCANNED_FILES = 40;

function dependencyText(sources: Sources, manifest: string): string {
  const text = sources.read(manifest);
  if (manifest.endsWith('package.json')) return /"dependencies"\s*:\s*\{([^}]*)\}/.exec(text)?.[1] ?? '';
  if (manifest.endsWith('.toml')) {
    const lists = text.matchAll(
      /^dependencies\s*=\s*\[([\s\S]*?)\]\s*$|^\[(?:\w+\.){0,2}dependencies\]([\s\S]*?)(?=^\[|(?![\s\S]))/gm,
    );
    return [...lists].map((match) => match[1] ?? match[2]).join('\n');
  }
  if (/(requirements\.txt|Pipfile|Gemfile)$/.test(manifest)) return text.replace(/^\s*#.*/gm, '');
  return /\brequire\b|install_requires|<dependency>|\bdependencies\b/.test(text) ? text : '';
}

export function readDependencies(sources: Sources): string {
  return filesNamed(sources, MANIFEST)
    .map((manifest) => dependencyText(sources, manifest))
    .join('\n')
    .trim();
}

/** Of a package that is both, the README says which it is first: it shows imports, or it shows the command. */
function isShownImported(readme: string, name: string): boolean {
  const word = escapeRegExp(name);
  const count = (pattern: string): number => readme.match(new RegExp(pattern, 'gm'))?.length ?? 0;
  const imports = count(String.raw`^\s*(?:from|import|use) ${word}\b|(?:from |require\(|^\s+)['"]${word}['"/]`);
  const command = escapeRegExp(name.split('/').at(-1) ?? name).replaceAll('_', '[-_]');
  return imports >= Math.max(1, count(String.raw`^\s*(?:[$>%] )?(?:npx |python3? -m )?${command} +[-\w[<.]`));
}

/** `code` lists the product's source files. A wrong guess is mended with `--type`, or in phase 1. */
export function detectType(
  sources: Sources,
  code: string[],
  starts: StartCommand[],
  dependencies: string,
): [ProjectType, evidence: string] {
  const readme = filesNamed(sources, /^readme(\.\w+)?$/i, 0)[0];
  const readmeText = readme ? sources.read(readme) : '';
  const opening = readmeText.slice(0, 400);
  // What the top of the project declares outweighs a demo or a documentation site below it.
  const declared = starts.filter(({ source }) => !/readme|makefile|compose/i.test(source));
  const atTop = declared.filter(({ cwd }) => cwd === '.');
  const isPackage =
    atTop.some(({ kind }) => kind === 'cli' || kind === 'library') &&
    atTop.every(({ kind }) => kind !== 'server' && kind !== 'frontend');
  const considered = isPackage ? atTop : declared.length > 0 ? declared : starts;
  const first = (...kinds: string[]): StartCommand | undefined => considered.find(({ kind }) => kinds.includes(kind));
  const because = (start: StartCommand): string => `${start.source} gives "${truncate(start.command, 60)}"`;
  const scanned = code.filter(isProductFile).slice(0, SCANNED_FILES);
  const holding = (pattern: RegExp): string | undefined => scanned.find((file) => pattern.test(sources.read(file)));

  const engine = GAME.exec(dependencies)?.[0];
  if (engine) return ['game', `it depends on ${engine}`];
  const loop = /\bgame\b/i.test(opening) && holding(/requestAnimationFrame|game_?loop|\bcurses\b|getContext\(/i);
  if (loop) return ['game', `${readme} calls it a game, and ${loop} draws one`];
  const framework = PIPELINE.exec(dependencies)?.[0];
  if (framework) return ['data_pipeline', `it depends on ${framework}`];
  if (/\b(ETL|data pipeline)\b/i.test(opening)) return ['data_pipeline', `${readme} calls it a data pipeline`];

  const page = first('frontend', 'static');
  const program = first('program');
  const cli = first('cli');
  // A command that opens a port, with no web framework, has no routes or queries for the API lens to judge.
  const served = program && program.cwd !== cli?.cwd && holding(OPENS_PORT);
  const server = first('server') ?? (served ? program : undefined);
  const library = first('library');
  if ((isPackage || cli?.cwd === '.') && library?.library && isShownImported(readmeText, library.library.name))
    return ['library_sdk', `${readme} shows ${library.library.name} being imported`];
  if (page && server) {
    const hasApi = page.kind === 'frontend' || holding(/['"`]\/api\b|\.(post|put|delete)\(['"]\//);
    return hasApi ? ['fullstack', `${because(server)}, and ${because(page)}`] : ['web_frontend', because(page)];
  }
  if (cli && (!page || page.kind === 'static') && (!server || considered.indexOf(cli) < considered.indexOf(server)))
    return ['cli_tool', because(cli)];
  if (server) return ['backend_api', because(server)];
  if (page && !(isPackage && page.kind === 'static')) {
    const route = code.find((file) => /(^|\/)(pages|app|server|routes)\/api\/|\+server\.[jt]s$/.test(file));
    return route ? ['fullstack', `${because(page)}, and ${route} is a server route`] : ['web_frontend', because(page)];
  }
  if (
    program &&
    (ARGUMENTS.test(dependencies) || holding(/flag\.Parse\(|process\.argv|sys\.argv|env::args|os\.Args/))
  ) {
    return ['cli_tool', `${because(program)}, which reads arguments`];
  }
  if (library && !program) return ['library_sdk', `${library.source} declares a library, and nothing starts a program`];
  return ['other', 'no manifest or entry point shows a type'];
}
