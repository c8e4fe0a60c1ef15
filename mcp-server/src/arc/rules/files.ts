import { isLockfile } from '../../code/files/classify.ts';
import { testKindOf } from '../../code/files/tests.ts';
import { globMatcher } from '../../platform/glob.ts';
import type { Bucket } from '../model.ts';
import type { ArcSettings } from '../settings.ts';

/** The notes that a loop keeps for its next iteration. A lower-case `notes.md` or `plan.md` is as often the work. */
const OWN_NOTES = [
  /(^|\/)(todos?|progress|scratchpad|work[-_]?log|handoff|(fix|implementation)[-_]plan|(session|agent)[-_](log|notes)|autoresearch(\.ideas)?)\.(md|txt)$/i,
  /^(?!docs?\/)(.*\/)?(NOTES|PLAN|STATUS|JOURNAL|TASKS|MEMORY)\.(md|txt)$|(^|\/)TODO$/,
  /(^|\/)(\.agent|\.ralph|memory-bank)\/(?!(rules|skills|workflows)\/)|(^|\/)(autoresearch\.jsonl|results\.tsv)$/,
];
const BOOKKEEPING = [
  ...OWN_NOTES,
  /(^|\/)(change[-_]?log|release[-_]?notes)([-_.][^/]*)?\.(mdx?|txt|rst|adoc)$/i,
  /(^|\/)(changelog|(changes|history|news)(\.(md|txt|rst))?)$/i,
  /(^|\/)(\.changeset|changelog\.d|newsfragments)\//,
  /(^|\/)(dist|node_modules|vendor|__generated__|generated|__snapshots__|__pycache__|\.next)\/|^(build|coverage|out|target)\//,
  /\.(min\.(js|css)|(js|css)\.map|snap|pb\.\w+|g\.dart|tsbuildinfo|log)$|[._](generated|gen)\.\w+$|_pb2(_grpc)?\.pyi?$/,
  /\.(png|jpe?g|gif|webp|avif|ico|pdf|zip|gz|woff2?|ttf|mp[34]|wasm|db|sqlite3?)$/i,
  /(^|\/)(\.stoa(\.json$|\/)|docs\/sessions\/|\.claude\/scheduled_tasks\.)/,
];
const NAMED: [RegExp, Bucket][] = [
  [/(^|\/)(mcp-servers\/[^/]+\/src\/index\.ts|bin\/validate[^/]*\.mjs)$/, 'BUG-FIXING'],
  [/(^|\/)(retrospectives\/[^/]+\.md|rules\/audit-baselines\/[^/]+\.json|settings\.json)$/, 'META'],
  [/(^|\/)((rules|commands)\/[^/]+\.md|_router\.md|prompt-cache\.md|skills\/.+\.md)$/, 'DOCTRINAL'],
  // Not `src/hooks/`, which in a React project is ordinary source.
  [/^hooks\/(?!use[A-Z-])|(^|\/)(\.claude\/hooks|\.husky|\.githooks)\/|(^|\/)hooks\.json$/, 'META'],
];
const DISCIPLINE = /(^|\/)rules\/[^/]*-discipline\.md$/;
const DISCIPLINE_FIX = /Principle #|fix:|patch:|guard/i;
const FIX_LIKE =
  /^[^\p{L}]*(?:[\w./-]+(?: \d+)?(?:\([^)]*\))?: *)?(?:(?:bug|hot)?fix(?:e[sd]|ing)?|patch(?:e[sd])?|repair(?:s|ed)?|mend|resolve[sd]?|correct(?:s|ed)?)\b|^\W*(?:🐛|🚑|🩹)/iu;
const PROSE = /\.(mdx?|markdown|txt|rst|adoc|org|tex)$|(^|\/)(README|LICENSE|NOTICE)$/i;
const CONFIGURATION =
  /\.(json[c5]?|ya?ml|toml|ini|cfg|conf|properties|env)$|(^|\/)(\.[^/]+|[^/]+\.config\.\w+|Dockerfile|Makefile|go\.mod|requirements[^/]*\.txt|CMakeLists\.txt)$/i;
const SOURCE =
  /\.([cm]?[jt]sx?|pyi?|go|rs|java|kts?|scala|swift|[ch](pp|xx)?|cc|cs|fs|mm?|rb|php|pl|lua|r|jl|dart|exs?|erl|hs|ml|clj|zig|nim|sol|sql|(ba|z)?sh|ps1|vue|svelte|astro|s?css|less|html?|tf|proto|ipynb)$|(^|\/)bin\//i;

export interface TouchedFile {
  path: string;
  /** Of the commits that touched it. */
  messages: string[];
  /** An iteration that found or patched findings touched it. */
  withFindings: boolean;
}

export interface FileRules {
  isBookkeeping(path: string): boolean;
  bucketOf(file: TouchedFile): Bucket;
}

function defaultBucket({ path, messages, withFindings }: TouchedFile): Bucket {
  if (DISCIPLINE.test(path) && messages.some((message) => DISCIPLINE_FIX.test(message))) return 'BUG-FIXING';
  const named = NAMED.find(([pattern]) => pattern.test(path));
  if (named) return named[1];
  const isConfiguration = CONFIGURATION.test(path);
  const isSource = (SOURCE.test(path) || testKindOf(path) !== undefined) && !isConfiguration && !PROSE.test(path);
  if (withFindings || (isSource && messages.some((message) => FIX_LIKE.test(message)))) return 'BUG-FIXING';
  if (isConfiguration) return 'META';
  return PROSE.test(path) ? 'DOCTRINAL' : 'OTHER';
}

/** As in `.gitignore`: a pattern with no slash matches at any depth, and a folder stands for all that it holds. */
function matcher(globs: string[]): (path: string) => boolean {
  const expand = (glob: string): string[] => {
    const bare = glob.normalize().replace(/\/$/, '');
    const placed = bare.includes('/') ? bare.replace(/^\.?\//, '') : `**/${bare}`;
    return [placed, `${placed}/**`];
  };
  const list = (negated: boolean): string[] =>
    globs.filter((glob) => glob.startsWith('!') === negated).flatMap((glob) => expand(glob.replace(/^!/, '')));
  const [isIn, isOut] = [list(false).map(globMatcher), list(true).map(globMatcher)];
  return (path) => isIn.some((fits) => fits(path.normalize())) && !isOut.some((fits) => fits(path.normalize()));
}

/** `generated` are the paths that the repository itself marks so. A path that a bucket names is never bookkeeping. */
export function fileRules(
  settings: Pick<ArcSettings, 'buckets' | 'bookkeeping'>,
  generated = new Set<string>(),
): FileRules {
  const buckets = Object.entries(settings.buckets).map(([name, globs]) => ({
    name: name as Bucket,
    has: matcher(globs),
  }));
  const configured = (path: string): Bucket | undefined => buckets.find(({ has }) => has(path))?.name;
  const isListed = matcher(settings.bookkeeping);
  const known = new Map<string, boolean>();
  return {
    isBookkeeping(path) {
      const answer =
        known.get(path) ??
        (isListed(path) ||
          (!configured(path) &&
            (generated.has(path) || isLockfile(path) || BOOKKEEPING.some((kind) => kind.test(path)))));
      known.set(path, answer);
      return answer;
    },
    bucketOf: (file) => configured(file.path) ?? defaultBucket(file),
  };
}
