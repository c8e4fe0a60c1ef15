// The one rule for which files belong to a project's tests, and what each is there for. It reads paths only.
import { languageNameOf } from './language-names.ts';

/**
 * `test` is code that may hold test cases, and `support` is what those run on: helpers, mocks and set-up.
 * A `fixture` is their input, and a `snapshot` is their recorded output.
 */
export type TestKind = 'test' | 'support' | 'fixture' | 'snapshot' | 'benchmark';

const TEST_FOLDER =
  /(^|\/)(tests?|__tests?__|e2e|cypress|playwright|test[-_]?(suite|cases|d)|[\w-]+[-_]tests?|tests?[-_](e2e|unit|integration)|(integration|android|unit|functional)Test)\//;
const TEST_NAME =
  /[._-](test|spec|e2e|cy|test-d|tst)\.\w+$|^test[_-].*\.(py|[cm]?[jt]s|sh|rb|c|cpp)$|^tests?\.\w+$|[a-z]Tests?\.(kt|cs|swift|php)$|_tests\.(rs|py)$/;
// A class such as `HitTest` may be part of the product, but not outside the product's source root.
const JAVA_TEST = /^(?!.*src\/main\/).*[a-z]Tests?\.java$/;
const SUPPORT_FOLDER = /(^|\/)(__mocks__|test[-_]?(utils?|helpers?|support)|testFixtures)\//;
const SUPPORT_NAME = /^(conftest|test[-_]?(utils?|helpers?|setup)|setup[-_]?[tT]ests?)\.\w+$/;
const HELPERS = /(^|\/)_?(support|helpers?|mocks|setup|factories)(\/|\.\w+$)/;
const FIXTURE_FOLDER = /(^|\/)(_*fixtures?_*|test[-_]?data)\//;
const SNAPSHOT =
  /(^|\/)(__(\w+_)?snapshots__|[^/]+\.\w+-snapshots)\/|\.(snap|snapshot|ambr|golden)$|\.(approved|verified)\.(txt|json|xml|png)$/;
const EXPECTED_OUTPUT = /(^|[/._-])(snapshots?|goldens?|expected|baselines?)[/._-]|\.(expected|stdout|stderr|out)$/;
const BENCHMARK_FOLDER = /(^|\/)(benches|benchmarks?|bench)\//;
const BENCHMARK_NAME = /[._-]bench\.\w+$|[a-z]Benchmark\.java$/;
// Below a JVM source root, folders are package names: `com/example/demo` holds no examples.
const JVM_PACKAGES = /(^|\/)((?:src\/[^/]+\/(?:java|kotlin|scala)\/)|(?=(?:com|org|io|net)\/.*\.java$)).*\//;

/** A path without the folders that only spell a JVM package's name. */
export function withoutPackageFolders(path: string): string {
  return path.replace(JVM_PACKAGES, '$1$2');
}

/** What a file is to the project's tests, or undefined if it is no part of them. */
export function testKindOf(path: string, isCode = isCodeFile(path)): TestKind | undefined {
  if (!/test|spec|e2e|cy|tst|playwright|mock|fixture|snap|ambr|golden|approved|verified|bench/i.test(path)) return;
  const place = withoutPackageFolders(path);
  const name = path.slice(path.lastIndexOf('/') + 1);
  if (SNAPSHOT.test(place)) return 'snapshot';
  const isFixture = FIXTURE_FOLDER.test(place);
  const isNamed = isCode && (TEST_NAME.test(name) || JAVA_TEST.test(path));
  const isSupport = SUPPORT_FOLDER.test(place) || (isCode && SUPPORT_NAME.test(name));
  const inFolder = TEST_FOLDER.test(place) || (isCode && place.startsWith('spec/'));
  if (!isFixture && (BENCHMARK_FOLDER.test(place) || (isCode && BENCHMARK_NAME.test(name)))) return 'benchmark';
  if (!isFixture && !isNamed && !isSupport && !inFolder) return undefined;
  if (isFixture || !isCode) return EXPECTED_OUTPUT.test(place) ? 'snapshot' : 'fixture';
  if (isNamed && !SUPPORT_NAME.test(name)) return 'test';
  return isSupport || HELPERS.test(place) ? 'support' : 'test';
}

/** Whether the name of a product's file or symbol suggests that it is there for tests. */
export function looksLikeTestSupport(name: string): boolean {
  return /(?<![a-z])(test(ing|s)?|mock(s|ed)?|fakes?|stubs?|fixtures?|dumm(y|ies))(?![a-z])|Test|Mock|Fake|Stub|Dummy|[a-z]test\//.test(
    name,
  );
}

function isCodeFile(path: string): boolean {
  return languageNameOf(path.slice(path.lastIndexOf('/') + 1))?.kind === 'code';
}

/** Whether a file is test code: test cases, or the helpers that they run on. */
export function isTestCode(path: string): boolean {
  const kind = testKindOf(path);
  return kind === 'test' || kind === 'support';
}
