// Generators whose configuration is a program. Only the values that it writes out as literals are read.
import { join, posix } from 'node:path';
import { listFolder } from '../../platform/files.ts';
import { nameOfLanguage } from './languages.ts';
import { besideLanguageFolder, type Site, type SiteFolder, type SiteSection, under } from './site.ts';

/** Each turns off the step in which Docusaurus escapes `{#id}`. A new site starts with the first. */
const STRICT_MDX = /\b(v4|mdx1CompatDisabledByDefault)\s*:\s*true|\bheadingIds\s*:\s*false/;

function readCode(folder: SiteFolder, path: string): string {
  return folder.read(path).replace(/^[ \t]*\/\/.*/gm, '');
}

function literal(code: string, key: string): string | undefined {
  return new RegExp(`\\b${key}['"]?\\s*:\\s*['"\`]([^'"\`]+)['"\`]`).exec(code)?.[1];
}

/** The keys of `locales: { fr: {…}, 'pt-br': {…} }`, which may also be a constant elsewhere in the file. */
function localeKeys(code: string): string[] {
  const keys = [...code.matchAll(/[{,]\s*['"]?([a-z]{2}(?:-[a-zA-Z]{2,4})?)['"]?\s*:\s*\{/g)].map(
    ([, key = '']) => key,
  );
  return [...new Set(keys)].filter(nameOfLanguage);
}

/** The default language's pages stand at the top of `content`, or in a folder of their own. */
function languageFolders(folder: SiteFolder, content: string, language: string): SiteSection {
  const own = under(content, language);
  const isAtTop = !folder.has(own) || ['md', 'mdx'].some((ending) => folder.has(under(content, `index.${ending}`)));
  return (
    (!isAtTop && besideLanguageFolder(own, language)) || {
      sourceRoot: content,
      targetPattern: under(content, '@lang/@path'),
    }
  );
}

export function readDocusaurus(folder: SiteFolder): Site | undefined {
  const config = folder.find(/^docusaurus\.config\.[cm]?[jt]s$/);
  if (!config) return undefined;
  const code = readCode(folder, config);
  const inBlock = (name: string): string | undefined =>
    literal(
      new RegExp(`\\b${name}\\s*:\\s*\\{(?:[^{}]|\\{[^{}]*\\})*`).exec(code)?.[0].replace(/(?!^)\{[^{}]*\}/g, '') ?? '',
      'path',
    );
  const section = (path: string, plugin: string): SiteSection => ({
    sourceRoot: folder.path(path),
    targetPattern: folder.path(inBlock('i18n') ?? 'i18n', `@lang/docusaurus-plugin-content-${plugin}/@path`),
  });
  const versions = listFolder(join(folder.root, folder.path('versioned_docs')));
  const sections = [
    section(inBlock('docs') ?? 'docs', 'docs/current'),
    section(inBlock('blog') ?? 'blog', 'blog'),
    section('src/pages', 'pages'),
    ...versions.map((version) => section(`versioned_docs/${version}`, `docs/${version}`)),
  ];
  return {
    generator: 'Docusaurus',
    config,
    published: sections.map(({ sourceRoot }) => sourceRoot),
    sections: () => sections,
    defaultLanguage: literal(code, 'defaultLocale') ?? 'en',
    languages: /\blocales['"]?\s*[:=]\s*\[([^\]]*)\]/.exec(code)?.[1]?.match(/[\w-]+/g) ?? [],
    ids: 'github',
    bracedIds: STRICT_MDX.test(code) ? 'escaped' : true,
    keeps: 'routes',
    prefixesLinks: false,
    addLanguage: (language) => `add '${language}' to i18n.locales`,
    leaveOut: (path) => `add '${posix.relative(sections[0]?.sourceRoot ?? '', path)}/**' to the docs plugin's exclude`,
  };
}

export function readStarlight(folder: SiteFolder): Site | undefined {
  const config = folder.find(/^astro\.config\.[cm]?[jt]s$/);
  const code = config ? readCode(folder, config) : '';
  if (!config || !code.includes('@astrojs/starlight')) return undefined;
  const content = folder.path(literal(code, 'srcDir') ?? 'src', 'content/docs');
  const defaultLanguage = literal(code, 'defaultLocale')?.replace(/^root$/, 'en') ?? 'en';
  return {
    generator: 'Starlight',
    config,
    published: [content],
    sections: () => [languageFolders(folder, content, defaultLanguage)],
    defaultLanguage,
    languages: localeKeys(code),
    ids: 'github',
    bracedIds: false,
    keeps: 'pages',
    prefixesLinks: true,
    addLanguage: (language) => `add ${language} to Starlight's locales`,
    leaveOut: (path) => `make the content loader skip ${path}`,
  };
}

export function readVitePress(folder: SiteFolder): Site | undefined {
  const top = folder.find(/^\.vitepress$/);
  if (!top) return undefined;
  const inFolder = (path: string): string[] => listFolder(join(folder.root, path)).map((name) => `${path}/${name}`);
  const files = [...inFolder(top).filter((path) => /\/config\.\w+$/.test(path)), ...inFolder(`${top}/config`)];
  const code = files.map((path) => readCode(folder, path)).join('\n');
  const content = folder.path(literal(code, 'srcDir') ?? '.');
  return {
    generator: 'VitePress',
    config: files[0] ?? `${top}/config.ts`,
    published: [content],
    sections: () => [languageFolders(folder, content, 'en')],
    defaultLanguage: 'en',
    languages: localeKeys(code),
    ids: 'vitepress',
    bracedIds: true,
    keeps: 'none',
    prefixesLinks: true,
    addLanguage: (language) => `add ${language} to locales`,
    leaveOut: (path) => `add '${posix.relative(content, path)}/**' to srcExclude`,
  };
}
