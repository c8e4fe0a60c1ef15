// What a failure's output says is missing, from the project or from this machine.
import type { CommandRun } from '../../../evidence/command.ts';
import { printable } from '../../../platform/text.ts';
import { filesNamed, type Sources } from '../commands/sources.ts';

const SERVICE_PORTS: Record<string, string> = {
  5432: 'PostgreSQL',
  3306: 'MySQL',
  27017: 'MongoDB',
  6379: 'Redis',
  5672: 'RabbitMQ',
  9200: 'Elasticsearch',
};
const REFUSED = [
  /ECONNREFUSED \S*:(\d+)/g,
  /(?:port |:)(\d{2,5})\b[^\n\d]{0,40}connection refused/gi,
  /database server at `?[\w.]+`?:`?(\d+)/g,
];
const NAME = '([A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+)';
const UNSET = [
  new RegExp(
    `${NAME}["'\`]? (?:environment variable |env var )?(?:is |was )?(?:not set|required|missing|must be set)`,
    'g',
  ),
  new RegExp(`(?:KeyError:|[Mm]issing[a-z ]{0,35}:?|[Ee]nvironment variable(?: not found:)?) ["'\`]?${NAME}`, 'g'),
];
const NO_PACKAGE = /Cannot find (?:module|package) '((?:@[\w.-]+\/)?\w[\w.-]*)(?:\/[^']*)?'|No module named '(\w+)'/g;
const NO_PROGRAM =
  /(?:^|: )(\w[\w.-]*): (?:command )?not found$|command not found: (\w[\w.-]*)$|^'(\w[\w.-]*)' is not recognized as|: No module named (pytest|uvicorn|flask|streamlit)$|^make: (\w[\w.-]*): No such file/m;
const NO_MEANS: [RegExp, string][] = [
  [/Cannot connect to the Docker daemon|docker: .*not a docker command/i, 'Docker does not run on this machine'],
  [
    /no display name|cannot open display|Missing X server|HeadlessException|could not connect to display/i,
    'it needs a display',
  ],
  [
    /npm (error|ERR!) network|Could not transfer artifact|failed to download|failed to get `.*` as a dep/,
    'its packages could not be downloaded',
  ],
];
const PUBLISHED_AS: Record<string, string> = {
  pil: 'pillow',
  bs4: 'beautifulsoup4',
  sklearn: 'scikit_learn',
  cv2: 'opencv',
};
const MANIFEST = /^(package\.json|pyproject\.toml|setup\.(py|cfg)|requirements.*\.txt|Pipfile)$/;

function captured(text: string, patterns: RegExp[]): string[] {
  return patterns.flatMap((pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1).join('')));
}

export function serviceOn(port: string): string {
  return SERVICE_PORTS[port] ?? `a server on port ${port}`;
}

export function missingInOutput(output: string): string[] {
  const text = printable(output.slice(-50_000));
  const packages = captured(text, [NO_PACKAGE]).map((name) => `package ${name}`);
  return [...new Set([...captured(text, REFUSED).map(serviceOn), ...captured(text, UNSET), ...packages])];
}

function isDeclared(sources: Sources, name: string): boolean {
  const plain = (text: string): string => text.toLowerCase().replaceAll('-', '_');
  const wanted = PUBLISHED_AS[plain(name)] ?? plain(name);
  return filesNamed(sources, MANIFEST).some((file) => {
    const text = plain(sources.read(file));
    if (file.endsWith('.json')) return text.includes(`"${wanted}":`);
    // `yaml` is published as PyYAML, and `dotenv` as python-dotenv.
    const requirements = text.replace(/^ *(name|description) *=.*/gm, '').split(/[^a-z0-9_]+/);
    return requirements.some(
      (word) => [wanted, `py${wanted}`, `python_${wanted}`].includes(word) || word.startsWith(`${wanted}_`),
    );
  });
}

/** Why this machine could not run a command, if the failure was its fault and not the project's. */
export function machineFault({ exitCode, output }: CommandRun, sources: Sources): string | undefined {
  if (exitCode === 0) return undefined;
  const text = printable(output.slice(-50_000));
  const program = NO_PROGRAM.exec(text)?.slice(1).join('');
  if (program) return `${program} is not installed`;
  const declared = captured(text, [NO_PACKAGE]).find((name) => isDeclared(sources, name));
  if (declared) return `${declared} is a declared dependency, and is not installed`;
  return NO_MEANS.find(([pattern]) => pattern.test(text))?.[1];
}
