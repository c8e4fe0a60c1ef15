// What stoa knows of JavaScript frameworks. To add one, add a row.
import type { KnownBase } from '../language.ts';
import { startingWith } from '../syntax.ts';

export interface Framework {
  /** The packages that bring it. */
  packages: RegExp;
  /** Its program. A folder given to that in a script, or one that holds `<command>.config.*`, is a root of it. */
  command?: string;
  /** The files that it loads by their place, from its root or the `src` folder there. */
  loads?: RegExp;
  /** The exports that it takes from them. By default it may take any. */
  takes?: RegExp;
  /** The files whose exports it lets any other use with no import. */
  autoImports?: RegExp;
  /** Files that it may load with no import, and often does not. */
  mayLoad?: RegExp;
  /** The methods that it calls by name on a class that has one of its decorators. Such a class must be imported. */
  calls?: RegExp;
  /** The strings of such a class are templates, in which any word may be a member. */
  hasTemplates?: boolean;
}

const HTTP_METHODS = 'GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS';

export const FRAMEWORKS: Framework[] = [
  {
    packages: /^next$/,
    command: 'next',
    loads:
      /^(pages\/|(middleware|proxy|instrumentation(-client)?|mdx-components|i18n(\/request)?)\.|app\/(.*\/)?(page|layout|route|loading|(global-)?(error|not-found)|template|default|forbidden|unauthorized|sitemap|robots|manifest|(apple-)?icon\d*|(opengraph|twitter)-image)\.\w+$)/,
    takes: new RegExp(
      `^(default|${HTTP_METHODS}|(generate|getStatic|getServerSide|getInitial|on)[A-Z]\\w+|(unstable|experimental)_\\w+|config|metadata|viewport|dynamic(Params)?|revalidate|fetchCache|runtime|preferredRegion|maxDuration|instant|prefetch|alt|size|contentType|middleware|proxy|register|reportWebVitals|useMDXComponents)$`,
    ),
  },
  {
    packages: /^nuxt3?$/,
    command: 'nuxt',
    loads:
      /^(app\/)?((pages|layouts|middleware|plugins)\/|(app|error|app\.config|router\.options)\.)|^server\/(api|routes|middleware|plugins|tasks)\//,
    takes: /^default$/,
    autoImports: /^(app\/)?(composables|utils|stores|shared)\/|^server\/utils\//,
  },
  // Nuxt 2's store, local modules and layers have conventions of their own.
  { packages: /^nuxt3?$/, command: 'nuxt', loads: /^(app\/)?(components|store|server|modules|layers)\// },
  {
    packages: /^@sveltejs\/kit$/,
    command: 'svelte',
    loads: /^(routes\/(.*\/)?\+|hooks\b|params\/|service-worker\b|instrumentation\b)/,
    takes: new RegExp(
      `^(default|${HTTP_METHODS}|fallback|load|actions|entries|prerender|ssr|csr|trailingSlash|config|snapshot|handle\\w*|init|reroute|transport|match|getSession|externalFetch|get|post|put|patch|del)$`,
    ),
  },
  {
    packages: /^(@remix-run\/|@react-router\/dev)/,
    command: 'remix',
    loads: /^app\/(routes\b|root\.|entry\.)/,
    takes:
      /^(default|(client|unstable_|Server)\w+|loader|action|meta|links|headers|handle\w*|middleware|config|routes|Layout|\w+(Boundary|Fallback)|shouldRevalidate|streamTimeout|instrumentations|sitemap)$/,
  },
  {
    packages: /^astro$/,
    command: 'astro',
    loads: /^(pages\/(?!(.*\/)?_)|middleware\b|actions\/index\.|content[./]config\.)/,
    takes: new RegExp(
      `^(default|${HTTP_METHODS}|ALL|getStaticPaths|prerender|partial|onRequest|server|collections|config|get|post|put|patch|del|all)$`,
    ),
  },
  { packages: /^gatsby$/, command: 'gatsby', loads: /^(gatsby-\w+\.|(pages|api|templates)\/|html\.)/ },
  {
    packages: /^(@tanstack\/\w+-(router|start)|@solidjs\/start|@builder\.io\/qwik-city)$/,
    loads: /^(routes\/|(entry[.-]\w+|root|router|app)\.)/,
  },
  {
    packages: /^(vite-plugin-pages|unplugin-vue-router|vite-plugin-vue-layouts|vike|umi|@umijs\/max)$/,
    loads: /^(pages|layouts|renderer)\//,
  },
  {
    packages: /^(nitro|nitropack)$/,
    command: 'nitro',
    loads: /^(server\/)?(routes|api|middleware|plugins|utils|tasks)\//,
  },
  { packages: /^expo-router$/, loads: /^app\// },
  { packages: /^(expo|react-native)$/, command: 'expo', loads: /^App\.|\.(ios|android|native|web)\.\w+$/ },
  { packages: /^@docusaurus\/core$/, command: 'docusaurus', loads: /^((pages|theme)\/|sidebars\.)/ },
  {
    packages: /^@angular\/core$/,
    command: 'ng',
    loads: /^(environments\/|polyfills\.)/,
    calls:
      /^(ng[A-Z]\w+|can[A-Z]\w+|transform|resolve|intercept|validate|writeValue|registerOn\w+|setDisabledState|handleError|preload)$/,
    hasTemplates: true,
  },
  {
    packages: /^@nestjs\//,
    command: 'nest',
    calls:
      /^((on|before|after|handle)[A-Z]\w+|create\w+Options|use|resolve|configure|canActivate|intercept|transform|validate|execute|handle)$/,
  },
  { packages: /^@ngneat\/until-destroy$/, calls: /^ngOnDestroy$/ },
  { packages: /^(@cucumber\/)?cucumber$/, mayLoad: /^features\// },
  { packages: /^(inversify|tsyringe|typedi)$/, calls: /^(dispose|destroy)$/ },
  { packages: /^typeorm$/, calls: /^(listenTo|(before|after)[A-Z]\w+)$/ },
  { packages: /^ember-source$/, command: 'ember', loads: /^(app|addon)\// },
  { packages: /^marko$/, mayLoad: /(^|[/.])component(-browser)?\.\w+$/ },
  { packages: /^@11ty\/eleventy$/, mayLoad: /(^|\/)_(data|includes)\/|\.11ty(data)?\.\w+$/ },
  { packages: /^(@oclif\/core|oclif|pastel)$/, loads: /^(source\/)?(commands|hooks)\// },
  {
    packages: /^(@strapi\/strapi|sails|egg|@adonisjs\/core)$/,
    loads: /^(api|app|config|start|extensions|admin|policies|middlewares)\//,
  },
  { packages: /^(wxt|plasmo)$/, loads: /^(entrypoints|contents|background|popup|options)\b/ },
  { packages: /^(electron-vite|@electron-forge\/cli)$/, loads: /^(main|preload)(\/index)?\./ },
  { packages: /^convex$/, loads: /^convex\// },
  { packages: /^react-scripts$/, command: 'react-scripts', loads: /^(setupProxy|service-worker)\./ },
  { packages: /^unplugin-vue-components$/, mayLoad: /\.vue$/ },
  { packages: /^unplugin-auto-import$/, mayLoad: /^(composables?|stores?|utils|hooks)\// },
];

export const KNOWN_BASES: KnownBase[] = [
  [/^((Type|Range|Syntax)?Error|Object)$/],
  [/(^|\.)EventEmitter$/, /^(on|off|once|emit|\w+Listeners?)$/],
  [/^(React\.)?(Pure)?Component$/, /^(UNSAFE_|component[A-Z]|should[A-Z]|get(Derived|Snapshot|ChildContext))/],
  [/^(On(Init|Destroy|Changes)|DoCheck|After(View|Content)(Init|Checked))$/, /^ng[A-Z]/],
  [
    /^(On(Module|Application)\w+|Nest(Module|Middleware|Interceptor))$/,
    /^(on[A-Z]\w+|configure|use|resolve|intercept)$/,
  ],
  [
    /^(PipeTransform|Can(Activate(Child)?|Deactivate|Match|Load)|HttpInterceptor)$/,
    /^(transform|can[A-Z]\w+|intercept)$/,
  ],
  [
    /^@angular\/[\w-]+\.(ControlValueAccessor|(Async)?Validator|Resolve|ErrorHandler)$/,
    /^(writeValue|registerOn\w+|setDisabledState|validate|resolve|handleError)$/,
  ],
  [/^@nestjs\/common\.(ExceptionFilter|\w+Exception)$/, startingWith('get init')],
  [/^typeorm\.(MigrationInterface|BaseEntity)$/, /^(hasId|save|remove|softRemove|recover|reload)$/],
  [
    /^(HTMLElement|lit(-element)?\.LitElement)$/,
    /Callback$|^(observed|form|first|should|will|create|get|perform|schedule|request)[A-Z]|^(updated|properties|styles|disabledFeatures|focus|blur|click)$/,
  ],
  [
    /^(node:)?stream\.(Readable|Writable|Duplex|Transform)$/,
    /^_|^(push|unshift|(un)?(pipe|cork)|pause|resume|on|off|once|emit|\w+Listeners?)$/,
  ],
];

/** Programs with a `dev` or `build` command, or a settings file, that load nothing by its place. */
export const PLAIN_TOOLS =
  /^(npm|pnpm|yarn|bun|npx|run|turbo|nx|lerna|vite|vitest|jest|webpack|rollup|rspack|rsbuild|esbuild|parcel|tsup|tsdown|unbuild|babel|swc|tsc|eslint|prettier|stylelint|commitlint|lint|tailwind|postcss|playwright|cypress|karma|storybook|prisma|drizzle|sentry|docker|compose|pm2|vue|service|gulp|grunt|wrangler|vercel|netlify|tauri|electron|cargo|knip)$/;
/** The folders that frameworks commonly load by their place. */
export const CONVENTIONAL_FOLDERS =
  'pages routes app api layouts views middleware plugins functions handlers commands components islands modules'.split(
    ' ',
  );
