import type { PathClass, Role } from '../types.ts';
import { extensionOf, type LanguageName, languageNameOf } from './language-names.ts';
import { testKindOf, withoutPackageFolders } from './tests.ts';

const BINARY = new Set(
  `png jpg jpeg gif webp avif bmp ico icns tif tiff psd heic mp3 mp4 m4a wav ogg flac webm mov avi mkv woff woff2 ttf otf
  eot pdf doc docx xls xlsx ppt pptx zip gz tgz bz2 xz zst 7z rar tar jar war whl class pyc pyo o a so dylib dll exe
  lib rlib wasm node bin db sqlite sqlite3 parquet npy npz pkl pt onnx safetensors h5 glb mo lockb p12 pfx jks`.split(
    /\s+/,
  ),
);

const VENDORED =
  /(^|\/)(node_modules|bower_components|_?vendor|_?vendored|third[_-]?party|site-packages|\.?venv|\.yarn|Pods)\//;
const LOCKFILE =
  /\.(lock|lockb|lockfile)$|[-.]lock\.(json|yaml|hcl)$|(^|\/)(npm-shrinkwrap\.json|go(\.work)?\.sum|Package\.resolved)$/;
const GENERATED = [
  LOCKFILE,
  /(^|\/)(dist|__pycache__|__generated__|generated|htmlcov|lcov-report|\.next|\.nuxt|\.svelte-kit|[^/]+\.egg-info)\//,
  /^(build\/(lib|static|classes|assets)|target\/(debug|release|classes))\//,
  /(^|\/)(gradlew(\.bat)?|mvnw(\.cmd)?)$/,
  /(\.min\.(js|css)|\.(js|css)\.map|\.pb(\.gw)?\.go|_pb2(_grpc)?\.pyi?|[._](generated|gen)\.\w+|\.tsbuildinfo)$/,
];
const DOCS_FOLDER = /(^|\/)(docs?|documentation|_?examples?|samples?|demos?|tutorials?)\//i;
const DOCS_NAME =
  /^(readme|licen[cs]e|copying|notice|changelog|changes|history|authors|contributors|contributing)([.-][\w-]+)?$/i;
const INFRASTRUCTURE_FOLDER =
  /(^|\/)(\.[^/]+|META-INF)\/|^(scripts?|ci|hack|deploy|deployment|docker|k8s|helm|terraform|infra)\/|(^|\/)configs?\/(vitest|jest|webpack|rollup|eslint|babel|karma)[./]/;
const INFRASTRUCTURE_NAME = [
  /^\.|\.(config|conf)(\.[\w-]+)?\.[cm]?[jt]s$|\.(gradle|gradle\.kts|sbt|service|gemspec|csproj|sln|spec)$/,
  /^(package|composer|deno|[jt]sconfig[\w.-]*|biome|turbo|nx|lerna|angular|project|vercel|nest-cli|manifest|app|plugin|hooks|function|wrangler|firebase)\.jsonc?$/,
  /^(setup\.py|noxfile\.py|build\.rs|go\.(mod|work)|pom\.xml|MANIFEST\.in|(requirements|constraints)[\w.-]*\.txt)$/,
  /^((knip|vercel)\.[jt]s|(gulp|grunt|plop|danger|jake|hereby|mage)file\.\w+|procfile|pipfile|gemfile|rakefile|jenkinsfile|vagrantfile|codeowners|py\.typed)$/i,
];
const INFRASTRUCTURE_LANGUAGES = new Set([
  'YAML',
  'TOML',
  'INI',
  'Dockerfile',
  'Makefile',
  'CMake',
  'Terraform',
  'Nix',
]);
const SECRET =
  /^(\.env(\..+)?|.+\.env|\.envrc|\.npmrc|\.pypirc|\.netrc|\.pgpass|\.htpasswd|\.git-credentials|id_(rsa|dsa|ecdsa|ed25519)|credentials(\.json)?|secrets?\.(json|ya?ml|toml)|service[-_]?account.*\.json|.+\.(pem|key|p12|pfx|jks|keystore|ppk|tfstate))$/i;
const SECRET_TEMPLATE = /(^|[.-])(example|sample|template|dist|defaults?)(\.env)?$/i;

export function isLockfile(path: string): boolean {
  return LOCKFILE.test(path);
}

function roleOf(path: string, name: string, language: LanguageName | undefined): Role {
  const place = withoutPackageFolders(path);
  if (VENDORED.test(place)) return 'vendored';
  if (GENERATED.some((pattern) => pattern.test(place))) return 'generated';
  const isCode = language?.kind === 'code';
  if (testKindOf(path, isCode)) return 'test';
  if (language?.kind === 'prose' || (!isCode && DOCS_NAME.test(name)) || /\.stor(y|ies)\.\w+$/.test(name))
    return 'docs';
  // Inside `src` or `app`, a folder called `docs` is a part of the product, such as a route.
  if (DOCS_FOLDER.test(place.replace(/(^|\/)(src|app|lib|pages|internal)\/.*/, '$1'))) return 'docs';
  const isSettings = INFRASTRUCTURE_NAME.some((pattern) => pattern.test(name));
  if (isSettings && !(isCode && !name.startsWith('.') && /(^|\/)src\//.test(place))) return 'infrastructure';
  if (INFRASTRUCTURE_FOLDER.test(place) || INFRASTRUCTURE_LANGUAGES.has(language?.name ?? '')) return 'infrastructure';
  if (isCode) return 'source';
  return language?.name === 'Text' && !place.includes('/') ? 'docs' : 'data';
}

/** Classifies a file by its path alone. `extension` stands in for one that the path lacks. */
export function classifyPath(path: string, extension?: string): PathClass {
  const name = path.slice(path.lastIndexOf('/') + 1);
  const language = languageNameOf(extension ? `${name}.${extension}` : name);
  const isCode = language?.kind === 'code';
  return {
    language: language?.name ?? null,
    isCode,
    role: roleOf(path, name, language),
    secret: !isCode && language?.kind !== 'prose' && SECRET.test(name) && !SECRET_TEMPLATE.test(name),
    binary: BINARY.has(extensionOf(name)),
  };
}
