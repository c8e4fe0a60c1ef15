import { append, asRecord } from '../../../platform/collections.ts';
import { below, within } from '../../files/path-math.ts';
import type { Entry } from '../language.ts';
import type { ProjectView } from '../project-view.ts';
import { type Package, type Packages, stringsIn } from './packages.ts';
import type { Resolver } from './resolver.ts';

const MANIFEST_FIELDS = [
  'bin',
  'main',
  'module',
  'browser',
  'exports',
  'types',
  'typings',
  'source',
  'svelte',
  'unpkg',
];

// Dependencies that load files by where they lie, and those places, from the package's folder or its `src`.
const FRAMEWORKS: [dependency: RegExp, files: RegExp][] = [
  [
    /^next$/,
    /^(pages\/|(middleware|proxy|instrumentation(-client)?|mdx-components|i18n(\/request)?)\.|app\/(.*\/)?(page|layout|route|loading|(global-)?(error|not-found)|template|default|forbidden|unauthorized|sitemap|robots|manifest|(apple-)?icon\d*|(opengraph|twitter)-image)\.\w+$)/,
  ],
  [
    /^nuxt3?$/,
    /^(app\/)?((pages|layouts|middleware|plugins|components|composables|utils|stores?|server|modules|shared|layers)\/|(app|error|app\.config|router\.options)\.)/,
  ],
  [/^@sveltejs\/kit$/, /^(routes\/(.*\/)?\+|hooks\b|params\/|service-worker\b|instrumentation\b)/],
  [/^(@remix-run\/|@react-router\/dev)/, /^app\/(routes\b|root\.|entry\.)/],
  [/^astro$/, /^(pages\/|middleware\b|actions\/index\.|content[./]config\.)/],
  [/^gatsby$/, /^(gatsby-\w+\.|(pages|api|templates)\/|html\.)/],
  [
    /^(@tanstack\/\w+-(router|start)|@solidjs\/start|@builder\.io\/qwik-city)$/,
    /^(routes\/|(entry[.-]\w+|root|router|app)\.)/,
  ],
  [
    /^(vite-plugin-pages|unplugin-vue-router|vite-plugin-vue-layouts|vike|umi|@umijs\/max)$/,
    /^(pages|layouts|renderer)\//,
  ],
  [/^(nitro|nitropack)$/, /^(server\/)?(routes|api|middleware|plugins|utils|tasks)\//],
  [/^expo-router$/, /^app\//],
  [/^(expo|react-native)$/, /^App\.|\.(ios|android|native|web)\.\w+$/],
  [/^@docusaurus\/core$/, /^((pages|theme)\/|sidebars\.)/],
  [/^@angular\/core$/, /^(environments\/|polyfills\.)/],
  [/^ember-source$/, /^(app|addon)\//],
  [/^(@oclif\/core|oclif|pastel)$/, /^(source\/)?(commands|hooks)\//],
  [/^(@strapi\/strapi|sails|egg|@adonisjs\/core)$/, /^(api|app|config|start|extensions|admin|policies|middlewares)\//],
  [/^(wxt|plasmo)$/, /^(entrypoints|contents|background|popup|options)\b/],
  [/^(electron-vite|@electron-forge\/cli)$/, /^(main|preload)(\/index)?\./],
  [/^convex$/, /^convex\//],
  [/^react-scripts$/, /^(setupProxy|service-worker)\./],
];
// These may load a file with no import, and often do not.
const MAYBE_LOADED: [dependency: RegExp, files: RegExp][] = [
  [/^unplugin-vue-components$/, /\.vue$/],
  [/^unplugin-auto-import$/, /^(composables?|stores?|utils|hooks)\//],
];
const BY_PLACE: [files: RegExp, reason: string][] = [
  [/^(src\/)?(index|main|cli|server)\.[cm]?[jt]sx?$/, 'the usual name of an entry point'],
  [/\.d\.[cm]?ts$/, 'a declaration file, which the compiler loads'],
  [/^(netlify\/(edge-)?functions\/|supabase\/functions\/[^/]+\/index\.)/, 'a hosted function'],
];
const MAYBE_BY_PLACE: [files: RegExp, reason: string][] = [
  [/(^|\/)([\w-]*migrations?|seed(er)?s)\/|(^|\/)seed\.\w+$/, 'migrations and seeds are run by their tool'],
  [/(^|\/)(public|static|assets|www|wwwroot)\//, 'it may be served as it is'],
  [/^(src\/)?(app|sw|service-worker|worker(\/index)?)\.\w+$|^bin\//, 'it has the name of an entry point'],
  [/\.(config|conf)\.\w+$|(^|\/)knexfile\./, 'it may be the settings of a tool'],
];

function declared(resolver: Resolver, found: Package, manifestPath: string): Entry[] {
  const entries = (paths: string[], reason: string): Entry[] =>
    paths
      .flatMap((path) => resolver.sourcesOf(found, path.replace('*', '**')))
      .map((file) => ({ file, reason, whole: true }));
  const scripts = Object.entries(asRecord(found.manifest.scripts)).flatMap(([name, command]) => {
    const programs = String(command).split(/&&|\|\||[;|]/);
    const runs = programs.filter((part) =>
      /(^|\s)(node|nodemon|tsx|ts-node[\w-]*|bun|babel-node|electron|pm2)\s/.test(part),
    );
    const words = runs.flatMap((part) => part.split(/[\s"'=]+/)).filter((word) => /^[\w.][\w./-]*$/.test(word));
    return entries(words, `run by the "${name}" script of ${manifestPath}`);
  });
  const fields = MANIFEST_FIELDS.flatMap((field) =>
    entries(stringsIn(found.manifest[field]), `"${field}" in ${manifestPath}`),
  );
  return [...fields, ...scripts];
}

function byConvention(project: ProjectView, packages: Packages, found: Package, files: string[]): Entry[] {
  const inUse = (table: typeof FRAMEWORKS): [string, RegExp][] =>
    table.flatMap(([pattern, places]) =>
      [...found.dependencies]
        .filter((name) => pattern.test(name))
        .slice(0, 1)
        .map((name): [string, RegExp] => [name, places]),
    );
  const [frameworks, loaders] = [inUse(FRAMEWORKS), inUse(MAYBE_LOADED)];
  const has = (name: string): boolean => project.files.has(within(found.folder, name));
  const hosted = has('vercel.json') || found.dependencies.has('@vercel/node') || found.dependencies.has('wrangler');
  // With no `exports` map, users of a published package may import any file at its top.
  const isOpen = packages.isLibrary(found) && !found.manifest.exports && !found.manifest.private;
  return files.flatMap((file): Entry | [] => {
    const path = below(found.folder, file);
    const fits = ([, places]: [string, RegExp]): boolean => places.test(path.replace(/^src\//, ''));
    const framework = frameworks.find(fits)?.[0];
    const reason = framework ? `loaded by ${framework}` : BY_PLACE.find(([places]) => places.test(path))?.[1];
    if (reason) return { file, reason, whole: true };
    if (hosted && /^(api|functions)\//.test(path)) return { file, reason: 'a hosted function', whole: true };
    const loader = loaders.find(fits)?.[0];
    const doubt = loader ? `${loader} may load it` : MAYBE_BY_PLACE.find(([places]) => places.test(path))?.[1];
    if (doubt) return { file, reason: doubt, guess: true, whole: !!loader || undefined };
    const { symbols, imports } = project.analyses.get(file) ?? {};
    const onlyForwards =
      symbols?.length === 0 && imports?.length === 1 && found.dependencies.has(imports[0]?.specifier ?? '');
    if (onlyForwards && !path.includes('/')) return { file, reason: 'it may be the settings of a tool', guess: true };
    const isPublished = isOpen && stringsIn(found.manifest.files).includes(path);
    return isPublished ? { file, reason: 'published by name in "files"', whole: true } : [];
  });
}

export function findEntries(project: ProjectView, packages: Packages, resolver: Resolver, files: string[]): Entry[] {
  const byPackage = new Map<Package, string[]>();
  for (const file of files) append(byPackage, packages.around(file), file);
  return packages.all.flatMap((found) => [
    ...declared(resolver, found, within(found.folder, 'package.json')).filter(({ file }) => project.languageOf(file)),
    ...byConvention(project, packages, found, byPackage.get(found) ?? []),
  ]);
}
