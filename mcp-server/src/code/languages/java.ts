import type { Node } from 'web-tree-sitter';
import { append, memoized } from '../../platform/collections.ts';
import { folderOf, nameOf } from '../files/path-math.ts';
import type { SymbolKind } from '../types.ts';
import {
  ANY_CALLER,
  type Declaration,
  type Entry,
  type Extraction,
  type KnownBase,
  type Language,
  type Linker,
  PUBLIC_API,
  type Source,
} from './language.ts';
import type { ProjectView } from './project-view.ts';
import { childrenOf, named, namesUsedBy, startingWith, withoutTypeArguments } from './syntax.ts';

const KINDS: Record<string, SymbolKind> = {
  class_declaration: 'class',
  record_declaration: 'class',
  interface_declaration: 'interface',
  annotation_type_declaration: 'interface',
  enum_declaration: 'enum',
};
const MANIFESTS = ['pom.xml', 'build.gradle', 'build.gradle.kts'];
// Annotations that hand nothing to a framework.
const INERT_ANNOTATION =
  /^(SuppressWarnings|Deprecated|SafeVarargs|FunctionalInterface|Nullable|No[nt]Null|Nonnull|VisibleForTesting|Retention|Target|Documented|Data|Getter|Setter|Builder|Slf4j|\w+ArgsConstructor|ToString|EqualsAndHashCode)$/;
// Bean properties, serialisation hooks and the like, which are called by reflection.
const REFLECTED =
  /^((get|set|is)[A-Z]\w*|(read|write)Object\w*|readResolve|writeReplace|valueOf|fromString|of|(pre|agent)?main|toString|equals|hashCode|clone|finalize)$/;

const KNOWN_BASES: KnownBase[] = [
  [/^(java\.\w+\.)?(Object|Serializable|Cloneable)$/],
  [/^(Runtime)?Exception$|^(Error|Throwable)$/, /^(printStackTrace|fillInStackTrace|initCause)$/],
  [/^(Comparable|Comparator)$/, /^(compare(To)?|reversed|thenComparing\w*)$/],
  [/^(Runnable|Callable|AutoCloseable|Closeable)$/, /^(run|call|close)$/],
  [/^(Iterable|Iterator)$/, /^((spl)?iterator|forEach\w*|hasNext|next|remove)$/],
  [
    /^(Thread|java\.util\.(TimerTask|Observer|Observable))$/,
    startingWith('add cancel clear count delete has interrupt notify run scheduled start update'),
  ],
  [
    /^java\.io\.((Filter)?(In|Out)putStream|Reader|Writer)$/,
    startingWith('append available close flush mark read ready reset skip transfer write'),
  ],
  [
    /^java\.util\.((Array|Linked|Abstract)?List|((Linked)?Hash|Tree|Abstract)?(Map|Set))$/,
    startingWith(`add ceiling clear comparator compute contains descending element ensure entry first floor for get head
      higher index iterator key last list lower merge navigable offer parallel peek poll pop push put remove replace
      retain reversed sequenced set size sort spliterator stream sub tail to trim values`),
  ],
  [
    /^(java\.awt\.event\.(Action|Adjustment|Component|Focus|Item|Key|Mouse(Motion|Wheel)?|Window)|javax\.swing\.event\.(Caret|Change|Document|ListSelection|TableModel|TreeSelection|Hyperlink)|java\.beans\.PropertyChange)(Listener|Adapter)$/,
    startingWith(
      'action adjustment caret changed component focus hyperlink insert item key mouse property remove state table value window',
    ),
  ],
  [
    /^javax\.swing\.(Abstract(Action|ListModel)|table\.(Abstract|Default)TableModel)$/,
    startingWith('accept action add find fire insert move new put remove rows'),
  ],
  [
    /^(java\.awt\.(Frame|Dialog|Window|Panel|Canvas|Component|Container)|javax\.swing\.J(Frame|Dialog|Window|Panel|Component|Label|(Radio|Toggle)?Button|CheckBox|(Popup)?Menu|Menu(Bar|Item)|ToolBar|(Scroll|Split|Tabbed|Text|Editor)Pane|InternalFrame|Text(Field|Area)|ComboBox|List|Table|Tree|Slider|Applet))$/,
    startingWith(`action add append apply are bounds cancel change check clear coalesce collapse column compute configure
      contains contents convert copy count create cut deliver destroy dialog disable dispose do edit editing enable ensure
      expand find fire frame got grab handle has hide image index init initialize insert insets inside install interval
      invalidate key layout list locate location lost make menu minimum model mouse move next pack paint param paste play
      post preferred prepare print process read register remove repaint replace request reset reshape resize restore
      revalidate row save scroll select selected show size sorter start stop table to transfer tree unconfigure
      unregister update validate value view window write`),
  ],
];

function frameworkAnnotation(code: string): string | undefined {
  const names = Array.from(code.matchAll(/@(?!interface\b)(?:\w+\.)*(\w+)/g), (match) => match[1] ?? '');
  return names.find((name) => !INERT_ANNOTATION.test(name));
}

function readMethod(source: Source, node: Node, owner: Declaration): Declaration[] {
  const place = node.type === 'method_declaration' ? named(source, node.childForFieldName('name'), node) : undefined;
  if (!place) return [];
  const head = source.code.slice(node.startIndex, place.nameAt);
  const hidden = /\bprivate\b/.test(head);
  const exported = owner.exported && (/\b(public|protected)\b/.test(head) || (owner.kind === 'interface' && !hidden));
  const method: Declaration = { ...place, kind: 'method', parent: owner.name, exported, hidden };
  const signature = source.code.slice(node.startIndex, node.childForFieldName('body')?.startIndex ?? node.endIndex);
  if (frameworkAnnotation(signature)) method.keep = 'has an annotation';
  else if (REFLECTED.test(place.name) || /\bnative\b/.test(head)) method.keep = 'may be called by reflection';
  if (/\bstatic\b/.test(head) || (owner.kind !== 'interface' && !/\b(public|protected)\b/.test(head)))
    method.overridesNothing = true;
  return [method];
}

function readType(source: Source, node: Node, found: Extraction): void {
  const [kind, body] = [KINDS[node.type], node.childForFieldName('body')];
  const place = named(source, node.childForFieldName('name'), node);
  if (!kind || !place || !body) return;
  const head = source.code.slice(node.startIndex, body.startIndex);
  const type: Declaration = { ...place, kind, exported: /\bpublic\b/.test(head) };
  const annotation = node.type === 'annotation_type_declaration' ? undefined : frameworkAnnotation(head);
  const whole = source.code.slice(node.startIndex, node.endIndex);
  if (/\bvoid\s+main\s*\(/.test(whole)) found.entry = type.keep = 'has a main method';
  else if (annotation) found.entry ??= type.keep = `is annotated @${annotation}`;
  else if (
    /\b(extends|implements)\b/.test(head) &&
    /\w(Repository|Servlet|Initializer|Mapper)\b/.test(head.slice(place.nameAt - node.startIndex + place.name.length))
  ) {
    found.entry ??= type.keep = 'extends a type that frameworks look for';
  } else if (frameworkAnnotation(whole.replaceAll('@Override', ''))) found.script = true;
  const members = childrenOf(body).flatMap((member) =>
    member.type === 'enum_body_declarations' ? member.namedChildren : member,
  );
  const heritage = withoutTypeArguments(source.code.slice(place.nameAt, body.startIndex));
  type.bases =
    /\b(?:extends|implements)\b([\s\S]*?)(?:\bpermits\b|$)/.exec(heritage)?.[1]?.match(/\b(?!implements\b)[\w.]+/g) ??
    [];
  if (/\bget(Declared)?Methods?\(/.test(whole)) type.bases.push(ANY_CALLER);
  found.declarations.push(type, ...members.flatMap((member) => readMethod(source, member, type)));
}

function extract(source: Source): Extraction {
  const found: Extraction = { declarations: [], imports: [] };
  for (const node of source.root.namedChildren) {
    const statement = (): string => source.code.slice(node.startIndex, node.endIndex);
    if (node.type === 'package_declaration') found.packageName = /\bpackage\s+([\w.]+)/.exec(statement())?.[1];
    else if (node.type === 'import_declaration') {
      const specifier = statement().replace(/^import\s+(static\s+)?|[\s;]/g, '');
      const names = specifier.endsWith('*') ? [] : specifier.split('.').slice(-1);
      found.imports.push({ specifier, line: source.lineAt(node.startIndex), kind: 'static', names });
    } else readType(source, node, found);
  }
  if (/\b(forName|loadClass)\((?!\s*"\s*"\s*\))/.test(source.code)) found.computedLoad = true;
  // A name written out in full needs no import.
  const written = new Set(found.imports.map(({ specifier }) => specifier));
  for (const { 0: specifier, index } of source.code.matchAll(
    /(?<![\w.]|\b(?:import|static) )(?:[a-z]\w*\.)+[A-Z]\w*/g,
  )) {
    if (!written.has(specifier))
      found.imports.push({ specifier, line: source.lineAt(index), kind: 'static', names: [] });
    written.add(specifier);
  }
  return found;
}

async function link(project: ProjectView): Promise<Linker> {
  const files = project.parsedIn(java);
  const qualified = (path: string, name: string): string =>
    [project.analyses.get(path)?.packageName, name].filter(Boolean).join('.');
  const types = new Map<string, string[]>();
  const bySimpleName = new Map<string, string[]>();
  for (const file of files) {
    for (const { name, parent } of project.analyses.get(file)?.symbols ?? []) {
      if (parent) continue;
      append(types, qualified(file, name), file);
      append(bySimpleName, name, file);
    }
  }
  const declaring = (name: string): string[] =>
    types.get(name) ?? (/[A-Z].*[.$]/.test(name) ? declaring(name.replace(/[.$][^.$]*$/, '')) : []);
  const moduleAt = memoized((folder) => project.nearestWith(folder, MANIFESTS) ?? '');
  const packageOf = (path: string): string => moduleAt(folderOf(path));
  const programs = new Set(
    files
      .filter((file) => project.isSource(file) && project.analyses.get(file)?.entry === 'has a main method')
      .filter((file) => !/[a-z](Example|Demo|Sample)\.java$/.test(file))
      .map(packageOf),
  );
  const isLibrary = memoized((folder) => {
    const manifest = MANIFESTS.map((name) => project.read(folder ? `${folder}/${name}` : name)).join('\n');
    return (
      !programs.has(folder) ||
      /java-library|maven-publish|<distributionManagement>|maven-gpg-plugin|publishing-maven-plugin/.test(manifest)
    );
  });
  const isPublic = (path: string): boolean => isLibrary(packageOf(path)) && !path.includes('/internal/');
  const sharesJvm = project.under('').some((path) => project.isSource(path) && /\.(kt|scala|groovy|clj)$/.test(path));
  const descriptions = memoized((folder) => project.inFolder(folder).filter((path) => path.endsWith('-info.java')));
  const entryOf = (file: string): Entry | [] => {
    if (/^(package|module)-info\.java$/.test(nameOf(file)))
      return { file, reason: 'describes a package to the compiler', guess: !isPublic(file) };
    if (isPublic(file) && project.analyses.get(file)?.symbols.some(({ exported }) => exported))
      return { file, reason: "a library's public class" };
    return sharesJvm ? { file, reason: 'another JVM language may use it', guess: true } : [];
  };
  return {
    resolve: (_from, { specifier }) => declaring(specifier).map((file) => ({ file })),
    mention(from, token) {
      const targets = /^\w+(\.[\w$]+)+$/.test(token) ? declaring(token) : [];
      // `Class.forName("app.codecs." + name)` may load any class of that package.
      const prefix =
        project.analyses.get(from)?.computedLoad && targets.length === 0 && token.includes('.') ? token : undefined;
      const begun = prefix ? [...types].flatMap(([name, homes]) => (name.startsWith(prefix) ? homes : [])) : [];
      if (begun.length > 0) return begun.map((file) => ({ file, guess: true, whole: true }));
      // Whatever builds a class from its name in a settings file may call any of its methods.
      return targets.map((file) => ({ file, whole: !project.languageOf(from) }));
    },
    neighbours(path) {
      const analysis = project.analyses.get(path);
      const opened =
        analysis?.imports.flatMap(({ specifier }) => (specifier.endsWith('.*') ? specifier.slice(0, -2) : [])) ?? [];
      const packages = new Set([analysis?.packageName, ...opened]);
      const names = new Set(namesUsedBy(analysis).map((use) => use.replace(/^"/, '')));
      const homes = new Set([...names].flatMap((name) => bySimpleName.get(name) ?? []));
      return [...homes].filter((file) => packages.has(project.analyses.get(file)?.packageName));
    },
    entries: () => files.flatMap(entryOf),
    packageOf,
    companions: (path) => descriptions(folderOf(path)),
    namespaceOf: () => 'java',
    keeps(path, { exported }) {
      if (exported && isPublic(path)) return PUBLIC_API;
      return exported && /\/(api|spi)\/[^/]+$/.test(path) ? 'is in a package that plugins may use' : undefined;
    },
  };
}

export const java: Language = {
  name: 'Java',
  grammars: { java: 'java' },
  comments: ['line_comment', 'block_comment', 'character_literal', 'escape_sequence'],
  strings: ['string_fragment', 'multiline_string_fragment'],
  branches: /\b(?:if|for|while|case|catch)\b|&&|\|\||\s\?\s(?!extends|super)/g,
  knownBases: KNOWN_BASES,
  extract,
  link,
};
