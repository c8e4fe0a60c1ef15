import { posix } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { asRecord } from '../../../platform/collections.ts';
import { shellWord } from '../../../platform/shell-quote.ts';
import { type Finder, readManifest } from './command.ts';
import { filesBelow, filesNamed, isProductFile } from './sources.ts';

const RUST_SERVERS = ['axum', 'actix-web', 'rocket', 'warp', 'poem', 'tiny_http'];

export const findCargoCommands: Finder = (sources, found) => {
  let inWorkspace = false;
  for (const source of filesNamed(sources, /^Cargo\.toml$/)) {
    const cwd = posix.dirname(source);
    const manifest = readManifest(sources, source, parseToml, found.problems);
    const command = `cargo test${manifest.workspace ? ' --workspace' : ''} --no-fail-fast`;
    if (!inWorkspace) found.test.push({ command, cwd, source });
    inWorkspace ||= cwd === '.' && manifest.workspace !== undefined;
    const { name } = asRecord(manifest.package);
    if (typeof name !== 'string' || !/^[\w-]+$/.test(name)) continue;
    const files = filesBelow(sources, cwd);
    const declared = Array.isArray(manifest.bin) ? manifest.bin.map((bin) => String(asRecord(bin).name)) : [];
    const implied = files.flatMap((file) => /^src\/bin\/([\w-]+)(\/main)?\.rs$/.exec(file)?.[1] ?? []);
    if (declared.length === 0 && files.includes('src/main.rs')) declared.push(name);
    const kind = RUST_SERVERS.some((crate) => crate in asRecord(manifest.dependencies)) ? 'server' : 'program';
    for (const bin of new Set([...declared, ...implied].map(shellWord))) {
      found.start.push({ command: `cargo run -q --bin ${bin} --`, build: 'cargo build', cwd, source, kind });
    }
    if (manifest.lib || files.includes('src/lib.rs')) {
      found.start.push({
        command: `import ${name}`,
        cwd,
        source,
        kind: 'library',
        library: { language: 'rust', name },
      });
    }
  }
};

export const findGoCommands: Finder = (sources, found) => {
  for (const source of filesNamed(sources, /^go\.mod$/)) {
    const cwd = posix.dirname(source);
    const files = filesBelow(sources, cwd).filter((file) => file.endsWith('.go'));
    if (files.some((file) => file.endsWith('_test.go'))) found.test.push({ command: 'go test -v ./...', cwd, source });
    const module = /^module +"?([\w./~-]+)/m.exec(sources.read(source))?.[1];
    const packages = new Set<string>();
    for (const file of files.filter((path) => isProductFile(path) && path.split('/').length <= 3)) {
      const text = sources.read(posix.join(cwd, file));
      const folder = posix.dirname(file);
      if (!/^package main\b/m.test(text)) packages.add(folder);
      else if (/^func main\(/m.test(text) && !/^\/\/go:build ignore/m.test(text)) {
        const command = `go run ${shellWord(folder === '.' ? '.' : `./${folder}`)}`;
        const kind = /ListenAndServe|gin-gonic|labstack\/echo|gofiber/.test(text) ? 'server' : 'program';
        found.start.push({ command, cwd, source, kind });
      }
    }
    const exported = [...packages].sort().find((folder) => !/(^|\/)(internal|cmd)(\/|$)/.test(folder));
    if (module && exported) {
      const name = posix.join(module, exported);
      found.start.push({ command: `import ${name}`, cwd, source, kind: 'library', library: { language: 'go', name } });
    }
  }
};

export const findJavaCommands: Finder = (sources, found) => {
  const builds = filesNamed(sources, /^(pom\.xml|build\.gradle(\.kts)?)$/, 1);
  for (const source of builds.filter((file) => !file.includes('/') || builds[0]?.includes('/'))) {
    const cwd = posix.dirname(source);
    const text = sources.read(source);
    const maven = source.endsWith('.xml');
    const [program, wrapper] = maven ? ['mvn', 'mvnw'] : ['gradle', 'gradlew'];
    const local = process.platform === 'win32' ? wrapper : `./${wrapper}`;
    const tool = (sources.exists(posix.join(cwd, wrapper)) ? local : program) + (maven ? ' -B' : '');
    // With both builds in one folder, Maven's stands for the two.
    if (!maven && builds.includes(posix.join(cwd, 'pom.xml'))) continue;
    found.test.push({ command: `${tool} test`, cwd, source });
    if (/spring-boot|springframework\.boot/.test(text)) {
      found.start.push({ command: `${tool} ${maven ? 'spring-boot:run' : 'bootRun'}`, cwd, source, kind: 'server' });
    } else if (!maven && /\bmainClass/.test(text)) {
      found.start.push({ command: `${tool} run`, cwd, source, kind: 'program' });
    }
    found.start.push({ command: `${tool} ${maven ? 'compile' : 'classes'}`, cwd, source, kind: 'library' });
  }
};
