// Loaded into the server with --require. Logs each step that changes the disk, and fails at the one that
// the file STOA_TEST_FAULT names: by SIGKILL, or with a disk that stays full until the order is withdrawn.
// An order to copy fails nothing, and saves at each distinct step the folders as a kill would leave them.
const children = require('node:child_process');
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');

const orderFile = process.env.STOA_TEST_FAULT;
const real = { ...fs };
let lastOrder = '';
let steps = 0;
let isInside = false;

/** A step that is reached again by the same calls replaces its earlier copy. */
function copyFolders({ folders, to, note }) {
  Error.stackTraceLimit = 50;
  const { stack } = new Error();
  const folder = `${to}/${createHash('sha256').update(stack).digest('hex')}`;
  real.rmSync(folder, { recursive: true, force: true });
  real.mkdirSync(folder);
  // Other processes may remove a file meanwhile, which cp reports and passes over.
  for (const [at, each] of folders.entries()) children.spawnSync('cp', ['-a', each, `${folder}/${at}`]);
  real.writeFileSync(`${folder}/step`, JSON.stringify({ note, stack }));
}

/** The kind of fault that is due at this step, if any. */
function step(what) {
  const order = real.readFileSync(orderFile, 'utf8');
  if (order !== lastOrder) steps = 0;
  lastOrder = order;
  const { kind, at, copy } = JSON.parse(order);
  if (copy) copyFolders(copy);
  const isDue = steps++ >= (at ?? Number.POSITIVE_INFINITY);
  real.appendFileSync(`${orderFile}.log`, `${isDue ? '!' : ''}${what}\n`);
  return isDue ? kind : undefined;
}

function watch(owner, name, isStep, { writesHalf = false, needsRoom = false } = {}) {
  const original = owner[name];
  owner[name] = (...args) => {
    if (isInside || !isStep(...args)) return original(...args);
    isInside = true;
    try {
      const [target, data, ...rest] = args;
      const fault = step(`${name} ${target} ${Array.isArray(data) ? data.join(' ') : ''}`);
      // A kill does not split one system call, but a full disk does.
      if (fault && writesHalf && (fault === 'full' || name === 'writeFileSync'))
        original(target, data.slice(0, data.length >> 1), ...rest);
      if (fault === 'kill') process.kill(process.pid, 'SIGKILL');
      if (fault && needsRoom) throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
      return original(...args);
    } finally {
      isInside = false;
    }
  };
}

const always = () => true;
watch(fs, 'writeFileSync', always, { writesHalf: true, needsRoom: true });
watch(fs, 'appendFileSync', (_, data) => data.length > 0, { writesHalf: true, needsRoom: true });
watch(fs, 'copyFileSync', always, { needsRoom: true });
watch(fs, 'writeSync', (descriptor) => descriptor > 2);
// To fail before a staged file's rename is the same as to fail in its write.
watch(fs, 'renameSync', (from) => !from.endsWith('.tmp'));
watch(fs, 'rmSync', (path) => real.existsSync(path));
const GIT_STEP = /^(read-tree|write-tree|commit-tree|update-ref|symbolic-ref|reset|worktree)$/;
watch(children, 'spawn', (_, args) => Array.isArray(args) && args.some((word) => GIT_STEP.test(word)));
syncBuiltinESMExports();
